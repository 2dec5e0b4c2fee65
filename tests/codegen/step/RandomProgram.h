#pragma once

#include <string>

namespace irloom {

/// Call it inside a property. It gives a valid module whose `@f()` loops over random arithmetic, with flags, and
/// memory.
std::string randomProgram();

} // namespace irloom
