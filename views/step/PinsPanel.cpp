#include "views/step/PinsPanel.h"

#include "model/edits/code/SetDirectives.h"
#include "views/widgets/Labels.h"

#include <QAction>
#include <QPainter>

namespace irloom {

namespace {

constexpr std::chrono::seconds timeLimit(5);

QString textOf(const Expectation& pin) {
    return QString::fromStdString(pin.call() + (pin.result.empty() ? "" : " = " + pin.result));
}

} // namespace

PinsPanel::PinsPanel(Editor& editor, WorkerPool& pool, QWidget* parent)
    : QListWidget(parent), m_editor(editor), m_runner(pool) {
    setObjectName("pinnedRuns");
    setAccessibleName(tr("Pinned runs"));
    setStyleRole(this, StyleRole::Surface);
    setFont(editor.theme().codeFont);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setContextMenuPolicy(Qt::ActionsContextMenu);
    const auto step = [this] {
        if (currentItem())
            Q_EMIT stepRequested(jobFor(m_pins[currentRow()]));
    };
    addAction(tr("Step Through It"), this, step);
    addAction(tr("Unpin"), Qt::Key_Delete, this, &PinsPanel::unpinCurrent)->setShortcutContext(Qt::WidgetShortcut);
    connect(this, &QListWidget::itemActivated, this, step);
    connect(&editor, &Editor::textSettled, this, &PinsPanel::restart);
    connect(&m_runner, &Runner::finished, this, [this](const RunResult& result, std::uint64_t revision) {
        if (revision == m_editor.document().revision())
            showResult(result);
    });
    // Queued, since a runner is not to be started again from its own signal.
    connect(&m_runner, &Runner::finished, this, &PinsPanel::runNext, Qt::QueuedConnection);
}

void PinsPanel::pin(const Expectation& expectation) {
    std::vector<std::string> directives = directivesWithout(expectation.call());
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
    m_pins.clear();
    clear();
    for (const std::string& directive : m_editor.snapshot().annotations().directives) {
        if (const auto expectation = Expectation::parse(directive)) {
            m_pins.push_back(*expectation);
            (new QListWidgetItem("… " + textOf(*expectation), this))->setForeground(m_editor.theme().mutedText);
        }
    }
    m_next = 0;
    m_runner.stop();
    runNext();
}

void PinsPanel::runNext() {
    if (m_next < m_pins.size() && !m_runner.isRunning())
        m_runner.start(jobFor(m_pins[m_next]),
                       {.limits = {.outputBytes = 0}, .revision = m_editor.document().revision()});
}

void PinsPanel::showResult(const RunResult& result) {
    if (result.outcome == Outcome::Stopped || m_next >= m_pins.size())
        return;
    const Expectation& pin = m_pins[m_next];
    const bool hasReturned = result.outcome == Outcome::Returned && !result.calledExit();
    const bool hasPassed = hasReturned && pin.isMetBy(result.type, result.value.value_or(""));
    const std::string failure =
        pin.call() +
        (hasReturned ? " = " + result.value.value_or("void") + ", expected " + pin.result : ": " + result.message);
    QListWidgetItem& row = *item(static_cast<int>(m_next++));
    row.setText(hasPassed ? "✓ " + textOf(pin) : "✕ " + QString::fromStdString(failure));
    row.setForeground(hasPassed ? m_editor.theme().success : m_editor.theme().error);
    row.setToolTip(plainToolTip(row.text()));
}

void PinsPanel::unpinCurrent() {
    if (currentItem())
        m_editor.report(m_editor.apply(SetDirectives{"Unpin run", directivesWithout(m_pins[currentRow()].call())}));
}

RunJob PinsPanel::jobFor(const Expectation& expectation) const {
    return {.source = m_editor.document().text(),
            .function = expectation.function,
            .arguments = expectation.arguments,
            .timeout = timeLimit,
            .engine = Engine::Step};
}

std::vector<std::string> PinsPanel::directivesWithout(const std::string& call) const {
    std::vector<std::string> directives = m_editor.snapshot().annotations().directives;
    std::erase_if(directives, [&](const std::string& each) {
        const auto other = Expectation::parse(each);
        return other && other->call() == call;
    });
    return directives;
}

} // namespace irloom
