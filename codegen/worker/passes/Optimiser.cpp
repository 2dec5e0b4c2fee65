#include "codegen/worker/passes/Optimiser.h"

#include "codegen/common/PassCatalogue.h"
#include "codegen/common/Targets.h"
#include "codegen/worker/passes/PipelineText.h"
#include "codegen/worker/platform/RunPasses.h"
#include "model/core/Names.h"
#include "model/core/Platform.h"
#include "model/core/Refusal.h"

#include <llvm/Analysis/LazyCallGraph.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DiagnosticInfo.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Passes/PassBuilder.h>
#include <llvm/Passes/StandardInstrumentations.h>
#include <llvm/Support/Path.h>
#include <llvm/Target/TargetMachine.h>

namespace irloom {

namespace {

/// Null if LLVM has no such target. Passes then assume a plain machine without vectors.
std::unique_ptr<llvm::TargetMachine> machineFor(const llvm::Triple& triple) {
    const llvm::Target* target = backEndFor(triple);
    return std::unique_ptr<llvm::TargetMachine>(
        target
            ? target->createTargetMachine(triple, "", "", {}, std::nullopt, std::nullopt, llvm::CodeGenOptLevel::None)
            : nullptr);
}

/// A remark keeps only the block and the debug location of its instruction, and that block may be gone.
const llvm::Instruction* subjectOf(const llvm::DiagnosticInfoOptimizationBase& remark) {
    const auto* onCode = llvm::dyn_cast<llvm::DiagnosticInfoIROptimization>(&remark);
    const auto blocks = llvm::make_pointer_range(remark.getFunction());
    if (!onCode || !llvm::is_contained(blocks, onCode->getCodeRegion()) || onCode->getCodeRegion()->empty())
        return nullptr;
    const llvm::DiagnosticLocation place = remark.getLocation();
    for (const llvm::Instruction& instruction : *onCode->getCodeRegion()) {
        const llvm::DebugLoc& own = instruction.getDebugLoc();
        if (own && own.getLine() == place.getLine() && own.getCol() == place.getColumn())
            return &instruction;
    }
    return &onCode->getCodeRegion()->front();
}

unsigned lineInMainFile(const llvm::DiagnosticInfoOptimizationBase& remark) {
    const llvm::DISubprogram* scope = remark.getFunction().getSubprogram();
    const auto plain = [](llvm::StringRef path) { return llvm::sys::path::remove_leading_dotslash(path); };
    const bool isThere = remark.isLocationAvailable() && scope && scope->getUnit() &&
                         plain(remark.getLocation().getRelativePath()) == plain(scope->getUnit()->getFilename());
    return isThere ? remark.getLocation().getLine() : 0;
}

class RemarkHandler : public llvm::DiagnosticHandler {
public:
    explicit RemarkHandler(decltype(PassObserver::remarked) remarked) : m_remarked(std::move(remarked)) {}

    bool isAnyRemarkEnabled() const override { return true; }
    bool isPassedOptRemarkEnabled(llvm::StringRef) const override { return true; }
    bool isMissedOptRemarkEnabled(llvm::StringRef) const override { return true; }
    /// The vectoriser gives its reasons in these. Those of other passes are statistics.
    bool isAnalysisRemarkEnabled(llvm::StringRef pass) const override { return pass == "loop-vectorize"; }

    bool handleDiagnostics(const llvm::DiagnosticInfo& diagnostic) override {
        const auto* remark = llvm::dyn_cast<llvm::DiagnosticInfoOptimizationBase>(&diagnostic);
        if (remark && remark->isEnabled())
            m_remarked({remark->isPassed()   ? Remark::Kind::Passed
                        : remark->isMissed() ? Remark::Kind::Missed
                                             : Remark::Kind::Analysis,
                        remark->getPassName().str(),
                        nameOf(remark->getFunction()),
                        remark->getMsg(),
                        {},
                        0,
                        lineInMainFile(*remark)},
                       [remark] { return subjectOf(*remark); });
        return remark != nullptr;
    }

private:
    decltype(PassObserver::remarked) m_remarked;
};

PassRun runOn(const llvm::Any& unit) {
    PassRun run;
    if (const auto* function = llvm::any_cast<const llvm::Function*>(&unit))
        run.function = *function;
    else if (const auto* loop = llvm::any_cast<const llvm::Loop*>(&unit))
        run.function = (*loop)->getHeader()->getParent();
    if (run.function)
        run.functions = {nameOf(*run.function)};
    if (const auto* cycle = llvm::any_cast<const llvm::LazyCallGraph::SCC*>(&unit)) {
        for (const llvm::LazyCallGraph::Node& node : **cycle)
            run.functions.push_back(nameOf(node.getFunction()));
    }
    return run;
}

/// Tells an observer of the passes, and not of the managers and adaptors around them.
class Instrumentation {
public:
    Instrumentation(const PassObserver& observer, llvm::StringRef pipeline, const Plugins& plugins)
        : m_observer(observer), m_pipeline(pipeline), m_pluginPasses(plugins.classesIn(pipeline)),
          m_hasPlugins(!plugins.isEmpty()) {
        m_optNone.registerCallbacks(m_callbacks);
        m_callbacks.registerBeforeNonSkippedPassCallback(
            [this](llvm::StringRef pass, const llvm::Any& unit) { start(pass, unit); });
        m_callbacks.registerAfterPassCallback(
            [this](llvm::StringRef pass, const llvm::Any&, const llvm::PreservedAnalyses& kept) { end(pass, kept); });
        m_callbacks.registerAfterPassInvalidatedCallback(
            [this](llvm::StringRef pass, const llvm::PreservedAnalyses& kept) { end(pass, kept); });
    }

