#include "views/step/Stepper.h"

namespace irloom {

namespace {

constexpr std::size_t mostWaitingCommands = 64;

} // namespace

Stepper::Stepper(Editor& editor, WorkerPool& pool)
    : m_editor(editor), m_pool(pool),
      m_session(editor.scheduler(), {.isOutdatedBy = Subscription::changesCode,
                                     .outdated = [this] { stop(tr("The code has changed, which ends the run.")); }}) {}

void Stepper::start(const RunJob& job, const std::string& input, Start where) {
    stop();
    m_session.begin();
    m_positions = Positions(m_editor.snapshot().module(), m_editor.document().sourceMap());
    const auto ended = [this](Answer<StepJob> answer) {
        const std::string reason =
            answer.reply() ? answer.reply()->message : "The stepper broke down: " + answer.failure()->describe() + ".";
        QMetaObject::invokeMethod(this, [this, reason] { stop(QString::fromStdString(reason)); }, Qt::QueuedConnection);
    };
    m_session.hold(m_pool.start(StepJob{job}, {.limits = limitsForReading(job.source.size()), .input = input},
                                {.answered = ended, .reported = std::bind_front(&Stepper::receive, this)}));
    goTo(where == Start::AtEnd ? std::numeric_limits<std::uint64_t>::max() : 0);
    Q_EMIT changed();
}

void Stepper::stop(const QString& reason) {
    m_session.end();
    m_positions = {};
    m_commands.clear();
    m_view.reset();
    m_news = reason;
    Q_EMIT changed();
}

void Stepper::move(Move how, bool isBackwards) {
    enqueue({.move = how, .isBackwards = isBackwards, .breakpoints = positionsOf(m_breakpoints)});
}

void Stepper::goTo(std::uint64_t moment) {
    // While the slider is dragged, only its latest place counts.
    if (m_commands.size() > 1 && m_commands.back().move == Move::ToMoment)
        m_commands.pop_back();
    enqueue({.move = Move::ToMoment, .moment = moment});
}

void Stepper::runTo(InstructionId instruction, bool isBackwards) {
    enqueue({.move = Move::ToBreakpoint, .isBackwards = isBackwards, .breakpoints = positionsOf({instruction})});
}

void Stepper::showFrame(unsigned frame) {
    enqueue({.frame = frame});
}

void Stepper::setRadix(Radix radix) {
    m_radix = radix;
    showFrame(m_frame);
}

InstructionId Stepper::current() const {
    return m_view && m_frame < m_view->frames.size() ? idAt<InstructionId>(m_view->frames[m_frame].instruction)
                                                     : InstructionId();
}

void Stepper::toggleBreakpoint(InstructionId instruction) {
    if (m_breakpoints.erase(instruction) == 0)
        m_breakpoints.insert(instruction);
    Q_EMIT changed();
}

void Stepper::enqueue(StepCommand command) {
    if (!isActive() || m_commands.size() >= mostWaitingCommands)
        return;
    command.radix = m_radix;
    m_commands.push_back(std::move(command));
    if (m_commands.size() == 1)
        sendNext();
}

void Stepper::sendNext() {
    m_session.job().send(wire::encode(m_commands.front()));
}

std::vector<TextPosition> Stepper::positionsOf(const std::set<InstructionId>& instructions) const {
    std::vector<TextPosition> positions;
    for (const InstructionId instruction : instructions) {
        if (const TextPosition position = m_positions.of(instruction); position.location)
            positions.push_back(position);
    }
    return positions;
}

void Stepper::receive(StepView view) {
    m_view = std::move(view);
    m_frame = m_commands.front().frame;
    m_commands.pop_front();
    if (!m_commands.empty())
        sendNext();
    m_editor.selection().reveal(current());
    Q_EMIT changed();
}

} // namespace irloom
