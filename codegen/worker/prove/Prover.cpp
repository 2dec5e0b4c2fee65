#include "codegen/worker/prove/Prover.h"

#include "codegen/worker/prove/Induction.h"
#include "codegen/worker/prove/Testing.h"
#include "codegen/worker/prove/Unrolling.h"
#include "codegen/worker/prove/encoding/Claims.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom::prove {

namespace {

constexpr unsigned deepestUnrolling = 256;
constexpr std::uint64_t stepsInMillisecond = 10'000;

class Decision {
public:
    explicit Decision(const Request& request)
        : m_request(request), m_pair{request.source, request.target}, m_solver(request.budget),
          m_proof{nameOf(request.source), nameOf(request.target)} {}

    Proof reach() {
        if (const std::optional<std::string> difference = differenceOfSignatures(m_pair))
            return unknown(*difference);
        m_newClaim = newClaimOf(m_pair, hasLoops() || m_pair.has(isRealCall));
        try {
            if (isRefutedByRunning(m_request.budget / 100) || isProvedAsAWhole() ||
                isRefutedByRunning(m_request.budget))
                return m_proof;
            return byUnrolling();
        } catch (const Unmodelled& failure) {
            return m_proof.bound ? bounded()
                                 : unknown(sentence("The prover does not model {0}{1}.", failure.what,
                                                    onLine(failure.place ? locate(*failure.place) : Location())));
        } catch (const z3::exception& failure) {
            return unknown(sentence("The solver gave up: {0}.", failure.msg()));
        }
    }

private:
    bool hasLoops() const { return !headersOf(m_pair.source).empty() || !headersOf(m_pair.target).empty(); }
    Location locate(const llvm::Value& value) const { return m_request.locate ? m_request.locate(value) : Location(); }
    Locator locator() const { return std::bind_front(&Decision::locate, this); }

    /// The quickest first. The last is exact.
    std::vector<Options> encodings() const {
        const bool callsDefinitions = m_pair.has([](const llvm::Instruction& each) {
            const auto* callee = isRealCall(each) ? llvm::cast<llvm::CallBase>(each).getCalledFunction() : nullptr;
            return callee && !callee->isDeclaration();
        });
        const bool isHard = m_pair.has([](const llvm::Instruction& each) {
            return each.isIntDivRem() || each.getType()->isFPOrFPVectorTy() ||
                   (each.getOpcode() == llvm::Instruction::Mul &&
                    llvm::none_of(each.operand_values(), llvm::IsaPred<llvm::Constant>));
        });
        std::vector<Options> all;
        if (callsDefinitions)
            all.push_back({.hidesArithmetic = true, .followsCalls = false});
        if (isHard)
            all.push_back({.hidesArithmetic = true});
        all.emplace_back();
        return all;
    }

    /// Whether a proof that rests on these callees stands. If not, it notes why.
    bool accept(const std::set<std::string>& callees) {
        for (const std::string& callee : callees) {
            if (!m_pair.isInOneModule() && callee != m_proof.source &&
                !(m_request.trusts && m_request.trusts(callee))) {
                m_obstacle = sentence("It would be proved if {0} were.", callee);
                return false;
            }
        }
        if (m_newClaim) {
            m_obstacle =
                sentence("Its code is right, but the prover does not model whether its new `{0}` holds.", *m_newClaim);
            return false;
        }
        m_proof.verdict = ProofVerdict::Proved;
        m_proof.bound.reset();
        m_proof.message =
            hasLoops() ? "Proved for every input and any number of iterations." : "Proved for every input.";
        return true;
    }

    bool isProvedAsAWhole() {
        std::vector<Options> tried = encodings();
        if (hasLoops()) {
            m_solver.allow(0.6);
            const auto callees = proveByInduction(m_pair, tried, m_solver);
            return callees && accept(*callees);
        }
        // The exact one comes with the search for a counterexample.
        tried.pop_back();
        return llvm::any_of(tried, [this](Options options) {
            m_solver.allow(0.25);
            Unrolling unrolling(m_pair, options);
            return unrolling.findPossibleDifference(m_solver).isImpossible && accept(unrolling.trustedCallees());
        });
    }

