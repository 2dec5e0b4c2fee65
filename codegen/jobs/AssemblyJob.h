#pragma once

#include "codegen/jobs/Native.h"
#include "model/core/Positions.h"

namespace irloom {

struct AssemblyLine {
    std::string text;
    /// Of the IR block that this line came from, if any.
    TextPosition block;
    IrOrigin origin = IrOrigin::None;
    friend auto fieldsOf(AssemblyLine& self) { return std::tie(self.text, self.block, self.origin); }
};

/// A function's assembly for reading: with the data that it refers to, and without the directives for linkers.
struct FunctionAssembly {
    std::vector<AssemblyLine> lines;
    std::vector<std::string> notes;
    friend auto fieldsOf(FunctionAssembly& self) { return std::tie(self.lines, self.notes); }
};

struct Assembled {
    FunctionAssembly assembly;
    /// Why there is no assembly.
    std::optional<std::string> refusal;
    friend auto fieldsOf(Assembled& self) { return std::tie(self.assembly, self.refusal); }
};

/// Compiles one function for reading.
struct AssemblyJob {
    static constexpr std::string_view kind = "assembly";
    using Event = NoEvent;
    using Reply = Assembled;

    std::string source;
    /// As it prints: `@main`, `@0`.
    std::string function;
    NativeOptions options;
    friend auto fieldsOf(AssemblyJob& self) { return std::tie(self.source, self.function, self.options); }
};

} // namespace irloom
