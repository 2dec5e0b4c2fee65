#pragma once

#include <string>

namespace irloom {

class WorkerPool;

struct ExportCommand {
    std::string file;
    std::string output;
};

/// Returns the exit status. Unless that is 0, the output file is as it was.
int execute(const ExportCommand& command, WorkerPool& pool);

} // namespace irloom
