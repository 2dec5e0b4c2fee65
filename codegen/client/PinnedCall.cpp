#include "codegen/client/PinnedCall.h"

#include "model/exercise/ArraysLeft.h"
#include "model/exercise/OutputDifference.h"

namespace irloom {
namespace {

constexpr std::uint64_t stepBudget = 300'000'000;
/// Only steps that are thousands of times as slow as most, such as on very wide integers, get this far.
constexpr std::chrono::minutes longestProcessorTime{2};
/// More than `outputDifference` quotes behind a difference, so that it never takes the cut for the end.
constexpr std::size_t spareOutput = 1024;

} // namespace

RunJob jobFor(const Expectation& expectation, std::string source) {
    return {.source = std::move(source),
            .function = expectation.function,
            .arguments = expectation.arguments,
            .timeout = longestProcessorTime,
            .clock = Clock::Processor,
            .engine = Engine::Step,
            .mostSteps = stepBudget,
            .expectedOutput = expectation.prints};
}

JobOptions optionsFor(const Expectation& expectation) {
    return {.limits = {.outputBytes = expectation.prints ? expectation.prints->size() + spareOutput : 0,
                       .clock = Clock::Processor},
            .input = expectation.reads};
}

Shortfall wrongOutput(std::string message, const RunResult& result) {
    const std::optional<RunPoint>& write = result.wrongWrite;
    return write ? Shortfall{std::move(message), write->location, write->moment} : Shortfall{std::move(message)};
}

std::optional<Shortfall> whyNotMet(const Expectation& expectation, const RunResult& result, llvm::StringRef printed) {
    if (result.outcome != Outcome::Returned || result.calledExit())
        return Shortfall{expectation.call() + ": " + result.message, result.location};
    if (!expectation.isMetBy(result.type, result.value.value_or("")))
        return Shortfall{expectation.call() + " = " + result.value.value_or("void") + ", expected " +
                         expectation.result};
    std::vector<std::string> arrays;
    llvm::append_range(arrays, llvm::map_range(result.changedArguments, std::mem_fn(&ChangedArgument::contents)));
    if (const std::optional<std::string> difference = arraysDifference(expectation, arrays))
        return Shortfall{expectation.call() + " " + *difference};
    const std::optional<std::string> difference =
        expectation.prints ? outputDifference(*expectation.prints, printed) : std::nullopt;
    return difference ? std::optional(wrongOutput(expectation.call() + ": " + *difference, result)) : std::nullopt;
}

} // namespace irloom
