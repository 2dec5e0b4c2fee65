#pragma once

#include "views/dialogs/EditDialog.h"

class QLineEdit;

namespace irloom {

/// Adds a string constant.
class StringDialog : public EditDialog {
public:
    StringDialog(Editor& editor, QWidget* parent);

private:
    Refusal commit() override { return apply(edit()); }
    llvm::Expected<Edit> edit() const;

    QLineEdit* m_name;
    QLineEdit* m_text;
};

} // namespace irloom
