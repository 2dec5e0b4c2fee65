#pragma once

#include "codegen/client/ClangOptions.h"

#include <string>
#include <vector>

namespace irloom {

class WorkerPool;

struct TestCommand {
    std::vector<std::string> programs;
    /// Empty if each test lies beside its program.
    std::string testsFolder;
    std::vector<std::string> linked;
    bool json = false;
    bool csv = false;
    ClangOptions clang;
};

/// Returns the exit status.
int execute(const TestCommand& command, WorkerPool& pool);

} // namespace irloom
