#pragma once

#include "codegen/client/ClangOptions.h"

#include <optional>
#include <string>
#include <vector>

namespace irloom {

class WorkerPool;

struct GradeCommand {
    std::string exercise;
    std::vector<std::string> submissions;
    bool json = false;
    bool csv = false;
    /// Where Gradescope's results go, for the one submission. Then nothing else is printed.
    std::optional<std::string> gradescope;
    ClangOptions clang;
};

/// Returns the exit status: the worst of any file.
int execute(const GradeCommand& command, WorkerPool& pool);

} // namespace irloom
