#include "views/teach/ExerciseStrip.h"

#include "model/core/Names.h"
#include "views/step/PinsPanel.h"
#include "views/widgets/Labels.h"

#include <llvm/IR/ValueSymbolTable.h>

#include <QLabel>
#include <QPushButton>
#include <QTextBrowser>
#include <QVBoxLayout>

namespace irloom {

namespace {

const QRegularExpression& namePattern() {
    static const QRegularExpression pattern(R"(%(\w+(?:\.\w+)*))");
    return pattern;
}

} // namespace

ExerciseStrip::ExerciseStrip(Editor& editor, const PinsPanel& goals)
    : m_editor(editor), m_goals(goals), m_title(plainLabel({})), m_progress(plainLabel({})),
      m_next(new QPushButton(tr("Next lesson"))), m_task(new QTextBrowser) {
    setThemedStyleSheet(*this, [&theme = editor.theme()] {
        return QString("QTextEdit { background: transparent; border: none; padding: 0; }"
                       "QAbstractButton { padding: 1px 8px; }"
                       "#exerciseTitle { font-weight: 600; }"
                       "#exerciseProgress { color: %1; }"
                       "#exerciseProgress[solved=\"true\"] { color: %2; font-weight: 600; }")
            .arg(theme.mutedText.name(), theme.success.name());
    });
    m_title->setObjectName("exerciseTitle");
    m_title->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_progress->setObjectName("exerciseProgress");
    m_progress->setWordWrap(true);
    m_next->setObjectName("nextLesson");
    m_next->setAccessibleName(m_next->text());
    setStyleRole(m_next, StyleRole::Primary);
    m_task->setObjectName("exerciseTask");
    m_task->setAccessibleName(tr("Task"));
    m_task->setOpenLinks(false);
    m_task->document()->setDocumentMargin(0);

    auto* foot = new QHBoxLayout;
    foot->addWidget(m_progress, 1);
    foot->addWidget(m_next);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(12, 0, 6, 4);
    column->setSpacing(3);
    column->addWidget(m_title);
    column->addWidget(m_task, 1);
    column->addLayout(foot);

    connect(m_next, &QPushButton::clicked, this, [this] { Q_EMIT lessonChosen(m_nextLesson->path); });
    connect(m_task, &QTextBrowser::anchorClicked, this, [this](const QUrl& link) {
        if (const ValueId value = valueNamed(link.path()))
            m_editor.selection().reveal(value);
    });
    connect(&goals, &PinsPanel::exerciseChanged, this, &ExerciseStrip::showExercise);
    connect(&goals, &PinsPanel::progressed, this, &ExerciseStrip::showProgress);
    afterThemeChange(*this, [this] { showTask(m_goals.exercise().task); });
    showExercise();
}

int ExerciseStrip::spareHeight() const {
    const int forButton = m_nextLesson ? std::max(0, m_next->sizeHint().height() - m_progress->height()) : 0;
    constexpr int slack = 4;
    return m_task->viewport()->height() - qCeil(m_task->document()->size().height()) - forButton - slack;
}

/// A block or a result of the function on show.
ValueId ExerciseStrip::valueNamed(const QString& name) const {
    const llvm::Function* function = m_editor.snapshot().find(m_editor.selection().function());
    const llvm::Value* value = function ? function->getValueSymbolTable()->lookup(name.toStdString()) : nullptr;
    return llvm::isa_and_nonnull<llvm::Instruction, llvm::BasicBlock>(value) ? m_editor.snapshot().idOf(value)
                                                                             : ValueId();
}

void ExerciseStrip::showExercise() {
    const Exercise& exercise = m_goals.exercise();
    const QString title = QString::fromStdString(exercise.title);
    m_title->setText(title.isEmpty() ? tr("Exercise") : title);
    showTask(exercise.task);
    m_nextLesson = title.isEmpty() ? std::nullopt : lessonAfter(title);
    m_next->setToolTip(m_nextLesson ? tr("Open lesson %1").arg(m_nextLesson->title) : tr("Open the next lesson"));
    m_next->hide();
    for (const QRegularExpressionMatch& name : namePattern().globalMatch(m_task->toPlainText())) {
        if (const ValueId value = valueNamed(name.captured(1)))
            return Q_EMIT pointedAt(value);
    }
}

void ExerciseStrip::showTask(const std::vector<std::string>& paragraphs) {
    m_task->clear();
    QTextCursor cursor(m_task->document());
    QTextBlockFormat spacing;
    spacing.setBottomMargin(4);
    for (const std::string& paragraph : paragraphs) {
        &paragraph == &paragraphs.front() ? cursor.setBlockFormat(spacing) : cursor.insertBlock(spacing);
        cursor.insertText(QString::fromStdString(paragraph));
    }
    for (const QRegularExpressionMatch& name : namePattern().globalMatch(m_task->toPlainText())) {
        if (!valueNamed(name.captured(1)))
            continue;
        QTextCharFormat link;
        link.setAnchor(true);
        link.setAnchorHref("value:" + name.captured(1));
        link.setForeground(m_editor.theme().accent);
        cursor.setPosition(static_cast<int>(name.capturedStart()));
        cursor.setPosition(static_cast<int>(name.capturedEnd()), QTextCursor::KeepAnchor);
        cursor.mergeCharFormat(link);
    }
    m_task->moveCursor(QTextCursor::Start);
}

void ExerciseStrip::showProgress() {
    const std::vector<Check>& checks = m_goals.checks();
    const auto met = std::ranges::count_if(checks, &Check::isMet);
    const bool isSolved = std::cmp_equal(met, checks.size());
    QString count = tr("%1 of %2 goals").arg(met).arg(checks.size());
    if (const auto [score, outOf] = scoreOf(checks); m_goals.exercise().isForMarks())
        count += tr(", %1 of %2 points").arg(pointsText(score).c_str(), pointsText(outOf).c_str());
    m_progress->setText(isSolved ? tr("✓ Solved: %1").arg(count) : count);
    m_progress->setProperty("solved", isSolved);
    m_progress->style()->unpolish(m_progress);
    m_progress->style()->polish(m_progress);
    m_next->setVisible(isSolved && m_nextLesson);
    if (isSolved && m_goals.exercise().isSet())
        Q_EMIT solved(m_title->text());
}

} // namespace irloom
