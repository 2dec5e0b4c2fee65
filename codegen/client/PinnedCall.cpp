#include "codegen/client/PinnedCall.h"

#include "model/core/Refusal.h"
#include "model/text/Literals.h"

namespace irloom {
namespace {

constexpr std::uint64_t stepBudget = 300'000'000;
/// Only steps that are thousands of times as slow as most, such as on very wide integers, get this far.
constexpr std::chrono::minutes longestProcessorTime{2};
constexpr std::size_t longestQuote = 60;

/// From a little before `from`.
std::string excerpt(llvm::StringRef text, std::size_t from) {
    const std::size_t start = from > longestQuote / 2 ? from - (longestQuote / 2) : 0;
    return (start > 0 ? "…" : "") + quotedBytes(text.substr(start, longestQuote)) +
           (text.size() > start + longestQuote ? "…" : "");
}

} // namespace

RunJob jobFor(const Expectation& expectation, std::string source) {
    return {.source = std::move(source),
            .function = expectation.function,
            .arguments = expectation.arguments,
            .timeout = longestProcessorTime,
            .clock = Clock::Processor,
            .engine = Engine::Step,
            .mostSteps = stepBudget};
}

JobOptions optionsFor(const Expectation& expectation) {
    return {.limits = {.outputBytes = expectation.prints ? expectation.prints->size() + longestQuote + 1 : 0,
                       .clock = Clock::Processor},
            .input = expectation.reads};
}

std::optional<std::string> whyNotMet(const Expectation& expectation, const RunResult& result, llvm::StringRef printed) {
    if (result.outcome != Outcome::Returned || result.calledExit())
        return expectation.call() + ": " + result.message;
    if (!expectation.isMetBy(result.type, result.value.value_or("")))
        return expectation.call() + " = " + result.value.value_or("void") + ", expected " + expectation.result;
    if (!expectation.prints || printed == *expectation.prints)
        return std::nullopt;
    const std::size_t agreed = std::ranges::mismatch(printed, *expectation.prints).in1 - printed.begin();
    return sentence("{0} prints {1}, expected {2}", expectation.call(), excerpt(printed, agreed),
                    excerpt(*expectation.prints, agreed));
}

} // namespace irloom
