#pragma once

#include "codegen/jobs/Native.h"
#include "codegen/jobs/Reading.h"
#include "model/text/Directives.h"

namespace irloom {

enum class ModuleFormat : std::uint8_t { Text, Bitcode, Assembly, Object, Builder };

struct Exported {
    /// Nothing if the module is invalid or unfinished, or is refused.
    std::optional<std::string> bytes;
    std::vector<Diagnostic> problems;
    /// Why a sound module cannot be written in this format.
    std::optional<std::string> refusal;
    /// What the user should know of the bytes.
    std::vector<std::string> notes;
    friend auto fieldsOf(Exported& self) { return std::tie(self.bytes, self.problems, self.refusal, self.notes); }
};

/// Writes a module out for other tools: with the user's comments where the format has any, without irloom's own.
struct ExportJob {
    static constexpr std::string_view kind = "export";
    using Event = NoEvent;
    using Reply = Exported;

    /// Text or bitcode.
    std::string source;
    ModuleFormat format = ModuleFormat::Text;
    /// For assembly and objects.
    NativeOptions native;
    /// A file that is written over itself keeps its directives.
    Purpose purpose = Purpose::Export;
    friend auto fieldsOf(ExportJob& self) { return std::tie(self.source, self.format, self.native, self.purpose); }
};

bool isNative(ModuleFormat format);

Limits limitsFor(const ExportJob& job);

/// What to tell the user when a worker did not survive the job.
std::string describeFailure(ModuleFormat format, const WorkerFailure& failure);

/// The format that a file name's extension stands for, in either case. Standard output, `-`, takes text.
std::optional<ModuleFormat> moduleFormatOf(llvm::StringRef fileName);

} // namespace irloom
