#pragma once

#include "codegen/native/NativeCode.h"

#include <optional>

namespace llvm {
class Function;
}

namespace irloom {

struct AssemblyLine {
    std::string text;
    /// The place in its function of the IR block that this line came from.
    std::optional<unsigned> block;
    friend auto fieldsOf(AssemblyLine& self) { return std::tie(self.text, self.block); }
};

/// A function's assembly for reading: with the data that it refers to, and without the directives for linkers.
struct FunctionAssembly {
    std::vector<AssemblyLine> lines;
    std::vector<std::string> notes;
    friend auto fieldsOf(FunctionAssembly& self) { return std::tie(self.lines, self.notes); }
};

/// Spoils the module, whose other functions need not be valid. Only for the worker.
llvm::Expected<FunctionAssembly> assembleFunction(const Snapshot& snapshot, llvm::Function& function,
                                                  const NativeOptions& options);

} // namespace irloom
