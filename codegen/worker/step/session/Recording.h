#pragma once

#include "codegen/worker/run/PreparedCall.h"
#include "codegen/worker/step/machine/Timeline.h"

namespace irloom::step {

/// A whole run of a prepared call, and how it ended. Its input is this process's standard input.
class Recording {
public:
    /// Throws a `Stop` if the run cannot even begin. `sink` hears of the output.
    Recording(const PreparedCall& call, const RunJob& job, Timeline::Checkpoints checkpoints,
              const std::function<void(llvm::StringRef, int)>& sink);

    Machine& machine() { return m_machine; }
    Timeline& timeline() { return m_timeline; }
    /// With what the program has printed and not yet flushed.
    std::string outputSoFar();
    /// That of a goal's call lists every argument as changed, in order and as `arraysDifference` takes them.
    const RunResult& ending() const { return m_ending; }
    std::optional<Moment> endingOrigin() const { return m_origin; }

private:
    void connectConsole(const RunJob& job, Timeline::Checkpoints checkpoints);
    /// Returns the first wrong write, if the job expects an output.
    std::optional<RunPoint> record(const RunJob& job, const std::function<void(llvm::StringRef, int)>& sink);
    std::optional<RunPoint> pointBehind(const Op& op) const;
    void addNotes(RunResult& result, const std::vector<Note>& notes) const;
    RunResult returned();
    RunResult stopped();
    Location currentLocation() const;

    const PreparedCall& m_call;
    Program m_program;
    Machine m_machine;
    Timeline m_timeline;
    RunResult m_ending;
    std::optional<Moment> m_origin;
};

} // namespace irloom::step
