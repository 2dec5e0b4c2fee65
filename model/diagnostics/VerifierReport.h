#pragma once

#include "model/core/Snapshot.h"

namespace irloom {

/// One complaint of LLVM's verifier.
struct Finding {
    std::string message;
    /// The instructions, blocks and globals that it names, in its order.
    std::vector<llvm::Value*> culprits;
    bool isAboutDebugInfo = false;
};

/// Runs LLVM's verifier and ties its text to the module. The module is the same afterwards.
std::vector<Finding> runVerifier(llvm::Module& module);
std::vector<Finding> runVerifier(llvm::Function& function);

/// The verifier's first line, if the module is invalid. Faults of the debug info alone do not make it so.
std::optional<std::string> whyInvalid(const llvm::Module& module);
std::optional<std::string> whyInvalid(const llvm::Function& function);

} // namespace irloom
