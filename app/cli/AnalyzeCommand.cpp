#include "app/cli/AnalyzeCommand.h"

#include "app/cli/CompiledInput.h"
#include "app/cli/Report.h"
#include "codegen/analysis/AnalyzeJob.h"
#include "codegen/analysis/ReportText.h"
#include "codegen/worker/WorkerPool.h"

namespace irloom {

int execute(const AnalyzeCommand& command, WorkerPool& pool) {
    auto input = readInput(command.file);
    if (const auto* failure = std::get_if<InputFailure>(&input)) {
        printProblem(command.file, failure->problem);
        return failure->status;
    }
    const AnalyzeJob job{std::get<std::string>(std::move(input)), command.function, {.tripCounts = true}, true};
    Answer<AnalyzeJob> answer = pool.await(job, {.limits = limitsForReading(job.source.size())});
    if (const WorkerFailure* failure = answer.failure()) {
        printError(command.file, "This input cannot be analysed: " + failure->describe() + ".");
        return status::badInput;
    }
    auto& [errors, report, deductions] = *answer.reply();
    relocateToSource(command.file, job.source, errors);
    for (const Diagnostic& error : errors)
        printProblem(command.file, error);
    if (report)
        (command.json ? writeJson : writeTables)(llvm::outs(), *report, deductions.value_or(Deductions()));
    llvm::outs().flush();
    return errors.empty() ? status::fine : status::badInput;
}

} // namespace irloom
