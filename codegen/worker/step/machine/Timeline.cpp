#include "codegen/worker/step/machine/Timeline.h"

namespace irloom::step {

namespace {

constexpr std::size_t mostCheckpoints = 256;
constexpr std::size_t mostCheckpointBytes = std::size_t(512) << 20;
constexpr Moment stepsBetweenLooks = 1 << 14;

} // namespace

Timeline::Timeline(Machine& machine, Checkpoints checkpoints)
    : m_machine(machine), m_policy(checkpoints), m_checkpoints{machine.save()} {}

void Timeline::record(std::optional<std::chrono::milliseconds> timeLimit, Moment most) {
    const auto start = std::chrono::steady_clock::now();
    const State& state = m_machine.state();
    while (!state.hasEnded() && state.now < most &&
           (!timeLimit || std::chrono::steady_clock::now() - start < *timeLimit)) {
        m_machine.runTowards(std::min(most, llvm::alignTo(state.now + 1, stepsBetweenLooks)));
        if (m_policy == Checkpoints::Throughout && !state.hasEnded() && state.now == m_checkpoints.size() * m_interval)
            keepCheckpoint();
    }
    m_end = state.now;
    // Time may run out in the middle of an instruction, and would not again.
    m_endsWithStop = state.stop && state.stop->outcome != Outcome::Timeout;
}

void Timeline::keepCheckpoint() {
    m_checkpoints.push_back(m_machine.save());
    const auto areTooLarge = [this] {
        std::size_t bytes = Pages::bytesInImages();
        for (const Checkpoint& checkpoint : m_checkpoints)
            bytes += checkpoint.footprint();
        // The first whole copy of memory is needed anyway.
        return bytes > mostCheckpointBytes + (2 * m_machine.memory().liveBytes());
    };
    if (m_checkpoints.size() <= mostCheckpoints && !areTooLarge())
        return;
    m_interval *= 2;
    std::erase_if(m_checkpoints, [&](const Checkpoint& checkpoint) { return checkpoint.state.now % m_interval != 0; });
}

void Timeline::goTo(Moment moment) {
    moment = std::min(moment, m_end);
    if (const Checkpoint& nearest = checkpointFor(moment);
        moment < m_machine.now() || m_machine.now() < nearest.state.now)
        m_machine.restore(nearest);
    // At the end of a run that stopped, the instruction is tried too, so that the state tells why.
    m_machine.runUntil(moment == m_end && m_endsWithStop ? moment + 1 : moment);
}

void Timeline::forwardTo(Condition holds) {
    do
        m_machine.runUntil(std::min(m_machine.now() + 1, m_end));
    while (m_machine.now() < m_end && !holds(m_machine.state()));
    goTo(m_machine.now());
}

void Timeline::backTo(Condition holds) {
    std::optional<Moment> found;
    for (Moment limit = m_machine.now(); limit > 0 && !found;) {
        m_machine.restore(checkpointFor(limit - 1));
        const Moment start = m_machine.now();
        for (; m_machine.now() < limit; m_machine.runUntil(m_machine.now() + 1)) {
            if (holds(m_machine.state()))
                found = m_machine.now();
        }
        limit = start;
    }
    goTo(found.value_or(0));
}

} // namespace irloom::step
