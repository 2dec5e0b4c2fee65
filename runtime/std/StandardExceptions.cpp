#include <cstring>
#include <functional>
#include <memory>
#include <regex>
#include <stdexcept>
#include <utility>

namespace irloom {
namespace {

/// Copies of an exception share its message, so that copying cannot throw. The count of them lies before the text.
long& sharersOf(const char* message) {
    return reinterpret_cast<long*>(const_cast<char*>(message))[-1];
}

} // namespace
} // namespace irloom

namespace std {

__cow_string::__cow_string(const char* text, size_t length) {
    char* copy = static_cast<char*>(operator new(sizeof(long) + length + 1)) + sizeof(long);
    memcpy(copy, text, length);
    copy[length] = '\0';
    irloom::sharersOf(copy) = 1;
    _M_p = copy;
}

__cow_string::__cow_string(const string& text) : __cow_string(text.data(), text.size()) {}

__cow_string::__cow_string(const __cow_string& other) noexcept : _M_p(other._M_p) {
    ++irloom::sharersOf(_M_p);
}

__cow_string& __cow_string::operator=(const __cow_string& other) noexcept {
    __cow_string copy(other);
    swap(_M_p, copy._M_p);
    return *this;
}

__cow_string::__cow_string(__cow_string&& other) noexcept : __cow_string(as_const(other)) {}

__cow_string& __cow_string::operator=(__cow_string&& other) noexcept {
    swap(_M_p, other._M_p);
    return *this;
}

__cow_string::~__cow_string() {
    if (long& sharers = irloom::sharersOf(_M_p); --sharers == 0)
        operator delete(&sharers);
}

logic_error::logic_error(const string& message) : _M_msg(message) {}
logic_error::logic_error(const char* message) : _M_msg(message, strlen(message)) {}
logic_error::logic_error(const logic_error&) noexcept = default;
logic_error::logic_error(logic_error&&) noexcept = default;
logic_error& logic_error::operator=(const logic_error&) noexcept = default;
logic_error& logic_error::operator=(logic_error&&) noexcept = default;
logic_error::~logic_error() noexcept = default;

const char* logic_error::what() const noexcept {
    return _M_msg._M_p;
}

domain_error::domain_error(const string& message) : logic_error(message) {}
domain_error::domain_error(const char* message) : logic_error(message) {}
domain_error::~domain_error() noexcept = default;

invalid_argument::invalid_argument(const string& message) : logic_error(message) {}
invalid_argument::invalid_argument(const char* message) : logic_error(message) {}
invalid_argument::~invalid_argument() noexcept = default;

length_error::length_error(const string& message) : logic_error(message) {}
length_error::length_error(const char* message) : logic_error(message) {}
length_error::~length_error() noexcept = default;

out_of_range::out_of_range(const string& message) : logic_error(message) {}
out_of_range::out_of_range(const char* message) : logic_error(message) {}
out_of_range::~out_of_range() noexcept = default;

runtime_error::runtime_error(const string& message) : _M_msg(message) {}
runtime_error::runtime_error(const char* message) : _M_msg(message, strlen(message)) {}
runtime_error::runtime_error(const runtime_error&) noexcept = default;
runtime_error::runtime_error(runtime_error&&) noexcept = default;
runtime_error& runtime_error::operator=(const runtime_error&) noexcept = default;
runtime_error& runtime_error::operator=(runtime_error&&) noexcept = default;
runtime_error::~runtime_error() noexcept = default;

const char* runtime_error::what() const noexcept {
    return _M_msg._M_p;
}

range_error::range_error(const string& message) : runtime_error(message) {}
range_error::range_error(const char* message) : runtime_error(message) {}
range_error::~range_error() noexcept = default;

overflow_error::overflow_error(const string& message) : runtime_error(message) {}
overflow_error::overflow_error(const char* message) : runtime_error(message) {}
overflow_error::~overflow_error() noexcept = default;

underflow_error::underflow_error(const string& message) : runtime_error(message) {}
underflow_error::underflow_error(const char* message) : runtime_error(message) {}
underflow_error::~underflow_error() noexcept = default;

regex_error::~regex_error() noexcept = default;

bad_array_new_length::~bad_array_new_length() noexcept = default;

const char* bad_array_new_length::what() const noexcept {
    return "std::bad_array_new_length";
}

bad_function_call::~bad_function_call() noexcept = default;

const char* bad_function_call::what() const noexcept {
    return "bad_function_call";
}

bad_weak_ptr::~bad_weak_ptr() noexcept = default;

const char* bad_weak_ptr::what() const noexcept {
    return "bad_weak_ptr";
}

} // namespace std
