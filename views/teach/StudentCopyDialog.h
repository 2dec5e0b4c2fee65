#pragma once

#include "views/dialogs/EditDialog.h"

class QListWidget;

namespace irloom {

/// Asks which bodies the student is to write. The document stays as it is.
class StudentCopyDialog : public EditDialog {
    Q_OBJECT

public:
    StudentCopyDialog(Editor& editor, QWidget* parent);

    /// The text to hand out, once the dialog is accepted.
    const std::string& copy() const { return m_copy; }

private:
    Refusal commit() override;

    QListWidget* m_functions;
    std::string m_copy;
};

} // namespace irloom
