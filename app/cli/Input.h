#pragma once

#include "app/cli/Status.h"
#include "model/diagnostics/Diagnostic.h"

#include <variant>

namespace irloom {

struct InputFailure {
    Diagnostic problem;
    int status = status::usage;
};

/// The bytes of a file, or of standard input for `-`. For C and C++, the IR that clang makes of them, for this
/// machine unless a `triple` is given.
std::variant<std::string, InputFailure> readInput(const std::string& file, const std::string& triple = {});

/// If `file` is C or C++, turns places in its `ir` into lines of the file as the user wrote it: those of the
/// problems, and any other `places`.
void relocateToSource(const std::string& file, const std::string& ir, std::span<Diagnostic> problems,
                      std::vector<Location*> places = {});

} // namespace irloom
