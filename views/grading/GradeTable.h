#pragma once

#include "views/grading/CourseForm.h"
#include "views/grading/GradeModel.h"

#include <QSortFilterProxyModel>

class QLabel;
class QPlainTextEdit;
class QProgressBar;
class QPushButton;
class QTableView;

namespace irloom {

/// A cell that the user wants to look into.
struct ChosenCheck {
    QString path;
    Linking linking;
    /// None if there is no call to step.
    std::optional<GradedCall> call;
    /// The line at fault, or 0.
    unsigned line = 0;
    /// As in a `Shortfall`.
    std::optional<std::uint64_t> moment;
    /// Empty for a check that is met.
    QString reason;
};

/// A window with students by goals, or programs by what their tests ask. It deletes itself when it is closed.
class GradeTable : public QWidget {
    Q_OBJECT

public:
    GradeTable(const Course& course, ClangOptions clang, WorkerPool& pool, const Theme& theme, QWidget* parent);
    ~GradeTable() override;

    Course course() const { return m_form->course(); }

Q_SIGNALS:
    void courseChanged();
    void chosen(const irloom::ChosenCheck& check);
    void saveRequested(const std::string& csv);

private:
    void makeView();
    void layOut();
    void restart();
    void notePlace();
    void restorePlace();
    void fitColumns();
    void showState();
    void choose(const QModelIndex& shown);

    ClangOptions m_clang;
    WorkerPool& m_pool;
    GradeModel m_model;
    QSortFilterProxyModel m_sorted;
    CourseForm* m_form;
    QTableView* m_view;
    QPlainTextEdit* m_account;
    QProgressBar* m_progress;
    QLabel* m_summary;
    QPushButton* m_save;
    /// Where the user was before the rows were replaced.
    struct {
        QString name;
        int column = 0;
        int scrolled = 0;
    } m_place;
};

} // namespace irloom
