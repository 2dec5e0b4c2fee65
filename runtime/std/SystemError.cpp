#include "runtime/Primitives.h"

#include <cstring>
#include <ios>
#include <system_error>

namespace irloom {
namespace {

struct GenericCategory : std::error_category {
    const char* name() const noexcept override { return "generic"; }
    std::string message(int code) const override { return std::strerror(code); }
};

struct SystemCategory : GenericCategory {
    const char* name() const noexcept override { return "system"; }

    /// POSIX names all of Linux's first codes but ENOTBLK. Of the later ones, it names some.
    std::error_condition default_error_condition(int code) const noexcept override {
        if (code < 0 || code > ELOOP)
            __irloom_unsupported("the condition of a rare system error");
        return {code, code == ENOTBLK ? *this : std::generic_category()};
    }
};

struct StreamCategory : std::error_category {
    const char* name() const noexcept override { return "iostream"; }

    std::string message(int code) const override {
        return std::io_errc(code) == std::io_errc::stream ? "iostream error" : "Unknown error";
    }
};

[[clang::no_destroy]] constinit const GenericCategory genericCategory;
[[clang::no_destroy]] constinit const SystemCategory systemCategory;
[[clang::no_destroy]] constinit const StreamCategory streamCategory;

} // namespace
} // namespace irloom

namespace std {
inline namespace _V2 {

const error_category& generic_category() noexcept {
    return irloom::genericCategory;
}

const error_category& system_category() noexcept {
    return irloom::systemCategory;
}

} // namespace _V2

const error_category& iostream_category() noexcept {
    return irloom::streamCategory;
}

error_category::~error_category() = default;

__cow_string error_category::_M_message(int code) const {
    return message(code);
}

error_condition error_category::default_error_condition(int code) const noexcept {
    return {code, *this};
}

bool error_category::equivalent(int code, const error_condition& condition) const noexcept {
    return default_error_condition(code) == condition;
}

bool error_category::equivalent(const error_code& code, int condition) const noexcept {
    return code.category() == *this && code.value() == condition;
}

error_condition error_code::default_error_condition() const noexcept {
    return category().default_error_condition(value());
}

system_error::~system_error() noexcept = default;

ios_base::failure::failure(const string& message) : failure(message, io_errc::stream) {}
ios_base::failure::failure(const string& message, const error_code& code) : system_error(code, message) {}
ios_base::failure::failure(const char* message, const error_code& code) : system_error(code, message) {}
ios_base::failure::~failure() noexcept = default;

const char* ios_base::failure::what() const noexcept {
    return system_error::what();
}

/// What streams throw has this name in a native run.
struct __ios_failure : ios_base::failure {
    using failure::failure;
};

void __throw_ios_failure(const char* message) {
    throw __ios_failure(message);
}

void __throw_ios_failure(const char* message, int code) {
    throw __ios_failure(message, code ? error_code(code, system_category()) : io_errc::stream);
}

} // namespace std
