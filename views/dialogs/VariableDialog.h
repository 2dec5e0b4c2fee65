#pragma once

#include "views/dialogs/EditDialog.h"

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace irloom {

/// Adds a global variable.
class VariableDialog : public EditDialog {
public:
    VariableDialog(Editor& editor, QWidget* parent);

private:
    Refusal commit() override { return apply(edit()); }
    llvm::Expected<Edit> edit() const;

    QLineEdit* m_name;
    QComboBox* m_type;
    QLineEdit* m_value;
    QCheckBox* m_isConstant;
};

} // namespace irloom
