#include "app/cli/ExportCommand.h"

#include "app/cli/CompiledInput.h"
#include "app/cli/PictureExport.h"
#include "app/cli/Report.h"
#include "codegen/files/ExportJob.h"
#include "codegen/worker/WorkerPool.h"
#include "model/core/Refusal.h"
#include "model/text/TextFile.h"

namespace irloom {
namespace {

Exported convert(const ExportJob& job, WorkerPool& pool) {
    Answer<ExportJob> answer = pool.await(job, {.limits = limitsForReading(job.source.size())});
    if (const WorkerFailure* failure = answer.failure())
        return {.problems = {unreadable(*failure)}};
    return std::move(*answer.reply());
}

/// If there is nothing to write, the reason has been printed.
std::optional<std::string> moduleBytes(const ExportCommand& command, const std::string& source, ModuleFormat format,
                                       WorkerPool& pool) {
    Exported exported = convert({source, format}, pool);
    relocateToSource(command.file, source, exported.problems);
    for (const Diagnostic& problem : exported.problems)
        printProblem(command.file, problem);
    if (!exported.bytes && !hasErrors(exported.problems))
        printError(command.file, "The module is unfinished, and so is not exported.");
    return std::move(exported.bytes);
}

} // namespace

bool ExportCommand::drawsPicture() const {
    return pictureFormatOf(QString::fromStdString(output)).has_value();
}

int execute(const ExportCommand& command, WorkerPool& pool) {
    const std::optional<ModuleFormat> format = moduleFormatOf(command.output);
    const std::optional<PictureFormat> picture = pictureFormatOf(QString::fromStdString(command.output));
    if (!format && !picture) {
        printError(command.output, "The name of the output must end in .ll or .bc for the module, or in .svg, .png, "
                                   ".pdf, .dot or .json for a graph.");
        return status::usage;
    }
    const auto input = readInput(command.file);
    if (const auto* failure = std::get_if<InputFailure>(&input)) {
        printProblem(command.file, failure->problem);
        return failure->status;
    }
    const auto& source = std::get<std::string>(input);
    const auto bytes = format ? moduleBytes(command, source, *format, pool)
                              : drawPicture(command.file, source, command.function, command.overlays, *picture, pool);
    if (!bytes)
        return status::badInput;
    if (llvm::Error error = writeFile(QString::fromStdString(command.output), *bytes)) {
        printError(command.output, sentence("Cannot write the file: {0}.", llvm::toString(std::move(error))));
        return status::usage;
    }
    return status::fine;
}

} // namespace irloom
