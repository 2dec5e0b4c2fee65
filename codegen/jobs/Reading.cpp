#include "codegen/jobs/Reading.h"

#include "model/core/Refusal.h"

namespace irloom {

Limits limitsForReading(std::size_t bytes) {
    Limits limits;
    limits.time += std::chrono::seconds(bytes >> 20);
    return limits;
}

Diagnostic unreadable(const WorkerFailure& failure) {
    return {.code = Code::Unreadable,
            .message = sentence("This input cannot be read: {0}.", failure.describe()),
            .llvmMessage = failure.cause == WorkerFailure::Cause::FatalError ? failure.detail : ""};
}

} // namespace irloom
