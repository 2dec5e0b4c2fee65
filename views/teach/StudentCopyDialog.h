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
    std::vector<std::string> ticked() const;
    void showLeftOut();

    QListWidget* m_functions;
    QLabel* m_leftOut;
    /// As the exercise has it. Empty if that is not clear.
    std::vector<std::string> m_toSolve;
    std::string m_copy;
};

} // namespace irloom
