#pragma once

#include "codegen/client/ClangOptions.h"

#include <optional>
#include <string>

namespace irloom {

class WorkerPool;

struct ExplainCommand {
    std::string file;
    std::string function;
    std::string algorithm;
    std::optional<unsigned> registers;
    std::optional<std::string> order;
    std::optional<std::string> output;
    bool json = false;
    ClangOptions clang;

    bool drawsPicture() const;
};

/// Returns the exit status.
int execute(const ExplainCommand& command, WorkerPool& pool);

} // namespace irloom
