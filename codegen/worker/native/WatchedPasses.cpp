#include "codegen/worker/native/WatchedPasses.h"

#include "codegen/worker/native/Tracing.h"

#include <llvm/CodeGen/AsmPrinter.h>
#include <llvm/CodeGen/MachineModuleInfo.h>
#include <llvm/InitializePasses.h>
#include <llvm/Pass.h>
#include <llvm/PassInfo.h>
#include <llvm/PassRegistry.h>

namespace irloom {

namespace {

class Onlooker : public llvm::FunctionPass {
public:
    Onlooker(const CodeWatch& watch, std::string pass) : FunctionPass(id), m_watch(watch), m_pass(std::move(pass)) {}

    llvm::StringRef getPassName() const override { return "Onlooker"; }
    void getAnalysisUsage(llvm::AnalysisUsage& usage) const override { usage.setPreservesAll(); }
    bool runOnFunction(llvm::Function& function) override {
        const auto* machine = getAnalysisIfAvailable<llvm::MachineModuleInfoWrapperPass>();
        m_watch.afterPass(m_pass, function, machine ? machine->getMMI().getMachineFunction(function) : nullptr);
        return false;
    }

private:
    static inline char id = 0;
    const CodeWatch& m_watch;
    std::string m_pass;
};

std::string argumentOf(const llvm::Pass& pass) {
    const llvm::PassInfo* info = llvm::Pass::lookupPassInfo(pass.getPassID());
    return (info ? info->getPassArgument() : pass.getPassName()).str();
}

} // namespace

WatchedPasses::WatchedPasses(const CodeWatch& watch) : m_watch(watch) {
    // A pass has a name only once it is registered.
    if (watch.afterPass)
        llvm::initializeCodeGen(*llvm::PassRegistry::getPassRegistry());
}

void WatchedPasses::add(llvm::Pass* pass) {
    if (auto* printer = dynamic_cast<llvm::AsmPrinter*>(pass); printer && m_watch.tracer)
        m_watch.tracer->follow(*printer);
    if (m_watch.afterPass && !pass->getAsImmutablePass()) {
        // Passes on loops take turns on each loop. A look between two of them would change that order.
        const bool isOnLoops = pass->getPassKind() == llvm::PT_Loop || pass->getPassKind() == llvm::PT_Region;
        if (std::exchange(m_isInLoopPasses, isOnLoops) && isOnLoops)
            m_unseen += "+" + argumentOf(*pass);
        else
            PassManager::add(new Onlooker(m_watch, std::exchange(m_unseen, argumentOf(*pass))));
    }
    PassManager::add(pass);
}

} // namespace irloom
