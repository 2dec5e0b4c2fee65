#include "runtime/Primitives.h"

namespace irloom {

/// The start of what guards a static local. Compiled code reads the first byte.
struct Guard {
    bool isDone;
    bool isUnderWay;
};

extern "C" {

int __cxa_guard_acquire(Guard* guard) noexcept {
    if (guard->isUnderWay)
        __irloom_abort(
            "The initialiser of a static variable comes back to that variable, which is undefined behaviour.");
    guard->isUnderWay = !guard->isDone;
    return guard->isUnderWay;
}

void __cxa_guard_release(Guard* guard) noexcept {
    *guard = {.isDone = true, .isUnderWay = false};
}

void __cxa_guard_abort(Guard* guard) noexcept {
    guard->isUnderWay = false;
}
}

} // namespace irloom
