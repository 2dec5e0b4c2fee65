#include "codegen/jobs/OpenResult.h"
#include "codegen/jobs/RefineJob.h"
#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/channel/Source.h"
#include "codegen/worker/grade/Conduct.h"
#include "codegen/worker/grade/Inputs.h"
#include "codegen/worker/prove/Isolation.h"
#include "codegen/worker/run/Harness.h"
#include "codegen/worker/run/Pruning.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/exercise/Goal.h"
#include "model/query/FindFunction.h"
#include "model/query/Reachable.h"

namespace irloom {

namespace {

constexpr std::chrono::seconds budgetOfAGoal{10};
/// An input on which the reference takes more is passed over, and so is a large one on which the solution does.
constexpr std::uint64_t stepsOfATest = 300'000;
/// Budgets of work end the job long before this.
constexpr std::chrono::minutes longestRefining{2};

RefinementFinding unmet(std::string message, Location location = {}) {
    return {.account = {std::move(message), location}};
}

/// The first error of the module, or else the first unfinished place that the function can reach.
std::optional<Diagnostic> obstacleTo(llvm::Function& function, const Source& source) {
    const Globals reached = reachableFrom({&function});
    for (const Diagnostic& problem : problemsOf(source)) {
        if (problem.severity == Severity::Error ||
            (isUnfinished(problem) &&
             reached.contains(source.snapshot->find(source.snapshot->functionOf(problem.subject)))))
            return problem;
    }
    return std::nullopt;
}

bool callsUnknownCode(llvm::Function& function) {
    return llvm::any_of(reachableFrom({&function}), [](const llvm::GlobalValue* global) {
        return global->isDeclaration() && !global->getName().starts_with("llvm.");
    });
}

/// Also by way of a pointer that a constructor has stored.
bool usesReference(llvm::Function& function, const RefineJob& job) {
    llvm::Module& module = *function.getParent();
    std::vector<llvm::Constant*> roots = hiddenRoots(module);
    roots.push_back(&function);
    return reachableFrom(roots).contains(module.getNamedValue(bareName(job.reference)));
}

RefinementFinding test(const RefineJob& job, const std::vector<GeneratedInput>& inputs, Channel& channel) {
    RunJob solution = job.solution;
    RunJob reference = job.solution;
    if (const std::optional<Harness> harness = std::exchange(reference.harness, std::nullopt))
        reference.source = harness->exercise;
    reference.function = job.reference;
    reference.mostSteps = stepsOfATest;
    std::size_t tested = 0;
    for (const GeneratedInput& input : inputs) {
        reference.arguments = solution.arguments = input.arguments;
        const Conduct wanted = Conduct::of(reference, channel);
        if (wanted.result.outcome != Outcome::Returned || madeAChoice(wanted.result))
            continue;
        solution.mostSteps = input.isSmall ? job.solution.mostSteps : stepsOfATest;
        const Conduct own = Conduct::of(solution, channel);
        if (own.result.outcome == Outcome::Timeout && !input.isSmall)
            continue;
        const std::string call = Expectation{solution.function.value_or(""), input.arguments}.call();
        if (own.result.outcome != Outcome::Returned)
            return {false, {call + ": " + own.result.message, own.result.location}, input.arguments};
        if (const std::optional<std::string> departure = own.departureFrom(wanted))
            return {false, {sentence("{0} {1}.", call, *departure)}, input.arguments};
        ++tested;
    }
    if (tested == 0)
        return unmet("There is no proof either way, and the reference gives no result for any generated input.");
    return {true, {sentence("Not proved: this rests on {0} generated input{1}.", tested, tested == 1 ? "" : "s")}};
}

RefinementFinding judge(const RefineJob& job, llvm::Function& reference, llvm::Function& function, const Source& source,
                        Channel& channel) {
    // The reference is in another file than the one whose lines the student reads.
    const auto locate = [&](const llvm::Value& value) {
        return &value.getContext() == &function.getContext() ? source.map.locationOf(source.snapshot->idOf(&value))
                                                             : Location();
    };
    const Proof proof = prove::decideInIsolation({reference, function, budgetOfAGoal, locate});
    if (proof.verdict == ProofVerdict::Proved)
        return {true, {"Proved for every input."}};
    // The prover lets a declared function do anything, where a library or a linked file says what it does.
    const bool isRefuted = proof.verdict == ProofVerdict::Refuted;
    if (isRefuted && !callsUnknownCode(reference) && !callsUnknownCode(function))
        return {false, {proof.message, proof.culprit}, proof.canBeRun ? std::optional(proof.arguments) : std::nullopt};
    std::vector<GeneratedInput> inputs = inputsFor(reference);
    if (isRefuted && proof.canBeRun)
        inputs.insert(inputs.begin(), {proof.arguments});
    return test(job, inputs, channel);
}

llvm::Expected<RefinementFinding> findRefinement(const RefineJob& job, Channel& channel) {
    const std::optional<Harness>& harness = job.solution.harness;
    const Source source = readSource(job.solution.source);
    if (source.error)
        return unmet(source.error->message, source.error->location);
    // It is read apart from the submission, so that nothing in that can change what the reference means.
    const std::optional<Source> exercise = harness ? std::optional(readSource(harness->exercise)) : std::nullopt;
    const Source& home = exercise ? *exercise : source;
    if (home.error)
        return refuse("The exercise cannot be read: {0}", home.error->message);
    auto reference = findDefinition(home.snapshot->module(), job.reference, "compare with");
    IRLOOM_TRY(reference);
    if (const std::optional<Diagnostic> obstacle = obstacleTo(**reference, home))
        return harness ? unmet("The exercise's reference cannot be used: " + obstacle->message)
                       : unmet(obstacle->message, obstacle->location);

    const std::string name = job.solution.function.value_or("");
    if (harness) {
        auto fitted = fitIntoHarness(*source.snapshot, *harness);
        IRLOOM_TRY(fitted);
        if (const auto misfit = fitted->misfits.find(bareName(name)); misfit != fitted->misfits.end())
            return unmet(misfit->second);
    }
    auto function = findDefinition(source.snapshot->module(), name, "check");
    IRLOOM_TRY(function);
    if (nameOf(*(*function)->getFunctionType()) != nameOf(*(*reference)->getFunctionType()))
        return refuse("{0} and {1} have different types.", name, job.reference);
    if (usesReference(**function, job))
        return refuse("{0} uses {1}. A solution may not use the reference.", name, job.reference);
    if (const std::optional<Diagnostic> obstacle = obstacleTo(**function, source))
        return unmet(obstacle->message, obstacle->location);
    return judge(job, **reference, **function, source, channel);
}

} // namespace

void perform(const RefineJob& job, Channel& channel) {
    channel.setTimeLimit(longestRefining);
    llvm::Expected<RefinementFinding> finding = findRefinement(job, channel);
    channel.report(finding ? *finding : unmet(llvm::toString(finding.takeError())));
    channel.reply<RefineJob>({});
}

} // namespace irloom
