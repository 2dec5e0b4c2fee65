#pragma once

#include "app/cli/Status.h"
#include "codegen/client/ClangOptions.h"
#include "model/diagnostics/Diagnostic.h"

#include <variant>

namespace irloom {

struct InputFailure {
    Diagnostic problem;
    int status = status::usage;
};

/// The bytes of a file, or of standard input for `-`. For C and C++, the IR that clang makes of them.
std::variant<std::string, InputFailure> readInput(const std::string& file, const ClangOptions& options);

/// If `file` is C or C++, turns the places of problems in its `ir` into lines of the file as the user wrote it.
void relocateToSource(const std::string& file, const std::string& ir, std::span<Diagnostic> problems);

} // namespace irloom
