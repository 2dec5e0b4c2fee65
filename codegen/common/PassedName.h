#pragma once

#include <string>

namespace irloom {

/// A timeline's name for a function, which has its `@`, demangled if it is mangled.
std::string readableFunction(const std::string& name);

} // namespace irloom
