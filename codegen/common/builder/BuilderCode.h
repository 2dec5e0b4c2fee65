#pragma once

#include <llvm/ADT/ArrayRef.h>
#include <llvm/Support/Error.h>

#include <string>

namespace llvm {
class Module;
class Value;
} // namespace llvm

namespace irloom {

struct BuilderCode {
    std::string text;
    bool omitsDebugInfo = false;
    /// Of an excerpt: the line, counted from 1, after the definitions that it only uses.
    int firstOwnLine = 1;
};

/// A whole C++ program that builds the valid `module` and prints it. The module loses its debug info.
llvm::Expected<BuilderCode> builderProgram(llvm::Module& module);

/// The statements that make `parts`, after the definitions that they use. The parts are globals, or the arguments,
/// blocks and instructions of a function. The module need not be valid. Of a very large function it gives the start.
llvm::Expected<BuilderCode> builderExcerpt(llvm::ArrayRef<const llvm::Value*> parts);

} // namespace irloom
