#pragma once

#include "codegen/worker/prove/encoding/Terms.h"

#include <chrono>
#include <optional>

namespace irloom::prove {

/// Asks Z3 within a budget. That is counted in Z3's own units of work, so that a verdict does not depend on the
/// machine's load. The clock only ends work that those units miss.
class Solver {
public:
    struct Answer {
        /// With neither, the budget ran out.
        bool isImpossible = false;
        std::optional<z3::model> model;
    };

    explicit Solver(std::chrono::milliseconds budget);

    /// How long it may take at worst.
    static std::chrono::milliseconds longestFor(std::chrono::milliseconds budget) { return 2 * budget; }

    /// Until the next call, no more than this share of what is left may be spent.
    void allow(double share) { m_floor = m_left - static_cast<std::int64_t>(share * static_cast<double>(m_left)); }
    bool isSpent() const;

    Answer solve(const Term& formula);
    /// For a model in which the formula holds whatever the `choices` are. The `witnesses` may depend on them.
    /// `likely` are terms that a good choice often equals.
    Answer solveForAll(const Term& formula, const std::vector<Term>& choices, const std::vector<Term>& witnesses,
                       const std::vector<Term>& likely);

private:
    Answer ask(z3::solver solver, const Term& formula, std::int64_t mostUnits);

    std::int64_t m_left;
    std::int64_t m_floor = 0;
    std::chrono::steady_clock::time_point m_deadline;
};

inline bool holdsIn(const z3::model& model, const Term& condition) {
    return model.eval(condition, true).is_true();
}

} // namespace irloom::prove
