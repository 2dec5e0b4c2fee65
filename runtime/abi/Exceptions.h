#pragma once

namespace std {

class type_info;

} // namespace std

// Each of these takes or gives the address of a thrown object.
namespace irloom {

/// That of the innermost handler under way, or null.
void* currentException() noexcept;
const std::type_info& typeOfException(void* object) noexcept;
void retainException(void* object) noexcept;
/// The last release destroys it, which may throw.
void releaseException(void* object);
[[noreturn]] void throwException(void* object);

} // namespace irloom
