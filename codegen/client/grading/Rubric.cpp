#include "codegen/client/grading/Rubric.h"

#include "codegen/client/PinnedCall.h"
#include "codegen/client/grading/Tester.h"

namespace irloom {

std::optional<GradedCall> callBehind(const Check& check, const Grade& grade, const Rubric& rubric) {
    const Expectation* call = check.counterexample ? &*check.counterexample : check.goal.as<Expectation>();
    if (!call || check.state == Check::State::Skipped)
        return std::nullopt;
    if (rubric.testsFolder)
        return GradedCall{testJob({}), grade.input};
    GradedCall graded{jobFor(*call, {}), call->reads};
    graded.job.harness = rubric.harness;
    return graded;
}

std::vector<Check> uncheckedFor(const std::string& reason, const Rubric& rubric) {
    std::vector<Check> checks = unreadableChecks(rubric.goals, {reason});
    // Only the first goal is about the file itself.
    for (Check& check : llvm::drop_begin(checks))
        check = {check.goal, Check::State::Skipped, checks.back().shortfall};
    return checks;
}

} // namespace irloom
