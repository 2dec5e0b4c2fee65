#pragma once

#include "codegen/client/ClangOptions.h"

#include <string>

namespace irloom {

class WorkerPool;

struct AnalyzeCommand {
    std::string file;
    std::string function;
    bool json = false;
    ClangOptions clang;
};

/// Returns the exit status.
int execute(const AnalyzeCommand& command, WorkerPool& pool);

} // namespace irloom
