#include "app/cli/ExportCommand.h"

#include "app/cli/InPlace.h"
#include "app/cli/Input.h"
#include "app/cli/PictureExport.h"
#include "app/cli/Report.h"
#include "codegen/client/Awaited.h"
#include "codegen/client/WorkerPool.h"
#include "codegen/common/Targets.h"
#include "codegen/jobs/ExportJob.h"
#include "model/core/Refusal.h"

namespace irloom {
namespace {

/// If there is nothing to write, the reason has been printed.
std::optional<std::string> moduleBytes(const ExportCommand& command, const std::string& source, ModuleFormat format,
                                       WorkerPool& pool) {
    const ExportJob job{source,
                        format,
                        {.target = command.target.value_or("")},
                        isSameFile(command.file, command.output) ? Purpose::Save : Purpose::Export};
    Answer<ExportJob> answer = awaitJob(pool, job, {.limits = limitsFor(job)});
    Exported exported =
        answer.reply() ? std::move(*answer.reply()) : Exported{.refusal = describeFailure(format, *answer.failure())};
    relocateToSource(command.file, source, exported.problems);
    for (const Diagnostic& problem : exported.problems)
        printProblem(command.file, problem);
    for (const std::string& note : exported.notes)
        printProblem(command.file, {.severity = Severity::Note, .message = note});
    if (!exported.bytes && !hasErrors(exported.problems))
        printError(command.file, exported.refusal.value_or("The module is unfinished, and so is not exported."));
    return std::move(exported.bytes);
}

llvm::Error checkUsage(const ExportCommand& command, std::optional<ModuleFormat> format) {
    if (!format && !command.drawsPicture())
        return refuse("The name of the output must end in .ll, .bc, .s, .o or .cpp for the module, or in .svg, .png, "
                      ".pdf, .dot or .json for a graph.");
    if (format && !command.overlays.empty())
        return refuse("--overlay is for pictures.");
    if (!command.target)
        return llvm::Error::success();
    return format && isNative(*format) ? targetNamed(*command.target).takeError()
                                       : refuse("--target is for .s and .o files.");
}

} // namespace

bool ExportCommand::drawsPicture() const {
    return pictureFormatOf(QString::fromStdString(output)).has_value();
}

int execute(const ExportCommand& command, WorkerPool& pool) {
    const std::optional<ModuleFormat> format = moduleFormatOf(command.output);
    const std::optional<PictureFormat> picture = pictureFormatOf(QString::fromStdString(command.output));
    if (llvm::Error error = checkUsage(command, format)) {
        printError(command.output, llvm::toString(std::move(error)));
        return status::usage;
    }
    ClangOptions clang = command.clang;
    if (command.target)
        clang.triple = llvm::cantFail(targetNamed(*command.target)).str();
    const auto input = readInput(command.file, clang);
    if (const auto* failure = std::get_if<InputFailure>(&input))
        return report(command.file, *failure);
    const auto& source = std::get<std::string>(input);
    if (isSameFile(command.file, command.output) && !canReplace(command.file, source, format))
        return refuseToReplace(command.output);
    const auto bytes = format ? moduleBytes(command, source, *format, pool)
                              : drawPicture(command.file, source, command.function, command.overlays, *picture, pool);
    return bytes ? writeOutput(command.output, *bytes) : status::badInput;
}

} // namespace irloom
