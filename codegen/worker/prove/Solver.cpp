#include "codegen/worker/prove/Solver.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>

namespace irloom::prove {

namespace {

constexpr std::int64_t unitsInMillisecond = 2500;
/// For building a formula and starting on it.
constexpr std::int64_t unitsOfAnyQuestion = 2500;
constexpr std::int64_t unitsOfAnEasyQuestion = 50'000;
constexpr int mostInstances = 24;

std::int64_t unitsSpentBy(const z3::solver& solver) {
    const z3::stats statistics = solver.statistics();
    for (unsigned index = 0; index < statistics.size(); ++index) {
        if (statistics.key(index) == "rlimit count")
            return statistics.is_uint(index) ? statistics.uint_value(index)
                                             : static_cast<std::int64_t>(statistics.double_value(index));
    }
    return 0;
}

Term replaced(Term formula, const std::vector<Term>& from, const std::vector<Term>& to) {
    z3::expr_vector sources(smt());
    z3::expr_vector targets(smt());
    for (const auto& [source, target] : llvm::zip_equal(from, to)) {
        sources.push_back(source);
        targets.push_back(target);
    }
    return formula.substitute(sources, targets);
}

Term zeroOf(const z3::sort& sort) {
    return sort.is_bool() ? truth(false) : number(0, sort.bv_size());
}

/// Gives every symbol of the formula but the `open` ones a meaning in the model.
void complete(const z3::model& model, const Term& formula, const std::vector<Term>& open) {
    llvm::DenseSet<unsigned> done;
    for (const Term& each : open)
        done.insert(each.decl().id());
    forEachPart(formula, [&](const Term& part) {
        const z3::func_decl symbol = part.decl();
        if (symbol.decl_kind() != Z3_OP_UNINTERPRETED || !done.insert(symbol.id()).second)
            return;
        z3::expr_vector arguments(smt());
        for (unsigned index = 0; index < symbol.arity(); ++index)
            arguments.push_back(zeroOf(symbol.domain(index)));
        model.eval(symbol(arguments), true);
    });
}

} // namespace

Solver::Solver(std::chrono::milliseconds budget)
    : m_left(budget.count() * unitsInMillisecond), m_deadline(std::chrono::steady_clock::now() + longestFor(budget)) {}

bool Solver::isSpent() const {
    return m_left <= m_floor || std::chrono::steady_clock::now() >= m_deadline;
}

Solver::Answer Solver::solve(const Term& formula) {
    if (formula.is_false())
        return {.isImpossible = true};
    // Z3's full solver takes ten times as long to start as its core needs for most questions.
    Answer answer = ask({smt(), z3::solver::simple()}, formula, unitsOfAnEasyQuestion);
    return answer.isImpossible || answer.model ? answer : ask(z3::solver(smt()), formula, INT_MAX);
}

Solver::Answer Solver::ask(z3::solver solver, const Term& formula, std::int64_t mostUnits) {
    if (isSpent())
        return {};
    const std::int64_t before = unitsSpentBy(solver);
    const auto timeLeft = std::chrono::ceil<std::chrono::milliseconds>(m_deadline - std::chrono::steady_clock::now());
    z3::params limits(smt());
    limits.set("rlimit", static_cast<unsigned>(std::min(m_left - m_floor, mostUnits)));
    limits.set("timeout", static_cast<unsigned>(std::max<std::int64_t>(timeLeft.count(), 1)));
    solver.set(limits);
    solver.add(formula);
    const z3::check_result result = solver.check();
    m_left -= std::min(m_left - m_floor, std::max<std::int64_t>(unitsSpentBy(solver) - before, 0) + unitsOfAnyQuestion);
    if (result != z3::sat)
        return {.isImpossible = result == z3::unsat};
    // A model that does not fit its formula would be a fault of the solver, and no evidence.
    z3::model model = solver.get_model();
    return holdsIn(model, formula) ? Answer{.model = model} : Answer{};
}

/// It tries some choices, and adds each that defeats the model which the others let through.
Solver::Answer Solver::solveForAll(const Term& formula, const std::vector<Term>& choices,
                                   const std::vector<Term>& witnesses, const std::vector<Term>& likely) {
    if (choices.empty())
        return solve(formula);
    std::vector<Term> instance;
    for (const Term& choice : choices)
        instance.push_back(zeroOf(choice.get_sort()));
    std::vector<std::vector<Term>> allWitnesses{witnesses};
    Term demand = truth(true);
    for (int round = 0; round < mostInstances; ++round) {
        demand = both(demand, replaced(replaced(formula, witnesses, allWitnesses.back()), choices, instance));
        Answer answer = solve(demand);
        if (!answer.model)
            return answer;
        Term escapes = truth(true);
        for (const std::vector<Term>& each : allWitnesses)
            escapes = both(escapes, no(replaced(formula, witnesses, each)));
        complete(*answer.model, escapes, choices);
        const Answer escape = solve(answer.model->eval(escapes));
        if (!escape.model)
            return escape.isImpossible ? answer : Answer();
        for (const auto& [choice, taken] : llvm::zip_equal(choices, instance)) {
            const Term value = escape.model->eval(choice, true);
            const auto isIt = [&](const Term& term) {
                return z3::eq(term.get_sort(), value.get_sort()) && z3::eq(answer.model->eval(term, true), value);
            };
            const auto general = llvm::find_if(likely, isIt);
            taken = general == likely.end() ? value : *general;
        }
        allWitnesses.emplace_back();
        for (const Term& witness : witnesses)
            allWitnesses.back().push_back(fresh(witness.get_sort()));
    }
    return {};
}

} // namespace irloom::prove
