#include "model/algorithms/Basics.h"
#include "model/algorithms/DataflowSolver.h"

#include <llvm/IR/InstIterator.h>

namespace irloom::algorithms {

namespace {

struct Definition {
    const llvm::Instruction* instruction;
    const llvm::Value* variable;
};

std::vector<Definition> storesToVariables(llvm::Function& function) {
    const llvm::DenseSet<const llvm::Value*> variables(llvm::from_range, variablesOf(function));
    std::vector<Definition> stores;
    for (const llvm::Instruction& instruction : llvm::instructions(function))
        if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
            store && variables.contains(store->getPointerOperand()))
            stores.push_back({store, store->getPointerOperand()});
    return stores;
}

llvm::Error findReachingDefinitions(Recorder& trace, const Settings& settings) {
    DataflowProblem problem{
        .introduction =
            "Each store to a variable is a definition, which reaches as far as some path does not overwrite it."};
    std::vector<Definition> definitions = storesToVariables(trace.function());
    if (definitions.empty()) {
        problem.introduction =
            "No stack variable is stored to, so the definitions are the results, and in SSA form none kills another.";
        for (const llvm::Instruction& instruction : llvm::instructions(trace.function()))
            if (!instruction.getType()->isVoidTy())
                definitions.push_back({&instruction, &instruction});
    }

    llvm::DenseMap<const llvm::Value*, llvm::BitVector> ofVariable;
    for (const auto [fact, definition] : llvm::enumerate(definitions)) {
        problem.facts.push_back(sentence("d{0}:{1}", fact + 1, trace.name(definition.variable)));
        trace.badge(definition.instruction, sentence("d{0}", fact + 1));
        ofVariable[definition.variable].resize(static_cast<unsigned>(fact + 1));
        ofVariable[definition.variable].set(static_cast<unsigned>(fact));
    }
    problem.gen = problem.kill = problem.emptySets(trace.graph().size());
    for (const auto [fact, definition] : llvm::enumerate(definitions)) {
        const BlockIndex block = trace.graph().indexOf(definition.instruction->getParent());
        const llvm::BitVector& all = ofVariable[definition.variable];
        problem.gen[block].reset(all).set(static_cast<unsigned>(fact));
        (problem.kill[block] |= all).reset(static_cast<unsigned>(fact));
    }
    solveForResult(trace, problem, settings.order);
    return llvm::Error::success();
}

} // namespace

const Algorithm reachingDefinitions{"reaching-definitions",
                                    "Reaching definitions",
                                    Algorithm::Family::Dataflow,
                                    {{"in(b) = out(b) = ∅; work = all blocks"},
                                     {"repeat: take the next b from work"},
                                     {"  in(b) = ∪ out(p), for predecessors p", "What is in({0}) now?"},
                                     {"  out(b) = gen(b) ∪ (in(b) − kill(b))", "What is out({0}) now?"},
                                     {"  if it changed, add b's successors to work", "What is out({0}) now?"},
                                     {"until work is empty"}},
                                    findReachingDefinitions};

} // namespace irloom::algorithms
