#include "views/step/PinsPanel.h"

#include "codegen/client/PinnedCall.h"
#include "model/core/Positions.h"
#include "model/edits/code/SetDirectives.h"
#include "views/widgets/Labels.h"
#include "views/widgets/WrappedRows.h"

#include <QAction>
#include <QPainter>

namespace irloom {

namespace {

constexpr std::chrono::milliseconds interimDelay{700};

/// A goal may hold pages of input and output.
std::string briefly(const Goal& goal) {
    constexpr qsizetype longest = 200;
    const QString whole = QString::fromStdString(goal.description());
    return (whole.size() > longest ? whole.left(longest) + "…" : whole).toStdString();
}

/// Such as "  (hidden, 2 points)".
QString marksOf(const Goal& goal) {
    QStringList marks;
    if (goal.isHidden)
        marks << PinsPanel::tr("hidden");
    if (GoalPrefix(goal.directive).worth)
        marks << (goal.worth == 1 ? PinsPanel::tr("1 point")
                                  : PinsPanel::tr("%1 points").arg(pointsText(goal.worth).c_str()));
    return marks.isEmpty() ? QString() : "  (" + marks.join(", ") + ")";
}

QString textOf(const Check& check) {
    const std::string goal = briefly(check.goal);
    if (check.state != Check::State::Failed)
        return (check.isMet() ? "✓ " : "… ") +
               QString::fromStdString(check.grounds.empty() ? goal : goal + ": " + check.grounds);
    llvm::StringRef reason = check.shortfall.message;
    const auto* call = check.goal.as<Expectation>();
    const bool saysItAll = call && !reason.consume_front(call->call() + ": ") && reason.starts_with(call->call());
    return "✕ " + QString::fromStdString(saysItAll ? reason.str() : goal + ": " + reason.str());
}

const Expectation* callOf(const Check& check) {
    return check.counterexample ? &*check.counterexample : check.goal.as<Expectation>();
}

QColor colourOf(Check::State state, const Theme& theme) {
    if (state == Check::State::Failed)
        return theme.error;
    return state == Check::State::Met ? theme.success : theme.mutedText;
}

} // namespace

PinsPanel::PinsPanel(Editor& editor, const LinkedFiles& links, WorkerPool& pool, QWidget* parent)
    : QListWidget(parent), m_editor(editor), m_links(links), m_grader(pool),
      m_work(editor.scheduler(), {.outdated =
                                      [this] {
                                          m_grader.stop();
                                          m_interim.stop();
                                      },
                                  .start = [this] { restart(); }}) {
    setObjectName("pinnedRuns");
    setAccessibleName(tr("Pinned runs and goals"));
    setStyleRole(this, StyleRole::Surface);
    QFont font = editor.theme().codeFont;
    font.setPixelSize(12);
    setFont(font);
    new WrappedRows(*this);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    QAction* follow = addAction(tr("Step Through It"), this, &PinsPanel::followCurrent);
    m_unpin = addAction(tr("Unpin"), Qt::Key_Delete, this, &PinsPanel::unpinCurrent);
    m_unpin->setShortcutContext(Qt::WidgetShortcut);
    connect(this, &QListWidget::currentRowChanged, this, [this, follow] {
        const Check* check = currentCheck();
        follow->setText(!check || callOf(*check) ? tr("Step Through It") : tr("Go to the Cause"));
    });
    m_interim.setInterval(interimDelay);
    connect(this, &QListWidget::itemActivated, this, &PinsPanel::followCurrent);
    afterThemeChange(*this, [this] { colourRows(); });
    connect(&links, &LinkedFiles::changed, &m_work, &Subscription::renew);
    connect(&m_interim, &QTimer::timeout, this, &PinsPanel::showChecks);
    connect(&m_grader, &Grader::finished, &m_interim, &QTimer::stop);
    connect(&m_grader, &Grader::finished, this, &PinsPanel::showChecks);
}

void PinsPanel::pin(const Expectation& expectation) {
    std::vector<std::string> directives = directivesWithout(expectation);
    if (m_exercise.isSet() && directives != m_editor.snapshot().annotations().directives)
        return m_editor.report(tr("That call is a goal already. Learn ▸ Make Exercise changes the goals."));
    directives.push_back(expectation.directive());
    m_editor.report(m_editor.apply(SetDirectives{"Pin run", directives}));
}

void PinsPanel::paintEvent(QPaintEvent* event) {
    QListWidget::paintEvent(event);
    if (count() > 0)
        return;
    QPainter painter(viewport());
    painter.setFont(m_editor.theme().uiFont);
    painter.setPen(m_editor.theme().mutedText);
    painter.drawText(viewport()->rect().adjusted(12, 8, -12, 0), Qt::TextWordWrap,
                     tr("Run a function and press Pin. The call then runs again after every edit."));
}

void PinsPanel::restart() {
    const std::vector<std::string>& directives = m_editor.snapshot().annotations().directives;
    const bool isNew = directives != std::exchange(m_directives, directives);
    m_exercise = Exercise::of(directives);
    const std::vector<Goal> goals = m_exercise.isSet() ? m_exercise.allGoals() : m_exercise.goals;
    m_grader.start(goals, goals.empty() ? std::string() : m_editor.document().text(), {},
                   goals.empty() ? Linking() : m_links.linking());
    if (!m_links.isReady())
        m_grader.stop();
    else if (const Refusal& obstacle = m_links.obstacle())
        m_grader.failCalls(obstacle->section('\n', 0, 0).toStdString());
    m_interim.start();
    if (!isNew)
        return;
    m_unpin->setEnabled(!m_exercise.isSet());
    Q_EMIT exerciseChanged();
    clear();
    showChecks();
}

void PinsPanel::showChecks() {
    for (const auto [index, check] : llvm::enumerate(checks())) {
        QListWidgetItem* row =
            std::cmp_less(index, count()) ? item(static_cast<int>(index)) : new QListWidgetItem(this);
        row->setText(textOf(check) + marksOf(check.goal));
        row->setData(Qt::UserRole, qToUnderlying(check.state));
        row->setToolTip(plainToolTip(row->text()));
    }
    colourRows();
    Q_EMIT progressed();
}

void PinsPanel::colourRows() {
    for (int row = 0; row < count(); ++row)
        item(row)->setForeground(
            colourOf(static_cast<Check::State>(item(row)->data(Qt::UserRole).toInt()), m_editor.theme()));
}

const Check* PinsPanel::currentCheck() const {
    return currentRow() >= 0 && std::cmp_less(currentRow(), checks().size()) ? &checks()[currentRow()] : nullptr;
}

void PinsPanel::followCurrent() {
    const Check* check = currentCheck();
    if (!check)
        return;
    if (const Expectation* call = callOf(*check))
        Q_EMIT stepRequested(jobFor(*call, m_editor.document().text()), call->reads);
    else if (const ValueId cause = m_work.isOfThisText() ? subjectAt(check->shortfall.location, m_editor.snapshot(),
                                                                     m_editor.document().sourceMap())
                                                         : ValueId())
        m_editor.selection().reveal(cause);
}

void PinsPanel::unpinCurrent() {
    const Check* check = currentCheck();
    if (!check)
        return;
    std::vector<std::string> directives = m_editor.snapshot().annotations().directives;
    std::erase(directives, check->goal.directive);
    m_editor.report(m_editor.apply(SetDirectives{"Unpin run", directives}));
}

std::vector<std::string> PinsPanel::directivesWithout(const Expectation& call) const {
    std::vector<std::string> directives = m_editor.snapshot().annotations().directives;
    std::erase_if(directives, [&](const std::string& each) {
        const auto other = Expectation::parse(GoalPrefix(each).rest);
        return other && other->call() == call.call() && other->reads == call.reads;
    });
    return directives;
}

} // namespace irloom
