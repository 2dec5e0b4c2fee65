#include "codegen/grade/ExamineJob.h"

#include "codegen/run/Arguments.h"
#include "model/core/Names.h"
#include "model/exercise/OpcodeUse.h"

namespace irloom {

namespace {

std::optional<Shortfall> unsoundnessOf(const Source& source) {
    const std::vector<Diagnostic> problems = problemsOf(source);
    auto first = llvm::find_if(problems, [](const Diagnostic& each) { return each.severity == Severity::Error; });
    if (first == problems.end())
        first = llvm::find_if(problems, isUnfinished);
    return first == problems.end() ? std::nullopt : std::optional(Shortfall{first->message, first->location});
}

llvm::Function* functionOf(const Expectation& call, const Source& source) {
    return source.snapshot->module().getFunction(bareName(call.function));
}

std::vector<std::optional<Shortfall>> breachesOf(const ExamineJob& job, const Source& source) {
    std::vector<const llvm::Function*> called;
    for (const Expectation& call : job.calls) {
        if (const llvm::Function* function = functionOf(call, source))
            called.push_back(function);
    }
    const OpcodeUse use(source.snapshot->module(), called);
    std::vector<std::optional<Shortfall>> breaches(job.rules.size());
    for (const auto [rule, shortfall] : llvm::zip_equal(job.rules, breaches)) {
        if (const std::optional<Breach> breach = use.breachOf(rule))
            shortfall = {breach->message,
                         breach->culprit ? source.map.locationOf(source.snapshot->idOf(breach->culprit)) : Location()};
    }
    return breaches;
}

Callee calleeOf(const Expectation& call, const Source& source) {
    llvm::Function* function = functionOf(call, source);
    if (!function)
        return {};
    return {nameOf(*function->getFunctionType()),
            takesCommandLine(*function) ? "" : llvm::toString(typedArguments(*function, call.arguments).takeError())};
}

} // namespace

ExamineJob ExamineJob::of(std::string source, llvm::ArrayRef<Goal> goals) {
    ExamineJob job{std::move(source)};
    for (const Goal& goal : goals) {
        if (const auto* rule = goal.as<OpcodeRule>())
            job.rules.push_back(*rule);
        if (const auto* call = goal.as<Expectation>())
            job.calls.push_back(*call);
    }
    return job;
}

void perform(const ExamineJob& job, Channel& channel) {
    const Source source = readSource(job.source);
    Examination found{.isReadable = !source.error, .unsoundness = unsoundnessOf(source)};
    if (found.isReadable) {
        found.breaches = breachesOf(job, source);
        for (const Expectation& call : job.calls)
            found.callees.push_back(calleeOf(call, source));
    }
    channel.reply<ExamineJob>(found);
}

} // namespace irloom
