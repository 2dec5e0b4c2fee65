#include "codegen/worker/step/machine/Timeline.h"

namespace irloom::step {

namespace {

constexpr std::size_t mostCheckpoints = 256;
constexpr std::size_t mostCheckpointBytes = std::size_t(256) << 20;
constexpr Moment stepsBetweenLooks = 1 << 14;

} // namespace

Timeline::Timeline(Machine& machine, Checkpoints checkpoints)
    : m_machine(machine), m_policy(checkpoints), m_checkpoints{machine.state()} {}

void Timeline::record(std::optional<std::chrono::milliseconds> timeLimit, Moment most) {
    const auto start = std::chrono::steady_clock::now();
    const State& state = m_machine.state();
    while (!state.hasEnded() && state.now < most &&
           (!timeLimit || std::chrono::steady_clock::now() - start < *timeLimit)) {
        m_machine.runUntil(std::min(most, state.now + stepsBetweenLooks));
        if (m_policy == Checkpoints::Throughout && !state.hasEnded() && state.now == m_checkpoints.size() * m_interval)
            keepCheckpoint();
    }
    m_end = state.now;
    m_endsWithStop = state.stop.has_value();
}

void Timeline::keepCheckpoint() {
    std::size_t bytes = m_machine.state().footprint();
    for (const State& checkpoint : m_checkpoints)
        bytes += checkpoint.footprint();
    if (m_checkpoints.size() < mostCheckpoints && bytes <= mostCheckpointBytes)
        return m_checkpoints.push_back(m_machine.state());
    m_interval *= 2;
    std::erase_if(m_checkpoints, [&](const State& checkpoint) { return checkpoint.now % m_interval != 0; });
    if (m_machine.now() % m_interval == 0)
        keepCheckpoint();
}

void Timeline::goTo(Moment moment) {
    moment = std::min(moment, m_end);
    if (const State& nearest = checkpointFor(moment); moment < m_machine.now() || m_machine.now() < nearest.now)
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
