#include "codegen/run/RunJob.h"

#include "codegen/jit/HostTarget.h"
#include "codegen/jit/Reachable.h"
#include "codegen/run/CompiledCall.h"
#include "codegen/run/Entry.h"
#include "codegen/run/Supervisor.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/query/FindFunction.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfo.h>

namespace irloom {
namespace {

/// The steps from a job to a running program. A step that fails replies with a refusal, which ends the process.
class Launch {
public:
    Launch(const RunJob& job, Channel& channel) : m_job(job), m_channel(channel), m_source(readSource(job.source)) {}

    [[noreturn]] void run() {
        if (m_source.error)
            refuseForErrors();
        m_function = orRefuse(findDefinition(module(), m_job.function.value_or("main"), "run"));
        const Arguments arguments =
            runsAsProgram() ? commandLine() : orRefuse(typedArguments(*m_function, m_job.arguments));
        keepWhatIsReached(arguments);
        refuseForErrors();
        noteUsesOfDeclarations();

        m_channel.report(RunEvent{.kind = RunEvent::Kind::Compiling,
                                  .returnType = nameOf(*m_function->getReturnType()),
                                  .note = platformNote(module())});
        m_jit = orRefuse(Jit::create());
        Program program{.sites = addSites(*m_source.snapshot, m_source.map, stopAtSite)};
        compile(arguments);
        program.call = orRefuse(CompiledCall::link(*m_jit, *m_function, runsAsProgram() ? Arguments() : arguments));
        program.currentSite = static_cast<std::uint32_t*>(orRefuse(m_jit->addressOf(currentSiteName)));
        supervise(program, m_job, m_channel);
    }

private:
    llvm::Module& module() const { return m_source.snapshot->module(); }
    bool runsAsProgram() const { return !m_job.function || takesCommandLine(*m_function); }

    Arguments commandLine() const {
        std::vector<std::string> words{m_job.programName};
        llvm::append_range(words, m_job.arguments);
        return commandLineArguments(*m_function, words);
    }

    void keepWhatIsReached(Arguments roots) const {
        roots.push_back(m_function);
        keepOnly(module(), reachableFrom(module(), roots));
        llvm::StripDebugInfo(module());
    }

    void refuseForErrors() const {
        std::vector<Diagnostic> errors = problemsOf(m_source);
        std::erase_if(errors, [](const Diagnostic& problem) { return problem.severity != Severity::Error; });
        if (!errors.empty())
            m_channel.reply<RunJob>({.location = errors[0].location, .message = errors[0].message, .problems = errors});
    }

    /// Done before compiling, which rewrites instructions.
    void noteUsesOfDeclarations() {
        for (const llvm::GlobalValue& global : module().global_values()) {
            if (!global.isDeclaration())
                continue;
            std::optional<Location> first;
            for (const llvm::User* user : global.users())
                if (const Location use = locationOf(*user); use && (!first || use < *first))
                    first = use;
            m_firstUses[global.getName()] = first.value_or(locationOf(global));
        }
    }

    Location locationOf(const llvm::Value& value) const {
        return m_source.map.locationOf(m_source.snapshot->idOf(&value));
    }

    void compile(const Arguments& arguments) {
        adaptToHost(module(), m_jit->machine());
        addEntry(*m_function, arguments);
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
        RunResult result{.message = llvm::toString(std::move(error))};
        if (m_jit && !m_jit->missingSymbols().empty()) {
            const std::vector<std::string>& missing = m_jit->missingSymbols();
            const auto names = llvm::map_range(missing, [](llvm::StringRef name) { return spell('@', name); });
            result.message = sentence("Neither the module nor the C library defines {0}.", llvm::join(names, ", "));
            result.location = m_firstUses.lookup(missing.front());
        }
        m_channel.reply<RunJob>(result);
    }

    const RunJob& m_job;
    Channel& m_channel;
    Source m_source;
    llvm::Function* m_function = nullptr;
    llvm::StringMap<Location> m_firstUses;
    std::unique_ptr<Jit> m_jit;
};

} // namespace

void perform(const RunJob& job, Channel& channel) {
    Launch(job, channel).run();
}

} // namespace irloom
