#include "codegen/worker/passes/StepProver.h"

#include "codegen/worker/prove/Isolation.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/Transforms/Utils/Cloning.h>

namespace irloom {

StepProver::StepProver(const llvm::Module& module, const Shells& shells, std::chrono::milliseconds budget,
                       std::function<void(std::chrono::milliseconds)> willTake)
    : m_module(module), m_shells(shells), m_budget(budget), m_willTake(std::move(willTake)) {
    copyModule();
}

/// CloneModule crashes on the address of a block in another function.
void StepProver::copyModule() {
    const bool takesAddresses = llvm::any_of(m_module, [](const llvm::Function& each) {
        return llvm::any_of(each, std::mem_fn(&llvm::BasicBlock::hasAddressTaken));
    });
    m_before = takesAddresses ? nullptr : llvm::CloneModule(m_module);
}

std::pair<ProofVerdict, std::string> StepProver::verdictOn(const FunctionVersion& change, bool isOnFunction) const {
    using enum ProofVerdict;
    if (!m_before)
        return {Unknown, "The prover does not model the addresses of blocks."};
    // Such a pass only adds declarations and constants, which count where they are used.
    if (change.name == globalsName)
        return isOnFunction ? std::pair(Proved, "")
                            : std::pair(Unknown, "The prover compares functions, and this step changes globals.");
    const llvm::Function* before = m_before->getFunction(bareName(change.name));
    const llvm::Function* after = m_module.getFunction(bareName(change.name));
    if (!before || !after || before->isDeclaration() || !m_shells.isLiveDefinition(*after))
        return {Unknown, sentence("The prover compares functions, and this step {0} {1}.",
                                  change.isNew ? "adds" : "removes", change.name)};
    m_willTake(prove::longestInIsolation(m_budget));
    // A callee that the step changed has a verdict of its own.
    const Proof proof =
        prove::decideInIsolation({*before, *after, m_budget, {}, [](const std::string&) { return true; }});
    if (proof.verdict == Refuted && !isOnFunction)
        return {Unknown,
                sentence("{0} has changed in a way that can only be right by what the rest of the module does.",
                         change.name)};
    return {proof.verdict, proof.message};
}

void StepProver::judge(PassStep& step, bool isOnFunction) {
    for (const FunctionVersion& change : step.changes) {
        auto [verdict, reason] = verdictOn(change, isOnFunction);
        if (!step.verdict || verdict > *step.verdict) {
            step.verdict = verdict;
            step.reason = std::move(reason);
        }
    }
    copyModule();
}

} // namespace irloom
