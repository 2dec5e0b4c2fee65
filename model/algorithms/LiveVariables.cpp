#include "model/algorithms/Basics.h"
#include "model/algorithms/DataflowSolver.h"
#include "model/analysis/Liveness.h"

namespace irloom::algorithms {

namespace {

/// The facts are the values that can be live between blocks, and then the contents of the variables.
llvm::Error findLiveVariables(Recorder& trace, const Settings& settings) {
    DataflowProblem problem{.direction = DataflowProblem::Direction::Backwards, .genName = "use", .killName = "def"};
    llvm::DenseMap<const llvm::Value*, unsigned> valueFacts;
    llvm::DenseMap<const llvm::Value*, unsigned> variableFacts;
    std::vector<std::string> values;
    std::vector<std::string> variables;
    for (const llvm::Value* value : valuesAcrossBlocks(trace.function())) {
        valueFacts[value] = static_cast<unsigned>(values.size());
        values.push_back(trace.name(value));
    }
    problem.facts = values;
    for (const llvm::AllocaInst* variable : variablesOf(trace.function())) {
        if (valueFacts.contains(variable))
            problem.facts[valueFacts[variable]].clear();
        variableFacts[variable] = static_cast<unsigned>(problem.facts.size());
        variables.push_back(trace.name(variable));
        problem.facts.push_back("*" + variables.back());
    }
    problem.introduction =
        variables.empty()
            ? "A value is live where some path leads on to a use of it; at first nothing is taken to be."
            : sentence("What may yet be read is live, and at first nothing is; *{0} stands for the contents of {0}.",
                       variables.front());

    problem.gen = problem.kill = problem.given = problem.emptySets(trace.graph().size());
    for (BlockIndex block = 0; block < trace.graph().size(); ++block) {
        const auto use = [&](const auto& facts, const llvm::Value* value) {
            if (facts.contains(value) && !problem.kill[block][facts.at(value)])
                problem.gen[block].set(facts.at(value));
        };
        const auto define = [&](const auto& facts, const llvm::Value* value) {
            if (facts.contains(value))
                problem.kill[block].set(facts.at(value));
        };
        for (const llvm::Instruction& instruction : *trace.block(block)) {
            if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
                for (const auto [value, from] : llvm::zip(phi->incoming_values(), phi->blocks()))
                    if (valueFacts.contains(value))
                        problem.given[trace.graph().indexOf(from)].set(valueFacts[value]);
            } else {
                for (const llvm::Value* operand : instruction.operand_values())
                    use(valueFacts, operand);
            }
            if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
                use(variableFacts, load->getPointerOperand());
            else if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction))
                define(variableFacts, store->getPointerOperand());
            define(valueFacts, &instruction);
        }
    }

    trace.result = [sets = solve(trace, problem, settings.order), values, variables] {
        const auto first = static_cast<unsigned>(values.size());
        return llvm::json::Object{{"live_in", jsonOf(sets.in, values)},
                                  {"live_out", jsonOf(sets.out, values)},
                                  {"variables_in", jsonOf(sets.in, variables, first)},
                                  {"variables_out", jsonOf(sets.out, variables, first)},
                                  {"visits", sets.visits}};
    };
    return llvm::Error::success();
}

} // namespace

const Algorithm liveVariables{"liveness",
                              "Liveness",
                              Algorithm::Family::Dataflow,
                              {{"in(b) = out(b) = ∅; work = all blocks"},
                               {"repeat: take the next b from work"},
                               {"  out(b) = ∪ in(s) of successors, + phi uses", "What is out({0}) now?"},
                               {"  in(b) = use(b) ∪ (out(b) − def(b))", "What is in({0}) now?"},
                               {"  if it changed, add b's predecessors to work", "What is in({0}) now?"},
                               {"until work is empty"}},
                              findLiveVariables};

} // namespace irloom::algorithms
