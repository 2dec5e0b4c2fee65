#pragma once

namespace llvm {
class Module;
class TargetMachine;
} // namespace llvm

namespace irloom {

/// Makes a valid module fit to be compiled by `host` and linked into this process, whatever it was written for.
void adaptToHost(llvm::Module& module, llvm::TargetMachine& host);

} // namespace irloom
