#pragma once

namespace llvm {
class Module;
}

namespace irloom {

/// Whether a module that parses holds what only an older LLVM verified, so that its text is worth an `upgrade`.
bool mayBeOutdated(const llvm::Module& module);

} // namespace irloom
