#pragma once

#include <optional>
#include <string>
#include <vector>

namespace irloom {

class WorkerPool;

struct RunCommand {
    std::string file;
    std::optional<std::string> function;
    std::optional<double> timeoutSeconds;
    std::string engine = "jit";
    bool json = false;
    std::vector<std::string> arguments;
};

/// Returns the exit status: the program's own, 124 after a timeout or 125 after another failure; with JSON, 0 or 1.
int execute(const RunCommand& command, WorkerPool& pool);

} // namespace irloom
