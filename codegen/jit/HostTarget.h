#pragma once

#include <string>

namespace llvm {
class Module;
class TargetMachine;
class Triple;
} // namespace llvm

namespace irloom {

/// Whether the module names the same architecture and system.
bool isForPlatform(const llvm::Module& module, const llvm::Triple& platform);

/// Makes a valid module fit to be compiled by `machine`, whatever it was written for.
void adaptToTarget(llvm::Module& module, llvm::TargetMachine& machine);

/// Makes a valid module fit to be compiled by `host` and linked into this process, whatever it was written for.
void adaptToHost(llvm::Module& module, llvm::TargetMachine& host);

/// What to tell the user of a module for another platform. Empty for any other.
std::string platformNote(const llvm::Module& module);

} // namespace irloom
