#include "codegen/common/ProgramLibraries.h"
#include "codegen/jobs/RunJob.h"
#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/jit/CompiledCall.h"
#include "codegen/worker/jit/Entry.h"
#include "codegen/worker/jit/ForeignCode.h"
#include "codegen/worker/jit/Supervisor.h"
#include "codegen/worker/platform/HostTarget.h"
#include "codegen/worker/run/PreparedCall.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom {
namespace {

/// The steps from a job to a running program. A step that fails replies with a refusal, which ends the process.
class Launch {
public:
    Launch(const RunJob& job, Channel& channel) : m_job(job), m_channel(channel), m_call(job, channel) {}

    [[noreturn]] void run() {
        m_channel.report(m_call.startEvent());
        refuseIfForeign();
        m_jit = orRefuse(Jit::create(m_call.symbols().libraries()));
        Program program{.sites = addSites(m_call.units(), stopAtSite)};
        const std::vector<std::string> allocators = ownAllocators();
        compile(m_call.arguments());
        program.call = orRefuse(
            CompiledCall::link(*m_jit, m_call.function(), m_call.runsAsProgram() ? Arguments() : m_call.arguments()));
        program.currentSite = static_cast<std::uint32_t*>(orRefuse(m_jit->addressOf(currentSiteName)));
        llvm::StringMap<void*> replacements;
        for (const std::string& name : allocators)
            replacements[name] = orRefuse(m_jit->addressOf(name));
        program.allocators = Interposition(programLibraries(), replacements);
        supervise(std::move(program), m_job, m_channel);
    }

private:
    llvm::Module& module() const { return m_call.module(); }

    void refuseIfForeign() const {
        const std::optional<LayoutDifference> obstacle = obstacleToCompiling(module());
        if (!obstacle)
            return;
        const std::string triple = module().getTargetTriple().str();
        m_channel.reply<RunJob>(
            {.location = obstacle->culprit ? m_call.locationOf(*obstacle->culprit) : Location(),
             .message = sentence("This module is for {0}, and the JIT would change its meaning: {1}. The stepper keeps "
                                 "to the module's own machine.",
                                 triple.empty() ? "another data layout" : triple, obstacle->cause)});
    }

    /// The loaders of Apple and Windows leave a library its own.
    std::vector<std::string> ownAllocators() const {
        std::vector<std::string> names;
        for (const llvm::GlobalValue& global : module().global_values()) {
            if (replacesAllocator(global) && Abi::of(module()).triple.isOSBinFormatELF())
                names.push_back(global.getName().str());
        }
        return names;
    }

    void compile(const Arguments& arguments) {
        adaptForeignCode(module());
        adaptToHost(module(), m_jit->machine());
        addEntry(m_call.function(), arguments);
        if (llvm::Error error = m_jit->compile(module()))
            refuseFor(std::move(error));
    }

    template <class T>
    T orRefuse(llvm::Expected<T> result) const {
        if (!result)
            refuseFor(result.takeError());
        return std::move(*result);
    }

    [[noreturn]] void refuseFor(llvm::Error error) const {
        const std::string message = llvm::toString(std::move(error));
        if (m_jit && !m_jit->missingSymbols().empty())
            m_channel.reply<RunJob>(m_call.symbols().refusalFor(m_jit->missingSymbols()));
        m_channel.reply<RunJob>({.message = message});
    }

    const RunJob& m_job;
    Channel& m_channel;
    PreparedCall m_call;
    std::unique_ptr<Jit> m_jit;
};

} // namespace

void perform(const RunJob& job, Channel& channel) {
    if (job.engine == Engine::Step)
        runInStepper(job, channel);
    // Never destroyed: `pthread_exit` unwinds this thread, while others go on in the compiled code.
    (new Launch(job, channel))->run();
}

} // namespace irloom