    bool isRefutedByRunning(std::chrono::milliseconds budget) {
        const auto example = hasLoops() || m_pair.has(isRealCall)
                                 ? findByRunning(m_pair, budget.count() * stepsInMillisecond, locator())
                                 : std::nullopt;
        return example && refute(*example);
    }

    Proof byUnrolling() {
        Unrolling mirrored(m_pair, {});
        std::optional<Unrolling> open;
        for (unsigned depth = hasLoops() ? 1 : 0; depth <= deepestUnrolling; depth = std::max(2 * depth, 1U)) {
            m_solver.allow(0.8);
            mirrored.deepenTo(depth);
            Unrolling* unrolling = &mirrored;
            Solver::Answer answer = unrolling->findPossibleDifference(m_solver);
            m_solver.allow(0.8);
            if (!answer.isImpossible && mirrored.sourceChooses()) {
                unrolling = open ? &*open : &open.emplace(m_pair, Options{.leavesChoicesOpen = true});
                unrolling->deepenTo(depth);
            }
            if (!answer.isImpossible) {
                if (const std::optional<Counterexample> example = unrolling->findCounterexample(m_solver, locator());
                    example && refute(*example))
                    return m_proof;
                const bool hasSearchedInFull = answer.model && !m_solver.isSpent();
                m_solver.allow(1);
                if (unrolling == &mirrored || !unrolling->findPossibleDifference(m_solver).isImpossible)
                    return hasSearchedInFull ? unknown(mirrored.whyUnsure(*answer.model, locator())) : spent();
            }
            if (unrolling->coversAll(m_solver))
                return accept(unrolling->trustedCallees()) ? m_proof : unknown(m_obstacle);
            // The first visit of a header begins an iteration, and the next ends it.
            if (depth > 1) {
                m_proof.bound = depth - 1;
                if (m_request.reached)
                    m_request.reached(bounded());
            }
        }
        return spent();
    }

    bool refute(const Counterexample& example) {
        std::vector<std::string> conditions;
        for (const auto& [parameter, argument] : llvm::zip_equal(m_pair.source.args(), example.arguments))
            conditions.push_back(nameOf(parameter) + " = " + argument);
        if (!example.surroundings.empty())
            conditions.push_back(example.surroundings);
        const std::string last = conditions.size() > 1 ? " and " + conditions.back() : "";
        conditions.resize(conditions.size() - (last.empty() ? 0 : 1));
        const bool areNamesakes = m_proof.source == m_proof.target;
        m_proof.message = sentence("{0}{1} {2} and {3} {4}.",
                                   conditions.empty() ? "" : "For " + llvm::join(conditions, ", ") + last + ", ",
                                   areNamesakes ? "the former " + m_proof.source : m_proof.source, example.source,
                                   areNamesakes ? "the new one" : m_proof.target, example.target);
        m_proof.message.front() = llvm::toUpper(m_proof.message.front());
        m_proof.verdict = ProofVerdict::Refuted;
        m_proof.bound.reset();
        m_proof.arguments = example.arguments;
        m_proof.canBeRun = example.surroundings.empty();
        m_proof.culprit = example.culprit;
        return true;
    }

    Proof unknown(const std::string& message) const {
        return {
            .source = m_proof.source, .target = m_proof.target, .message = m_obstacle.empty() ? message : m_obstacle};
    }

    Proof bounded() const {
        if (!m_obstacle.empty() || m_newClaim)
            return unknown(sentence("The prover does not model whether the new `{0}` holds.", m_newClaim.value_or("")));
        Proof proof = m_proof;
        proof.verdict = ProofVerdict::Bounded;
        proof.message = sentence("No difference shows within {0}, but no proof was found for more.",
                                 counted(*m_proof.bound, "iteration"));
        return proof;
    }

    Proof spent() const { return m_proof.bound ? bounded() : unknown(std::string(budgetIsSpent)); }

    const Request& m_request;
    Pair m_pair;
    Solver m_solver;
    Proof m_proof;
    std::optional<std::string> m_newClaim;
    /// Why a proof that was found does not stand.
    std::string m_obstacle;
};

} // namespace

Proof decide(const Request& request) {
    return Decision(request).reach();
}

} // namespace irloom::prove
