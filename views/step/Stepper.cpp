#include "views/step/Stepper.h"

namespace irloom {

namespace {

constexpr std::size_t mostWaitingCommands = 64;

} // namespace

Stepper::Stepper(Editor& editor, WorkerPool& pool) : m_editor(editor), m_pool(pool) {
    connect(&editor.document(), &Document::changed, this, [this](const Change& change) {
        if (m_isActive && change.extent >= Change::Extent::Bodies)
            stop(tr("The code has changed, which ends the run."));
    });
}

void Stepper::start(const RunJob& job, const std::string& input, Start where) {
    stop();
    m_isActive = true;
    m_workerIds = {};
    m_workerIds.assignAll(m_editor.snapshot().module());
    const auto ended = [this](Answer<StepJob> answer) {
        const std::string reason =
            answer.reply() ? answer.reply()->message : "The stepper broke down: " + answer.failure()->describe() + ".";
        QMetaObject::invokeMethod(this, [this, reason] { stop(QString::fromStdString(reason)); }, Qt::QueuedConnection);
    };
    m_job = m_pool.start(StepJob{job}, {.limits = limitsForReading(job.source.size()), .input = input},
                         {.answered = ended, .reported = std::bind_front(&Stepper::receive, this)});
    goTo(where == Start::AtEnd ? std::numeric_limits<std::uint64_t>::max() : 0);
    Q_EMIT changed();
}

void Stepper::stop(const QString& reason) {
    m_job = {};
    m_isActive = false;
    m_commands.clear();
    m_view.reset();
    m_news = reason;
    Q_EMIT changed();
}

void Stepper::move(Move how, bool isBackwards) {
    enqueue({.move = how, .isBackwards = isBackwards, .breakpoints = {m_breakpoints.begin(), m_breakpoints.end()}});
}

void Stepper::goTo(std::uint64_t moment) {
    // While the slider is dragged, only its latest place counts.
    if (m_commands.size() > 1 && m_commands.back().move == Move::ToMoment)
        m_commands.pop_back();
    enqueue({.move = Move::ToMoment, .moment = moment});
}

void Stepper::runTo(InstructionId instruction, bool isBackwards) {
    enqueue({.move = Move::ToBreakpoint, .isBackwards = isBackwards, .breakpoints = {instruction}});
}

void Stepper::showFrame(unsigned frame) {
    enqueue({.frame = frame});
}

void Stepper::setRadix(Radix radix) {
    m_radix = radix;
    showFrame(m_frame);
}

InstructionId Stepper::current() const {
    return m_view && m_frame < m_view->frames.size() ? m_view->frames[m_frame].instruction : InstructionId();
}

void Stepper::toggleBreakpoint(InstructionId instruction) {
    if (m_breakpoints.erase(instruction) == 0)
        m_breakpoints.insert(instruction);
    Q_EMIT changed();
}

void Stepper::enqueue(StepCommand command) {
    if (!m_isActive || m_commands.size() >= mostWaitingCommands)
        return;
    command.radix = m_radix;
    for (InstructionId& breakpoint : command.breakpoints)
        breakpoint = m_workerIds.idOf(m_editor.snapshot().find(breakpoint)).as<InstructionId>();
    m_commands.push_back(std::move(command));
    if (m_commands.size() == 1)
        sendNext();
}

void Stepper::sendNext() {
    m_job.send(wire::encode(m_commands.front()));
}

template <class T>
Id<T> Stepper::fromWorker(Id<T> id) const {
    return m_editor.snapshot().ids().idOf(m_workerIds.valueOf(id)).template as<Id<T>>();
}

void Stepper::receive(StepView view) {
    for (ShownFrame& frame : view.frames)
        frame.instruction = fromWorker(frame.instruction);
    for (ShownValue& value : view.values)
        value.id = fromWorker(value.id);
    for (OperandSlot& entry : view.chosenEntries)
        entry.instruction = fromWorker(entry.instruction);
    for (RunCount& count : view.counts)
        count.block = fromWorker(count.block);
    if (view.lastEdge)
        view.lastEdge->from = fromWorker(view.lastEdge->from);
    m_view = std::move(view);
    m_frame = m_commands.front().frame;
    m_commands.pop_front();
    if (!m_commands.empty())
        sendNext();
    m_editor.selection().reveal(current());
    Q_EMIT changed();
}

} // namespace irloom
