#include "views/step/PinsPanel.h"

#include "codegen/run/PinnedCall.h"
#include "model/edits/code/SetDirectives.h"
#include "views/widgets/Labels.h"

#include <QAction>
#include <QPainter>

namespace irloom {

namespace {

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
            Q_EMIT stepRequested(jobFor(m_pins[currentRow()], m_editor.document().text()));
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
    m_pins = expectationsIn(m_editor.snapshot().annotations().directives);
    clear();
    for (const Expectation& pin : m_pins)
        (new QListWidgetItem("… " + textOf(pin), this))->setForeground(m_editor.theme().mutedText);
    m_next = 0;
    m_runner.stop();
    runNext();
}

void PinsPanel::runNext() {
    if (m_next < m_pins.size() && !m_runner.isRunning())
        m_runner.start(jobFor(m_pins[m_next], m_editor.document().text()),
                       {.limits = {.outputBytes = 0}, .revision = m_editor.document().revision()});
}

void PinsPanel::showResult(const RunResult& result) {
    if (result.outcome == Outcome::Stopped || m_next >= m_pins.size())
        return;
    const Expectation& pin = m_pins[m_next];
    const std::optional<std::string> failure = whyNotMet(pin, result);
    QListWidgetItem& row = *item(static_cast<int>(m_next++));
    row.setText(failure ? "✕ " + QString::fromStdString(*failure) : "✓ " + textOf(pin));
    row.setForeground(failure ? m_editor.theme().error : m_editor.theme().success);
    row.setToolTip(plainToolTip(row.text()));
}

void PinsPanel::unpinCurrent() {
    if (currentItem())
        m_editor.report(m_editor.apply(SetDirectives{"Unpin run", directivesWithout(m_pins[currentRow()].call())}));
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
