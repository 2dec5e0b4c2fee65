#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

namespace irloom {

enum class FormatKind : std::uint8_t { None, Print, Scan };

/// The run of arguments that a function reads up to a zero byte. A format is the last of them.
struct StringUse {
    unsigned first = 0;
    unsigned count = 0;
    FormatKind format = FormatKind::None;

    unsigned end() const { return first + count; }
};

/// A function that a run can call without a definition in the module. Types are as IR writes them.
struct LibraryFunction {
    std::string_view name;
    std::string_view help;
    std::string_view result;
    std::vector<std::string_view> parameters;
    StringUse strings;

    bool isVariadic() const { return strings.format != FormatKind::None; }
};

/// Those that small programs declare most often, and those that take a format.
std::span<const LibraryFunction> libraryFunctions();

/// `scanf` for `__isoc99_scanf`, `memcpy` for `__memcpy_chk`, and `getc` for `getc_unlocked`.
llvm::StringRef standardLibraryName(llvm::StringRef symbol);

/// By that very name. Null if it is not listed.
const LibraryFunction* findLibraryFunction(llvm::StringRef name);

} // namespace irloom
