#include "codegen/jobs/Native.h"

#include "model/core/Refusal.h"

namespace irloom {

Limits limitsForCompiling(std::size_t bytes) {
    return {.time = std::chrono::seconds(30 + (bytes >> 16))};
}

std::string notCompiled(const WorkerFailure& failure) {
    return sentence("No code could be generated: {0}.", failure.describe());
}

} // namespace irloom
