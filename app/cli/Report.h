#pragma once

#include "model/diagnostics/Diagnostic.h"

#include <llvm/Support/JSON.h>

#include <variant>

namespace irloom {

/// The exit statuses of every subcommand but `run`.
namespace status {
inline constexpr int fine = 0;
/// The input has errors, is not IR, or passes a limit.
inline constexpr int badInput = 1;
/// Also for a file that cannot be opened or written.
inline constexpr int usage = 2;
} // namespace status

struct InputFailure {
    Diagnostic problem;
    int status = status::usage;
};

/// The bytes of a file, or of standard input for `-`. For C and C++, the IR that clang makes of them.
std::variant<std::string, InputFailure> readInput(const std::string& file);

/// Prints `file:line:column: error: message` on standard error.
void printProblem(const std::string& file, const Diagnostic& problem);
void printError(const std::string& file, const std::string& message, Location location = {});

/// Any bytes as a JSON string. What is not UTF-8 becomes the replacement character.
llvm::json::Value jsonText(llvm::StringRef bytes);
/// Null for 0, which is no place.
llvm::json::Value jsonPosition(unsigned lineOrColumn);
void writeProblems(llvm::json::OStream& json, std::span<const Diagnostic> problems);

/// Prints one object on one line of standard output.
void printJsonLine(llvm::function_ref<void(llvm::json::OStream&)> writeAttributes);

} // namespace irloom
