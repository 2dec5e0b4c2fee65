#pragma once

#include "codegen/client/ClangOptions.h"

#include <optional>
#include <string>
#include <vector>

namespace irloom {

class WorkerPool;

struct RunCommand {
    /// At least one.
    std::vector<std::string> files;
    std::optional<std::string> function;
    std::optional<double> timeoutSeconds;
    std::string engine = "jit";
    bool json = false;
    std::vector<std::string> arguments;
    ClangOptions clang;
    std::vector<std::string> libraries;
    std::vector<std::string> libraryFolders;
};

/// Returns the exit status: the program's own, 124 after a timeout or 125 after another failure; with JSON, 0 or 1.
int execute(const RunCommand& command, WorkerPool& pool);

} // namespace irloom
