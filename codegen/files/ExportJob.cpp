#include "codegen/files/ExportJob.h"

#include "model/text/Printer.h"

#include <llvm/Bitcode/BitcodeWriter.h>

namespace irloom {
namespace {

std::string bytesOf(const Snapshot& snapshot, ModuleFormat format) {
    if (format == ModuleFormat::Text)
        return printText(snapshot, Purpose::Export).text;
    std::string bytes;
    llvm::raw_string_ostream out(bytes);
    llvm::WriteBitcodeToFile(snapshot.module(), out);
    return bytes;
}

} // namespace

void perform(const ExportJob& job, Channel& channel) {
    const Source source = readSource(job.source);
    Exported exported{.problems = problemsOf(source)};
    if (!hasErrors(exported.problems) && std::ranges::none_of(exported.problems, isUnfinished))
        exported.bytes = bytesOf(*source.snapshot, job.format);
    channel.reply<ExportJob>(exported);
}

std::optional<ModuleFormat> moduleFormatOf(llvm::StringRef fileName) {
    if (fileName.ends_with_insensitive(".ll"))
        return ModuleFormat::Text;
    if (fileName.ends_with_insensitive(".bc"))
        return ModuleFormat::Bitcode;
    return std::nullopt;
}

} // namespace irloom
