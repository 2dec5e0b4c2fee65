#pragma once

#include "codegen/client/ClangOptions.h"

#include <optional>
#include <string>
#include <vector>

namespace irloom {

class WorkerPool;

struct PassesCommand {
    std::string file;
    std::optional<std::string> pipeline;
    bool generatesCode = false;
    std::optional<std::string> target;
    std::optional<std::string> output;
    std::vector<std::string> plugins;
    std::vector<std::string> options;
    bool borrowsHostTarget = false;
    bool proves = false;
    bool json = false;
    ClangOptions clang;
};

/// Returns the exit status. Unless that is 0, the output file is as it was.
int execute(const PassesCommand& command, WorkerPool& pool);

} // namespace irloom
