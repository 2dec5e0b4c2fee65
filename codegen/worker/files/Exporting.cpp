#include "codegen/common/builder/BuilderCode.h"
#include "codegen/jobs/ExportJob.h"
#include "codegen/worker/channel/Perform.h"
#include "codegen/worker/channel/Source.h"
#include "codegen/worker/native/NativeCode.h"
#include "model/core/Refusal.h"
#include "model/text/Directives.h"

namespace irloom {
namespace {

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
    const std::string& text = source.snapshot->text().whole();
    return job.purpose == Purpose::Save ? text : withoutDirectives(text);
}

llvm::Error write(const Source& source, const ExportJob& job, Exported& exported) {
    if (isNative(job.format))
        return writeNative(*source.snapshot, job, exported);
    llvm::Module& module = moduleAsStated(source);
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

} // namespace irloom
