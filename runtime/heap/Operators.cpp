// `new` and `delete` for a program that replaces some of their forms, or `malloc`. The rest must then lead to those, or
// to `malloc` and `free`. Any other program has the stepper's own, which tell the forms apart.

#include "runtime/Primitives.h"

namespace std {

enum class align_val_t : unsigned long {};

} // namespace std

extern "C" void* aligned_alloc(unsigned long alignment, unsigned long size);

namespace irloom {
namespace {

void* orGiveUp(void* block) {
    if (!block)
        __irloom_unsupported("running out of memory in a program with an allocator of its own");
    return block;
}

} // namespace
} // namespace irloom

// Each is weak, so that the others call it by name and find the program's.

[[gnu::weak]] void* operator new(unsigned long size) {
    return irloom::orGiveUp(__builtin_malloc(size == 0 ? 1 : size));
}

[[gnu::weak]] void* operator new(unsigned long size, std::align_val_t alignment) {
    const auto unit = static_cast<unsigned long>(alignment);
    return irloom::orGiveUp(aligned_alloc(unit, size == 0 ? unit : (size + unit - 1) / unit * unit));
}

[[gnu::weak]] void* operator new[](unsigned long size) {
    return operator new(size);
}

[[gnu::weak]] void* operator new[](unsigned long size, std::align_val_t alignment) {
    return operator new(size, alignment);
}

[[gnu::weak]] void operator delete(void* block) noexcept {
    __builtin_free(block);
}

[[gnu::weak]] void operator delete(void* block, std::align_val_t) noexcept {
    __builtin_free(block);
}

[[gnu::weak]] void operator delete(void* block, unsigned long) noexcept {
    operator delete(block);
}

[[gnu::weak]] void operator delete(void* block, unsigned long, std::align_val_t alignment) noexcept {
    operator delete(block, alignment);
}

[[gnu::weak]] void operator delete[](void* block) noexcept {
    operator delete(block);
}

[[gnu::weak]] void operator delete[](void* block, std::align_val_t alignment) noexcept {
    operator delete(block, alignment);
}

[[gnu::weak]] void operator delete[](void* block, unsigned long) noexcept {
    operator delete[](block);
}

[[gnu::weak]] void operator delete[](void* block, unsigned long, std::align_val_t alignment) noexcept {
    operator delete[](block, alignment);
}