    llvm::PassInstrumentationCallbacks& callbacks() { return m_callbacks; }

private:
    bool isWrapper(llvm::StringRef passClass) const {
        return !m_pluginPasses.contains(passClass) &&
               llvm::any_of(std::array{"PassManager", "PassAdaptor", "RepeatedPass", "Wrapper", "AnalysisPass<"},
                            [passClass](llvm::StringRef part) { return passClass.contains(part); });
    }

    void start(llvm::StringRef passClass, const llvm::Any& unit) {
        if (isWrapper(passClass))
            return;
        PassRun& run = m_running.emplace_back(runOn(unit));
        const llvm::StringRef name = m_callbacks.getPassNameForClassName(passClass);
        run.pass = name.empty() ? passClass : name;
        if (const auto own = m_pluginPasses.find(passClass); own != m_pluginPasses.end()) {
            run.pass = name.empty() ? own->second.name : name.str();
            run.plugin = own->second.plugin;
        }
        run.passesRun = m_ended;
        m_observer.starting(run);
    }

    void end(llvm::StringRef passClass, const llvm::PreservedAnalyses& kept) {
        if (isWrapper(passClass))
            return;
        PassRun run = m_running.pop_back_val();
        run.passesRun = ++m_ended;
        m_observer.ended(run, !kept.areAllPreserved() || isDoubted(run.pass) || (m_hasPlugins && !findPass(run.pass)));
    }

    /// A pass that keeps every analysis may still have changed a name, an alignment or an attribute. Looking after
    /// each would cost too much, so that is done for those asked for by name, and for those of O2 known to do so.
    bool isDoubted(llvm::StringRef pass) const {
        return m_pipeline.contains(pass) ||
               llvm::is_contained({"infer-alignment", "deadargelim", "ipsccp", "indvars"}, pass);
    }

    const PassObserver& m_observer;
    llvm::StringRef m_pipeline;
    llvm::StringMap<PluginPass> m_pluginPasses;
    bool m_hasPlugins;
    llvm::PassInstrumentationCallbacks m_callbacks;
    llvm::OptNoneInstrumentation m_optNone{/*DebugLogging=*/false};
    llvm::SmallVector<PassRun, 2> m_running;
    std::size_t m_ended = 0;
};

} // namespace

llvm::Expected<std::string> optimise(llvm::Module& module, const PipelineJob& job, const Plugins& plugins,
                                     const PassObserver& observer) {
    const std::unique_ptr<llvm::TargetMachine> machine = machineFor(module.getTargetTriple());
    module.getContext().setDiagnosticHandler(std::make_unique<RemarkHandler>(observer.remarked));
    Instrumentation instrumentation(observer, job.pipeline, plugins);
    // Options such as -print-after and -opt-bisect-limit work through these.
    std::optional<llvm::StandardInstrumentations> standard;
    if (!job.extras.options.empty())
        standard.emplace(module.getContext(), /*DebugLogging=*/false).registerCallbacks(instrumentation.callbacks());
    llvm::PassBuilder builder(machine.get(), {}, std::nullopt, &instrumentation.callbacks());
    plugins.registerWith(builder);
    llvm::ModulePassManager passes;
    auto spelled = spellPipeline(job.pipeline, [&](llvm::StringRef candidate) {
        passes = llvm::ModulePassManager();
        return builder.parsePassPipeline(passes, candidate);
    });
    IRLOOM_TRY(spelled);
    runPasses(builder, passes, module);
    return spelled;
}

void borrowHostTarget(llvm::Module& module) {
    if (module.getTargetTriple().empty())
        module.setTargetTriple(hostTriple());
}

} // namespace irloom
