#pragma once

#include <llvm/ADT/StringRef.h>

#include <vector>

namespace llvm {
class BasicBlock;
class Function;
class Instruction;
} // namespace llvm

namespace irloom {

struct PrintedInstruction {
    const llvm::Instruction* instruction = nullptr;
    /// The debug records above it, a line each, as indented.
    std::vector<llvm::StringRef> records;
    /// Indented, and of several lines for a switch, an invoke, a callbr or a landingpad.
    llvm::StringRef text;
};

struct PrintedBlock {
    const llvm::BasicBlock* block = nullptr;
    /// With its colon. Empty for an unnamed entry block.
    llvm::StringRef label;
    std::vector<PrintedInstruction> instructions;
    /// The comment beside the label.
    llvm::StringRef predecessors;
};

/// LLVM's printing of a function, cut up and with LLVM's comments apart. Printing whole functions and cutting them is
/// tens of times as fast as printing each instruction.
struct PrintedFunction {
    /// The `define` or `declare` line.
    llvm::StringRef header;
    std::vector<PrintedBlock> blocks;
    /// The `; Function Attrs:` line, if there is one.
    llvm::StringRef attributes;
};

/// Cuts `function` off the front of `printed`. The result points into that text.
PrintedFunction cutFunction(llvm::StringRef& printed, const llvm::Function& function);

/// Takes the first line off `text`.
llvm::StringRef takeLine(llvm::StringRef& text);

} // namespace irloom
