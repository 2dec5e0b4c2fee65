#pragma once

#include "codegen/worker/step/machine/Machine.h"

#include <chrono>

namespace irloom::step {

/// Takes a machine to any moment of its run, by going back to a checkpoint and running forward again.
class Timeline {
public:
    enum class Checkpoints : std::uint8_t { StartOnly, Throughout };
    using Condition = llvm::function_ref<bool(const State&)>;

    Timeline(Machine& machine, Checkpoints checkpoints);

    /// Runs to the end, or until a limit: none for no time. This comes before all else, and sets `end()`.
    void record(std::optional<std::chrono::milliseconds> timeLimit, Moment most = lastMoment);
    Moment end() const { return m_end; }

    void goTo(Moment moment);
    /// To the nearest other moment at which the condition holds, or else to that end of the run.
    void forwardTo(Condition holds);
    void backTo(Condition holds);

private:
    void keepCheckpoint();
    const Checkpoint& checkpointFor(Moment moment) const {
        return m_checkpoints[std::min<std::size_t>(moment / m_interval, m_checkpoints.size() - 1)];
    }

    Machine& m_machine;
    Checkpoints m_policy;
    /// One at each multiple of the interval, which doubles whenever they are too many or too large.
    std::vector<Checkpoint> m_checkpoints;
    Moment m_interval = 1 << 14;
    Moment m_end = 0;
    bool m_endsWithStop = false;
};

} // namespace irloom::step
