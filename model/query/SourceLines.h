#pragma once

#include "model/core/Snapshot.h"

namespace irloom {

/// A file as debug info names it.
struct SourceFile {
    std::string folder;
    std::string name;
    /// Whether a text is the one that was compiled. It is taken to be if the debug info has no checksum.
    std::function<bool(llvm::StringRef)> isCompiledFrom;
    /// If the debug info holds it.
    std::optional<std::string> text;
};

/// The file that a function was written in, if its debug info says so.
std::optional<SourceFile> sourceFileOf(const llvm::Function& function);

/// These read a module's debug info. `file` is a `SourceFile::name`, or empty for the file that was compiled.

/// The line that an instruction, a block or a function came from, or 0.
unsigned sourceLineOf(const llvm::Value& value, llvm::StringRef file = {});

/// The instructions of one function that came from the line, `preferred` if that has any; or else the function that
/// starts there.
std::vector<ValueId> valuesFromLine(const Snapshot& snapshot, unsigned line, FunctionId preferred,
                                    llvm::StringRef file = {});

} // namespace irloom
