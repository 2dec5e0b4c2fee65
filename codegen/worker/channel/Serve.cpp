#include "codegen/worker/channel/Serve.h"

#include "codegen/linux/Limits.h"

#include <llvm/Support/ErrorHandling.h>

namespace irloom {
namespace {

void reportFatalError(void* channel, const char* reason, bool) {
    static_cast<Channel*>(channel)->finish(FrameKind::FatalError, reason);
}

void reportOutOfMemory(void* channel, const char*, bool) {
    static_cast<Channel*>(channel)->finish(FrameKind::OutOfMemory, {});
}

} // namespace

// LLVM's own signal handlers are never installed, so its request for a bug report never shows.
void becomeWorker(Channel& channel) {
    host::endWithParent();
    host::lowerLimit(host::Limit::CoreDump, 0);
    llvm::install_fatal_error_handler(reportFatalError, &channel);
    llvm::install_bad_alloc_error_handler(reportOutOfMemory, &channel);
    llvm::install_out_of_memory_new_handler();
}

void applyLimits(const Limits& limits) {
    // AddressSanitizer's shadow memory alone is past any limit.
    if (!LLVM_ADDRESS_SANITIZER_BUILD)
        host::lowerLimit(host::Limit::Memory, limits.memoryBytes);
    host::lowerLimit(host::Limit::Stack, limits.stackBytes);
}

} // namespace irloom
