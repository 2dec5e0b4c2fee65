#include "views/prove/CounterexampleStage.h"

#include "codegen/client/PinnedCall.h"
#include "views/prove/ProofSession.h"
#include "views/prove/SteppedSide.h"
#include "views/widgets/Labels.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QPushButton>

namespace irloom {

CounterexampleStage::CounterexampleStage(Editor& editor, const ProofSession& session, WorkerPool& pool)
    : m_editor(editor), m_session(session), m_pool(pool), m_row(new QHBoxLayout) {
    using enum Stepper::Move;
    setObjectName("counterexampleStage");
    setFocusPolicy(Qt::StrongFocus);
    setStyleSheet("QPushButton { padding: 1px 8px; }");
    auto* close = new QPushButton(tr("Close"));
    close->setObjectName("closeCounterexample");
    close->setToolTip(withKeys(tr("Go back to the document"), Qt::Key_Escape));

    auto* controls = new QHBoxLayout;
    controls->setContentsMargins(8, 4, 8, 0);
    controls->setSpacing(4);
    controls->addWidget(
        makeMove("bothToStart", "◀◀", tr("Take both to the start"), Qt::CTRL | Qt::Key_F8, ToBreakpoint, true));
    controls->addWidget(makeMove("bothBack", tr("◂ Back"), tr("Step both back"), Qt::CTRL | Qt::Key_F11, Into, true));
    controls->addWidget(makeMove("bothOn", tr("Step ▸"), tr("Step both on"), Qt::Key_F11, Into, false));
    controls->addWidget(makeMove("bothToEnd", "▶▶", tr("Take both to the end"), Qt::Key_F8, ToBreakpoint, false));
    controls->addStretch();
    controls->addWidget(close);
    m_row->setSpacing(2);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins({});
    column->setSpacing(3);
    column->addLayout(controls);
    column->addLayout(m_row, 1);

    connect(close, &QPushButton::clicked, this, &CounterexampleStage::leave);
    connect(&session, &ProofSession::changed, this, [this] {
        if (!m_session.proof())
            leave();
    });
}

QPushButton* CounterexampleStage::makeMove(const QString& name, const QString& text, const QString& tip,
                                           QKeyCombination keys, Stepper::Move move, bool isBackwards) {
    auto* button = new QPushButton(text);
    button->setObjectName(name);
    button->setAccessibleName(tip);
    button->setToolTip(withKeys(tip, keys));
    const auto moveBoth = [=, this] {
        for (SteppedSide* side : m_sides)
            side->stepper().move(move, isBackwards);
    };
    connect(button, &QPushButton::clicked, this, moveBoth);
    // A button's own shortcut would merge quick presses into one click.
    button->addAction(tip, keys, this, moveBoth);
    return button;
}

void CounterexampleStage::open() {
    const std::optional<Proof>& proof = m_session.proof();
    if (isOpen() || !proof || !m_session.hasRunnableCounterexample() || !m_editor.document().trialReader())
        return;
    const ProveJob& job = m_session.job();
    addSide(tr("Before"), proof->source, job.source, *proof);
    addSide(tr("After"), proof->target, job.after.value_or(job.source), *proof);
    Q_EMIT toggled();
    setFocus();
}

void CounterexampleStage::addSide(const QString& role, const std::string& function, const std::string& text,
                                  const Proof& proof) {
    const Expectation call{function, proof.arguments};
    m_sides.push_back(new SteppedSide(role + ": " + QString::fromStdString(call.call()), jobFor(call, text),
                                      m_editor.theme(), *m_editor.document().trialReader(), m_pool));
    m_row->addWidget(m_sides.back(), 1);
}

void CounterexampleStage::leave() {
    if (!isOpen())
        return;
    qDeleteAll(std::exchange(m_sides, {}));
    Q_EMIT toggled();
}

void CounterexampleStage::keyPressEvent(QKeyEvent* event) {
    event->key() == Qt::Key_Escape ? leave() : QWidget::keyPressEvent(event);
}

} // namespace irloom
