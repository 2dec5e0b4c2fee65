#include "codegen/worker/channel/Serve.h"

#include <llvm/Support/ErrorHandling.h>

#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>

namespace irloom {
namespace {

void lowerLimit(int resource, rlim_t most) {
    rlimit limit{};
    if (getrlimit(resource, &limit) != 0)
        return;
    limit.rlim_cur = std::min(limit.rlim_cur, most);
    setrlimit(resource, &limit);
}

void reportFatalError(void* channel, const char* reason, bool) {
    static_cast<Channel*>(channel)->finish(FrameKind::FatalError, reason);
}

void reportOutOfMemory(void* channel, const char*, bool) {
    static_cast<Channel*>(channel)->finish(FrameKind::OutOfMemory, {});
}

} // namespace

// LLVM's own signal handlers are never installed, so its request for a bug report never shows.
void becomeWorker(Channel& channel) {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    lowerLimit(RLIMIT_CORE, 0);
    llvm::install_fatal_error_handler(reportFatalError, &channel);
    llvm::install_bad_alloc_error_handler(reportOutOfMemory, &channel);
    llvm::install_out_of_memory_new_handler();
}

void applyLimits(const Limits& limits) {
    // AddressSanitizer's shadow memory alone is past any limit.
    if (!LLVM_ADDRESS_SANITIZER_BUILD)
        lowerLimit(RLIMIT_DATA, limits.memoryBytes);
    lowerLimit(RLIMIT_STACK, limits.stackBytes);
}

} // namespace irloom
