#pragma once

#include "codegen/jobs/RunJob.h"
#include "codegen/worker/channel/Channel.h"
#include "codegen/worker/run/Arguments.h"
#include "codegen/worker/run/Harness.h"
#include "codegen/worker/run/Symbols.h"
#include "codegen/worker/run/Units.h"
#include "model/query/FindFunction.h"

#include <llvm/IR/ValueHandle.h>

namespace irloom {

/// What both engines start from: the job's units, linked, cut down to what its function can reach and found valid, with
/// the arguments as constants. If that cannot be had, it replies with a refusal, which ends the process.
class PreparedCall {
public:
    /// Each may be left out.
    struct Watchers {
        /// Sees the module while it is still that of the text.
        std::function<void(const Source&)> beforeChanges;
        /// Sees the linked program while it still has its debug info.
        std::function<void(llvm::Module&)> beforeStripping;
    };

    PreparedCall(const RunJob& job, Channel& channel, const Watchers& watchers = {});

    const Units& units() const { return m_units; }
    const Symbols& symbols() const { return m_symbols; }
    llvm::Module& module() const { return snapshot().module(); }
    llvm::Function& function() const { return *m_function; }
    Arguments arguments() const { return {m_arguments.begin(), m_arguments.end()}; }
    bool runsAsProgram() const { return !m_job.function || takesCommandLine(*m_function); }
    /// As `ProgramLines` numbers it.
    Location locationOf(const llvm::Value& value) const { return m_units.locationOf(value); }
    /// The event that tells the Runner that the call is under way.
    RunEvent startEvent() const;

private:
    Snapshot& snapshot() const { return m_units.program(); }
    void link(const Fitted& fitted);
    void dropWhatCannotRun();
    void refuseForErrors(std::size_t unit) const;
    void refuseFor(const std::vector<Diagnostic>& problems) const;
    std::vector<Diagnostic> upgradesOf(std::size_t unit) const;
    void orRefuse(llvm::Error error) const;
    template <class T>
    T orRefuse(llvm::Expected<T> result) const;

    const RunJob& m_job;
    Channel& m_channel;
    Units m_units;
    Symbols m_symbols;
    llvm::Function* m_function = nullptr;
    /// An argument may be a global that preparing replaces.
    std::vector<llvm::TrackingVH<llvm::Constant>> m_arguments;
};

} // namespace irloom
