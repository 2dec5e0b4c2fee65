#include "app/cli/AnalyzeCommand.h"

#include "app/cli/AwaitReading.h"
#include "app/cli/Input.h"
#include "app/cli/Report.h"
#include "app/cli/ReportText.h"
#include "codegen/jobs/AnalyzeJob.h"

namespace irloom {

int execute(const AnalyzeCommand& command, WorkerPool& pool) {
    auto input = readInput(command.file, command.clang);
    if (const auto* failure = std::get_if<InputFailure>(&input))
        return report(command.file, *failure);
    const AnalyzeJob job{std::get<std::string>(std::move(input)), command.function, {.tripCounts = true}, true};
    Answer<AnalyzeJob> answer = awaitReading(pool, job);
    if (const WorkerFailure* failure = answer.failure()) {
        printError(command.file, "This input cannot be analysed: " + failure->describe() + ".");
        return status::badInput;
    }
    auto& [errors, flow, deductions] = *answer.reply();
    relocateToSource(command.file, job.source, errors);
    for (const Diagnostic& error : errors)
        printProblem(command.file, error);
    if (flow)
        (command.json ? writeJson : writeTables)(llvm::outs(), *flow, deductions.value_or(Deductions()));
    llvm::outs().flush();
    return errors.empty() ? status::fine : status::badInput;
}

} // namespace irloom
