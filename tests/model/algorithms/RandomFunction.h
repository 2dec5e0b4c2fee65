#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace irloom {

/// A module whose `i32 @f(i32)` keeps its variables on the stack, and always ends. Its graph may be irreducible, and
/// have unreachable blocks, invokes, critical edges and switches with repeated edges.
std::string randomFunction(unsigned seed);
/// The same after LLVM's own promotion to SSA form.
std::string randomSsaFunction(unsigned seed);
/// What LLVM's interpreter makes of `@f` for a few arguments.
std::vector<std::uint64_t> resultsOf(const std::string& text);

inline constexpr unsigned randomFunctionCount = 120;

} // namespace irloom
