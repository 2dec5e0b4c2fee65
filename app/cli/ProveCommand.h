#pragma once

#include "codegen/client/Compilation.h"

#include <optional>
#include <string>

namespace irloom {

class WorkerPool;

struct ProveCommand {
    std::string file;
    std::optional<std::string> after;
    std::optional<std::string> function;
    double timeoutSeconds = 10;
    bool json = false;
    ClangOptions clang;
};

/// Returns the exit status: 0 if all is proved, 1 if something is refuted or invalid, and otherwise 3.
int execute(const ProveCommand& command, WorkerPool& pool);

} // namespace irloom
