#include "views/teach/ExerciseStrip.h"

#include "views/step/PinsPanel.h"
#include "views/widgets/Labels.h"

#include <llvm/ADT/StringExtras.h>

#include <QAbstractTextDocumentLayout>
#include <QAction>
#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QStyle>
#include <QTextEdit>
#include <QToolButton>
#include <QtMath>

namespace irloom {

namespace {

/// A longer task scrolls, and leaves the canvas its room.
constexpr int mostTaskLines = 7;

} // namespace

ExerciseStrip::ExerciseStrip(const PinsPanel& goals, const Theme& theme, QWidget* parent)
    : QFrame(parent), m_goals(goals), m_showTask(new QAction(tr("Show the &Task"), this)), m_title(plainLabel({})),
      m_progress(plainLabel({})), m_next(new QPushButton(tr("Next lesson"))), m_task(new QTextEdit) {
    setThemedStyleSheet(*this, [&theme] {
        return QString("irloom--ExerciseStrip { background: %1; border-bottom: 1px solid %2; }"
                       "QTextEdit { background: transparent; border: none; padding: 0; }"
                       "QAbstractButton { padding: 1px 8px; }"
                       "QToolButton:checked { background: transparent; }"
                       "#exerciseTitle { font-weight: 600; }"
                       "#exerciseProgress { color: %3; }"
                       "#exerciseProgress[solved=\"true\"] { color: %4; font-weight: 600; }")
            .arg(translucent(theme.accent, 0.06F).name(QColor::HexArgb), theme.border.name(), theme.mutedText.name(),
                 theme.success.name());
    });
    setUpTask();
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(14, 4, 8, 5);
    column->setSpacing(1);
    column->addLayout(makeHeading());
    column->addWidget(m_task);
    connect(&goals, &PinsPanel::exerciseChanged, this, &ExerciseStrip::showExercise);
    connect(&goals, &PinsPanel::progressed, this, &ExerciseStrip::showProgress);
    showExercise();
}

QLayout* ExerciseStrip::makeHeading() {
    m_title->setObjectName("exerciseTitle");
    m_title->setWordWrap(false);
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_progress->setObjectName("exerciseProgress");
    m_progress->setWordWrap(false);
    m_next->setObjectName("nextLesson");
    m_next->setAccessibleName(m_next->text());
    setStyleRole(m_next, StyleRole::Primary);
    connect(m_next, &QPushButton::clicked, this, [this] { Q_EMIT lessonChosen(m_nextLesson->path); });
    auto* row = new QHBoxLayout;
    row->setSpacing(10);
    row->addWidget(m_title, 1);
    row->addWidget(m_progress);
    row->addWidget(m_next);
    row->addWidget(buttonFor(*m_showTask));
    return row;
}

void ExerciseStrip::setUpTask() {
    m_task->setObjectName("exerciseTask");
    m_task->setAccessibleName(tr("Task"));
    m_task->setReadOnly(true);
    m_task->document()->setDocumentMargin(0);
    const auto fit = [this](QSizeF size) {
        m_task->setFixedHeight(std::min(qCeil(size.height()), mostTaskLines * fontMetrics().lineSpacing()) + 2);
    };
    connect(m_task->document()->documentLayout(), &QAbstractTextDocumentLayout::documentSizeChanged, this, fit);
    m_showTask->setObjectName("showTask");
    m_showTask->setToolTip(tr("Show or hide the task"));
    m_showTask->setCheckable(true);
    connect(m_showTask, &QAction::toggled, this, [this](bool isShown) {
        m_showTask->setIconText(isShown ? tr("Task ▾") : tr("Task ▸"));
        m_task->setHidden(!isShown || m_task->document()->isEmpty());
    });
    m_showTask->setChecked(true);
}

void ExerciseStrip::showExercise() {
    const Exercise& exercise = m_goals.exercise();
    const QString title = QString::fromStdString(exercise.title);
    m_title->setText(title.isEmpty() ? tr("Exercise") : title);
    m_task->setPlainText(QString::fromStdString(llvm::join(exercise.task, "\n")));
    m_task->setHidden(!m_showTask->isChecked() || exercise.task.empty());
    m_showTask->setEnabled(!exercise.task.empty());
    m_nextLesson = title.isEmpty() ? std::nullopt : lessonAfter(title);
    m_next->setToolTip(m_nextLesson ? tr("Open lesson %1").arg(m_nextLesson->title) : tr("Open the next lesson"));
    m_next->hide();
    setHidden(!exercise.isSet());
}

void ExerciseStrip::showProgress() {
    const std::vector<Check>& checks = m_goals.checks();
    const auto met = std::ranges::count_if(checks, &Check::isMet);
    const bool isSolved = std::cmp_equal(met, checks.size());
    const QString count = tr("%1 of %2 goals").arg(met).arg(checks.size());
    m_progress->setText(isSolved ? tr("✓ Solved: %1").arg(count) : count);
    m_progress->setProperty("solved", isSolved);
    m_progress->style()->unpolish(m_progress);
    m_progress->style()->polish(m_progress);
    m_next->setVisible(isSolved && m_nextLesson);
}

} // namespace irloom
