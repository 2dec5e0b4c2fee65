#pragma once

#include "codegen/client/ClangOptions.h"

#include <optional>
#include <string>
#include <vector>

namespace irloom {

class WorkerPool;

struct CheckCommand {
    std::vector<std::string> files;
    bool json = false;
    /// Where to write the one file, repaired.
    std::optional<std::string> fixedFile;
    /// As in `--fix *.ll`, where the shell makes an input the output.
    bool isFixBeforeFiles = false;
    ClangOptions clang;
};

/// Returns the exit status: the worst of any file.
int execute(const CheckCommand& command, WorkerPool& pool);

} // namespace irloom
