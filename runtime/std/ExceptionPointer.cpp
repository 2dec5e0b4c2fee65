#include "runtime/abi/Exceptions.h"

#include <exception>

namespace std {

exception_ptr::exception_ptr(void* object) noexcept : _M_exception_object(object) {
    _M_addref();
}

void exception_ptr::_M_addref() noexcept {
    if (_M_exception_object)
        irloom::retainException(_M_exception_object);
}

void exception_ptr::_M_release() noexcept {
    if (_M_exception_object)
        irloom::releaseException(_M_exception_object);
    _M_exception_object = nullptr;
}

const type_info* exception_ptr::__cxa_exception_type() const noexcept {
    return &irloom::typeOfException(_M_exception_object);
}

exception_ptr current_exception() noexcept {
    return exception_ptr(irloom::currentException());
}

void rethrow_exception(exception_ptr pointer) { // NOLINT(performance-unnecessary-value-param): the standard's signature
    irloom::throwException(pointer._M_exception_object);
}

nested_exception::~nested_exception() noexcept = default;

} // namespace std
