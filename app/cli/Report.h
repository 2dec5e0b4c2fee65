#pragma once

#include "app/cli/Input.h"
#include "codegen/client/FilePlaces.h"

#include <llvm/Support/JSON.h>

namespace irloom {

/// Prints `file:line:column: error: message` on standard error.
void printProblem(const std::string& file, const Diagnostic& problem);
void printError(const std::string& file, const std::string& message, Location location = {});
/// Prints the problem, and returns the exit status.
int report(const std::string& file, const InputFailure& failure);

/// Writes the file, or standard output for `-`, or prints why it cannot. Returns the exit status.
int writeOutput(const std::string& file, const std::string& bytes);

/// Any bytes as a JSON string. What is not UTF-8 becomes the replacement character.
llvm::json::Value jsonText(llvm::StringRef bytes);
/// Null for 0, which is no place.
llvm::json::Value jsonPosition(unsigned lineOrColumn);
/// A whole number has no decimals.
void writePoints(llvm::json::OStream& json, llvm::StringRef key, double points);
/// With `find`, each place is what that makes of it, and names its file.
void writeProblems(llvm::json::OStream& json, std::span<const Diagnostic> problems, llvm::StringRef key = "diagnostics",
                   llvm::function_ref<FilePlace(Location)> find = nullptr);

/// Prints one object on one line of standard output.
void printJsonLine(llvm::function_ref<void(llvm::json::OStream&)> writeAttributes);

} // namespace irloom
