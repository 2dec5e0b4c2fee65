#pragma once

#include "codegen/files/Source.h"
#include "codegen/worker/Channel.h"

namespace irloom {

enum class ModuleFormat : std::uint8_t { Text, Bitcode };

struct Exported {
    /// Nothing if the module is invalid or unfinished.
    std::optional<std::string> bytes;
    std::vector<Diagnostic> problems;
    friend auto fieldsOf(Exported& self) { return std::tie(self.bytes, self.problems); }
};

/// Writes a module out for other tools: with the user's comments where the format has any, without irloom's own.
struct ExportJob {
    static constexpr std::string_view kind = "export";
    using Event = NoEvent;
    using Reply = Exported;

    /// Text or bitcode.
    std::string source;
    ModuleFormat format = ModuleFormat::Text;
    friend auto fieldsOf(ExportJob& self) { return std::tie(self.source, self.format); }
};

[[noreturn]] void perform(const ExportJob& job, Channel& channel);

/// The format that a file name's extension stands for, in either case.
std::optional<ModuleFormat> moduleFormatOf(llvm::StringRef fileName);

} // namespace irloom
