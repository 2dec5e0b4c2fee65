#pragma once

#include "codegen/client/ClangOptions.h"

#include <string>

namespace irloom {

class WorkerPool;

struct DiffCommand {
    std::string before;
    std::string after;
    bool json = false;
    ClangOptions clang;
};

/// Returns the exit status, which is 0 only if there is no difference.
int execute(const DiffCommand& command, WorkerPool& pool);

} // namespace irloom
