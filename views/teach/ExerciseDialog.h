#pragma once

#include "model/exercise/Exercise.h"
#include "views/dialogs/EditDialog.h"

class QLineEdit;
class QPlainTextEdit;

namespace irloom {

/// Makes the document an exercise, or changes the one that it is.
class ExerciseDialog : public EditDialog {
    Q_OBJECT

public:
    ExerciseDialog(Editor& editor, QWidget* parent);

private:
    Refusal commit() override;
    void fillFrom(const Exercise& exercise);
    /// What the form says, with any mistakes.
    Exercise described() const;
    std::vector<std::string> withLinks(std::vector<std::string> directives) const;
    Refusal whyNot(const Goal& goal) const;

    QLineEdit* m_title;
    QPlainTextEdit* m_task;
    QPlainTextEdit* m_calls;
    QLineEdit* m_refined;
    QLineEdit* m_forbidden;
    QLineEdit* m_required;
    QLineEdit* m_toSolve;
    QLineEdit* m_links;
};

} // namespace irloom
