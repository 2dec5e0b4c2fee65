#pragma once

#include "codegen/client/ClangOptions.h"

#include <optional>
#include <string>
#include <vector>

namespace irloom {

class WorkerPool;

struct ExportCommand {
    std::string file;
    std::string output;
    std::optional<std::string> function;
    std::vector<std::string> overlays;
    std::optional<std::string> target;
    ClangOptions clang;

    /// Whether it needs a QApplication, for its fonts.
    bool drawsPicture() const;
};

/// Returns the exit status. Unless that is 0, the output file is as it was.
int execute(const ExportCommand& command, WorkerPool& pool);

} // namespace irloom
