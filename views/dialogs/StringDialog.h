#pragma once

#include "views/dialogs/EditDialog.h"

class QLineEdit;

namespace irloom {

/// Adds a string constant.
class StringDialog : public EditDialog {
public:
    StringDialog(Editor& editor, QWidget* parent);

private:
    llvm::Expected<Edit> edit() const override;

    QLineEdit* m_name;
    QLineEdit* m_text;
};

} // namespace irloom
