#include "runtime/abi/BasicExceptions.h"

namespace std {

exception::~exception() = default;

const char* exception::what() const noexcept {
    return "std::exception";
}

bad_alloc::~bad_alloc() = default;

const char* bad_alloc::what() const noexcept {
    return "std::bad_alloc";
}

bad_cast::~bad_cast() = default;

const char* bad_cast::what() const noexcept {
    return "std::bad_cast";
}

bad_exception::~bad_exception() = default;

const char* bad_exception::what() const noexcept {
    return "std::bad_exception";
}

bad_typeid::~bad_typeid() = default;

const char* bad_typeid::what() const noexcept {
    return "std::bad_typeid";
}

} // namespace std

namespace __cxxabiv1 {

/// The templates of libstdc++ have handlers for it. Only a cancelled thread throws it.
class __forced_unwind {
    virtual ~__forced_unwind();
};

__forced_unwind::~__forced_unwind() = default;

extern "C" [[noreturn]] void __cxa_bad_cast() {
    throw std::bad_cast();
}

extern "C" [[noreturn]] void __cxa_bad_typeid() {
    throw std::bad_typeid();
}

} // namespace __cxxabiv1
