#pragma once

#include <llvm/IR/Function.h>

#include <string>
#include <vector>

namespace irloom {

struct GeneratedInput {
    /// As `RunJob::arguments` takes them.
    std::vector<std::string> arguments;
    /// Whether its numbers are so small that any sensible solution ends soon.
    bool isSmall = false;
};

/// The same on every machine, with the small ones first. None if a parameter is of a type that cannot be written.
std::vector<GeneratedInput> inputsFor(const llvm::Function& function);

} // namespace irloom
