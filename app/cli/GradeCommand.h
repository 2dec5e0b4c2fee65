#pragma once

#include "codegen/client/ClangOptions.h"

#include <string>
#include <vector>

namespace irloom {

class WorkerPool;

struct GradeCommand {
    std::string exercise;
    std::vector<std::string> submissions;
    bool json = false;
    bool csv = false;
    ClangOptions clang;
};

/// Returns the exit status: the worst of any file.
int execute(const GradeCommand& command, WorkerPool& pool);

} // namespace irloom
