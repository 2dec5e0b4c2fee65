#pragma once

#include <string>

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace irloom {

/// Makes a valid module fit to be compiled by `machine`, whatever it was written for.
void adaptToTarget(llvm::Module& module, llvm::TargetMachine& machine);

/// Makes a valid module fit to be compiled by `host` and linked into this process.
void adaptToHost(llvm::Module& module, llvm::TargetMachine& host);

} // namespace irloom
