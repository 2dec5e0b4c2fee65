#include "model/algorithms/Basics.h"
#include "model/algorithms/DataflowSolver.h"

#include <map>

namespace irloom::algorithms {

namespace {

/// A value, or the present contents of a variable.
struct Term {
    const llvm::Value* value;
    bool isContents;
    friend auto operator<=>(const Term&, const Term&) = default;
};

/// What an instruction does to the facts: it computes one, or gives a term another value.
using Effect = std::variant<unsigned, Term>;

/// Finds the arithmetic and the comparisons of a function.
class Expressions {
public:
    explicit Expressions(Recorder& trace)
        : m_trace(trace), m_variables(llvm::from_range, variablesOf(trace.function())) {}

    std::vector<Effect> effectsOf(const llvm::BasicBlock& block) {
        std::vector<Effect> effects;
        m_lastStores.clear();
        for (const llvm::Instruction& instruction : block) {
            if (llvm::isa<llvm::BinaryOperator, llvm::CmpInst>(instruction) &&
                !llvm::all_of(instruction.operand_values(), llvm::IsaPred<llvm::Constant>))
                effects.emplace_back(factOf(instruction));
            effects.emplace_back(Term{&instruction, false});
            if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
                m_lastStores[store->getPointerOperand()] = store;
                effects.emplace_back(Term{store->getPointerOperand(), true});
            }
        }
        return effects;
    }

    std::vector<std::string> names;
    std::map<Term, std::vector<unsigned>> mentions;

private:
    /// A load stands for its variable until that is stored to.
    Term termOf(const llvm::Instruction& user, unsigned operand) const {
        const auto* load = llvm::dyn_cast<llvm::LoadInst>(user.getOperand(operand));
        if (load && load->getParent() == user.getParent() && m_variables.contains(load->getPointerOperand())) {
            const llvm::Instruction* store = m_lastStores.lookup(load->getPointerOperand());
            if (!store || store->comesBefore(load))
                return {load->getPointerOperand(), true};
        }
        return {user.getOperand(operand), false};
    }

    unsigned factOf(const llvm::Instruction& instruction) {
        std::string operation = instruction.getOpcodeName();
        if (const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(&instruction))
            operation += " " + llvm::CmpInst::getPredicateName(comparison->getPredicate()).str();
        const Term left = termOf(instruction, 0);
        const Term right = termOf(instruction, 1);
        if (const auto swapped = m_facts.find({operation, right, left});
            swapped != m_facts.end() && instruction.isCommutative())
            return swapped->second;
        const auto [known, isNew] = m_facts.try_emplace({operation, left, right}, names.size());
        if (isNew) {
            const auto name = [&](Term term) { return (term.isContents ? "*" : "") + m_trace.name(term.value); };
            names.push_back(sentence("{0}({1} {2})", operation, name(left), name(right)));
            mentions[left].push_back(known->second);
            mentions[right].push_back(known->second);
        }
        return known->second;
    }

    Recorder& m_trace;
    llvm::DenseSet<const llvm::Value*> m_variables;
    llvm::DenseMap<const llvm::Value*, const llvm::Instruction*> m_lastStores;
    std::map<std::tuple<std::string, Term, Term>, unsigned> m_facts;
};

llvm::Error findAvailableExpressions(Recorder& trace, const Settings& settings) {
    Expressions expressions(trace);
    std::vector<std::vector<Effect>> effects;
    for (const llvm::BasicBlock& block : trace.function())
        effects.push_back(expressions.effectsOf(block));

    DataflowProblem problem{.meet = DataflowProblem::Meet::Intersection,
                            .introduction = "An expression is available where every path has computed it since its "
                                            "operands last changed; at first all are taken to be.",
                            .facts = expressions.names};
    problem.gen = problem.kill = problem.emptySets(effects.size());
    for (BlockIndex block = 0; block < effects.size(); ++block) {
        for (const Effect& effect : effects[block]) {
            if (const auto* computed = std::get_if<unsigned>(&effect)) {
                problem.gen[block].set(*computed);
                problem.kill[block].reset(*computed);
                continue;
            }
            for (const unsigned fact : expressions.mentions[std::get<Term>(effect)]) {
                problem.gen[block].reset(fact);
                problem.kill[block].set(fact);
            }
        }
    }
    solveForResult(trace, problem, settings.order);
    return llvm::Error::success();
}

} // namespace

const Algorithm availableExpressions{"available-expressions",
                                     "Available expressions",
                                     Algorithm::Family::Dataflow,
                                     {{"in(b) = out(b) = all; work = all blocks"},
                                      {"repeat: take the next b from work"},
                                      {"  in(b) = ∩ out(p), for predecessors p", "What is in({0}) now?"},
                                      {"  out(b) = gen(b) ∪ (in(b) − kill(b))", "What is out({0}) now?"},
                                      {"  if it changed, add b's successors to work", "What is out({0}) now?"},
                                      {"until work is empty"}},
                                     findAvailableExpressions};

} // namespace irloom::algorithms
