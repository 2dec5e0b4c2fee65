#pragma once

#include <string>
#include <vector>

namespace irloom {

class WorkerPool;

struct CheckCommand {
    std::vector<std::string> files;
    bool json = false;
};

/// Returns the exit status: the worst of any file.
int execute(const CheckCommand& command, WorkerPool& pool);

} // namespace irloom
