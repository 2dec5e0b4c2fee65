#pragma once

#include "codegen/native/FunctionAssembly.h"
#include "codegen/worker/Channel.h"

namespace irloom {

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

[[noreturn]] void perform(const AssemblyJob& job, Channel& channel);

} // namespace irloom
