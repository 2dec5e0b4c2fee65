#include "app/cli/ExportCommand.h"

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

int deliver(const Exported& exported, const ExportCommand& command) {
    for (const Diagnostic& problem : exported.problems)
        printProblem(command.file, problem);
    if (!exported.bytes) {
        if (!hasErrors(exported.problems))
            printError(command.file, "The module is unfinished, and so is not exported.");
        return status::badInput;
    }
    if (llvm::Error error = writeFile(QString::fromStdString(command.output), *exported.bytes)) {
        printError(command.output, sentence("Cannot write the file: {0}.", llvm::toString(std::move(error))));
        return status::usage;
    }
    return status::fine;
}

} // namespace

int execute(const ExportCommand& command, WorkerPool& pool) {
    const std::optional<ModuleFormat> format = moduleFormatOf(command.output);
    if (!format) {
        printError(command.output, "The name of the output must end in .ll or .bc, to say what to write.");
        return status::usage;
    }
    auto input = readInput(command.file);
    if (const auto* failure = std::get_if<InputFailure>(&input)) {
        printProblem(command.file, failure->problem);
        return failure->status;
    }
    return deliver(convert({std::get<std::string>(std::move(input)), *format}, pool), command);
}

} // namespace irloom
