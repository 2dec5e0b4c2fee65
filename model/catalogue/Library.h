#pragma once

#include <span>
#include <string_view>
#include <vector>

namespace irloom {

/// A function that a run can call without a definition in the module. Types are as IR writes them.
struct LibraryFunction {
    std::string_view name;
    std::string_view help;
    std::string_view result;
    std::vector<std::string_view> parameters;
    bool isVariadic = false;
};

/// Those that small programs declare most often.
std::span<const LibraryFunction> libraryFunctions();

} // namespace irloom
