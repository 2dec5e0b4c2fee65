#include "codegen/files/ExportJob.h"

#include "codegen/builder/BuilderCode.h"
#include "model/core/Refusal.h"
#include "model/text/Directives.h"
#include "model/text/Printer.h"

#include <llvm/ADT/StringSwitch.h>
#include <llvm/Bitcode/BitcodeWriter.h>

namespace irloom {
namespace {

std::string bitcodeOf(const llvm::Module& module) {
    std::string bytes;
    llvm::raw_string_ostream out(bytes);
    llvm::WriteBitcodeToFile(module, out);
    return bytes;
}

llvm::Error writeNative(const Snapshot& snapshot, const ExportJob& job, Exported& exported) {
    const bool isObject = job.format == ModuleFormat::Object;
    auto code = compileNative(snapshot, job.native,
                              isObject ? llvm::CodeGenFileType::ObjectFile : llvm::CodeGenFileType::AssemblyFile);
    IRLOOM_TRY(code);
    exported.bytes = std::move(code->bytes);
    exported.notes = std::move(code->notes);
    return llvm::Error::success();
}

llvm::Error writeBuilder(llvm::Module& module, Exported& exported) {
    auto code = builderProgram(module);
    IRLOOM_TRY(code);
    exported.bytes = std::move(code->text);
    if (code->omitsDebugInfo)
        exported.notes.emplace_back("Debug info is left out of the builder code.");
    return llvm::Error::success();
}

std::string textOf(const Source& source, const ExportJob& job) {
    if (source.disassembly)
        return printText(*source.snapshot).text;
    const std::string& text = source.upgrade ? source.upgrade->rewrite.text() : job.source;
    return job.purpose == Purpose::Save ? text : withoutDirectives(text);
}

llvm::Error write(const Source& source, const ExportJob& job, Exported& exported) {
    llvm::Module& module = source.snapshot->module();
    if (isNative(job.format))
        return writeNative(*source.snapshot, job, exported);
    if (!source.snapshot->annotations().statesLayout)
        module.setDataLayout("");
    if (job.format == ModuleFormat::Builder)
        return writeBuilder(module, exported);
    exported.bytes = job.format == ModuleFormat::Text ? textOf(source, job) : bitcodeOf(module);
    return llvm::Error::success();
}

} // namespace

void perform(const ExportJob& job, Channel& channel) {
    const Source source = readSource(job.source);
    Exported exported{.problems = problemsOf(source)};
    if (!hasErrors(exported.problems) && std::ranges::none_of(exported.problems, isUnfinished))
        if (llvm::Error error = write(source, job, exported))
            exported.refusal = llvm::toString(std::move(error));
    channel.reply<ExportJob>(exported);
}

bool isNative(ModuleFormat format) {
    return format == ModuleFormat::Assembly || format == ModuleFormat::Object;
}

Limits limitsFor(const ExportJob& job) {
    return isNative(job.format) ? limitsForCompiling(job.source.size()) : limitsForReading(job.source.size());
}

std::string describeFailure(ModuleFormat format, const WorkerFailure& failure) {
    return isNative(format) ? notCompiled(failure) : unreadable(failure).message;
}

std::optional<ModuleFormat> moduleFormatOf(llvm::StringRef fileName) {
    return llvm::StringSwitch<std::optional<ModuleFormat>>(fileName)
        .Case("-", ModuleFormat::Text)
        .EndsWithLower(".ll", ModuleFormat::Text)
        .EndsWithLower(".bc", ModuleFormat::Bitcode)
        .EndsWithLower(".s", ModuleFormat::Assembly)
        .EndsWithLower(".o", ModuleFormat::Object)
        .EndsWithLower(".cpp", ModuleFormat::Builder)
        .Default(std::nullopt);
}

} // namespace irloom
