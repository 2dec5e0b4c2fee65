#include <memory>
#include <new>
#include <typeinfo>

namespace irloom {
namespace {

template <class Allocate>
void* nullIfThrown(const Allocate& allocate) noexcept {
    try {
        return allocate();
    } catch (...) {
        return nullptr;
    }
}

} // namespace
} // namespace irloom

const std::nothrow_t std::nothrow{};

bool std::_Sp_make_shared_tag::_S_eq(const type_info& type) noexcept {
    return type == typeid(_Sp_make_shared_tag);
}

void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    return irloom::nullIfThrown([=] { return operator new(size); });
}

void* operator new[](std::size_t size, const std::nothrow_t&) noexcept {
    return irloom::nullIfThrown([=] { return operator new[](size); });
}

void* operator new(std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {
    return irloom::nullIfThrown([=] { return operator new(size, alignment); });
}

void* operator new[](std::size_t size, std::align_val_t alignment, const std::nothrow_t&) noexcept {
    return irloom::nullIfThrown([=] { return operator new[](size, alignment); });
}

void operator delete(void* block, const std::nothrow_t&) noexcept {
    operator delete(block);
}

void operator delete[](void* block, const std::nothrow_t&) noexcept {
    operator delete[](block);
}

void operator delete(void* block, std::align_val_t alignment, const std::nothrow_t&) noexcept {
    operator delete(block, alignment);
}

void operator delete[](void* block, std::align_val_t alignment, const std::nothrow_t&) noexcept {
    operator delete[](block, alignment);
}
