#include "codegen/run/PinnedCall.h"

namespace irloom {

RunJob jobFor(const Expectation& expectation, std::string source, Engine engine) {
    return {.source = std::move(source),
            .function = expectation.function,
            .arguments = expectation.arguments,
            .timeout = std::chrono::seconds(5),
            .engine = engine};
}

std::optional<std::string> whyNotMet(const Expectation& expectation, const RunResult& result) {
    if (result.outcome != Outcome::Returned || result.calledExit())
        return expectation.call() + ": " + result.message;
    if (expectation.isMetBy(result.type, result.value.value_or("")))
        return std::nullopt;
    return expectation.call() + " = " + result.value.value_or("void") + ", expected " + expectation.result;
}

} // namespace irloom
