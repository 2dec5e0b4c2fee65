#pragma once

#include "codegen/jobs/Native.h"

#include <llvm/IR/ValueHandle.h>

#include <string>
#include <vector>

namespace llvm {
class AsmPrinter;
class DebugLoc;
class Function;
class MachineInstr;
class Module;
} // namespace llvm

namespace irloom {

/// Follows IR instructions through the code generator, as the lines of debug locations. No function gets a subprogram,
/// so LLVM carries the locations along and emits no debug info for them.
class Tracer {
public:
    /// Takes the module's own debug info off, and numbers its instructions.
    explicit Tracer(llvm::Module& module);

    /// Gives those that are left their locations. No inliner or cloner should run after this.
    void locate();
    /// Has the printer mark, in comments, where each function and the code of each instruction begin and end.
    void follow(llvm::AsmPrinter& printer);
    /// In the order of their marks.
    const std::vector<const llvm::Function*>& printed() const { return m_printed; }

private:
    llvm::Module& m_module;
    std::vector<std::pair<llvm::WeakVH, unsigned>> m_numbers;
    std::vector<const llvm::Function*> m_printed;
};

IrOrigin originOf(const llvm::DebugLoc& location);
/// A bundle has an origin only if all of its instructions agree.
IrOrigin originOf(const llvm::MachineInstr& instruction);

/// If the line of assembly is a mark, the origin of the lines that follow it.
std::optional<IrOrigin> originMarkedBy(llvm::StringRef line);
/// The body of each function, in order.
std::vector<llvm::StringRef> markedFunctions(llvm::StringRef assembly);
std::string withoutMarks(llvm::StringRef assembly);

} // namespace irloom
