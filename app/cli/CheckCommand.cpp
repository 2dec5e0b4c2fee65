#include "app/cli/CheckCommand.h"

#include "app/cli/CompiledInput.h"
#include "app/cli/Report.h"
#include "codegen/files/CheckJob.h"
#include "codegen/files/FixJob.h"
#include "codegen/worker/WorkerPool.h"
#include "model/text/TextFile.h"

namespace irloom {
namespace {

struct Verdict {
    std::vector<Diagnostic> problems;
    int status = status::fine;
};

Verdict check(const std::string& file, WorkerPool& pool) {
    auto input = readInput(file);
    if (const auto* failure = std::get_if<InputFailure>(&input))
        return {{failure->problem}, failure->status};
    const CheckJob job{std::get<std::string>(std::move(input))};
    Answer<CheckJob> answer = pool.await(job, {.limits = limitsForReading(job.source.size())});
    if (const WorkerFailure* failure = answer.failure())
        return {{unreadable(*failure)}, status::badInput};
    relocateToSource(file, job.source, *answer.reply());
    return {*answer.reply(), hasErrors(*answer.reply()) ? status::badInput : status::fine};
}

void printInFull(const std::string& file, const Diagnostic& problem) {
    printProblem(file, problem);
    for (const Related& related : problem.related)
        printProblem(file, {.severity = Severity::Note, .message = related.message, .location = related.location});
    for (const Repair& repair : problem.repairs)
        printProblem(file, {.severity = Severity::Note,
                            .message = (repair.isCertain ? "Repair: " : "Possible repair: ") + repair.title,
                            .location = problem.location});
}

void print(const std::string& file, std::span<const Diagnostic> problems, bool asJson) {
    if (asJson) {
        printJsonLine([&](llvm::json::OStream& json) {
            json.attribute("file", jsonText(file));
            writeProblems(json, problems);
        });
        return;
    }
    for (const Diagnostic& problem : problems)
        printInFull(file, problem);
}

/// What is left is reported for the file written, whose lines it is about.
int fix(const std::string& file, const std::string& output, bool asJson, WorkerPool& pool) {
    const auto report = [&](const std::string& about, const Verdict& verdict) {
        print(about, verdict.problems, asJson);
        return verdict.status;
    };
    auto input = readInput(file);
    if (const auto* failure = std::get_if<InputFailure>(&input))
        return report(file, {{failure->problem}, failure->status});
    const FixJob job{std::get<std::string>(std::move(input))};
    Answer<FixJob> answer = pool.await(job, {.limits = limitsForReading(job.source.size())});
    if (const WorkerFailure* failure = answer.failure())
        return report(file, {{unreadable(*failure)}, status::badInput});
    const Fixed& fixed = *answer.reply();
    if (!fixed.text)
        return report(file, {fixed.problems, status::badInput});
    if (llvm::Error error = writeFile(QString::fromStdString(output), *fixed.text)) {
        printError(output, "Cannot write the file: " + llvm::toString(std::move(error)) + ".");
        return status::usage;
    }
    return report(output, {fixed.problems, hasErrors(fixed.problems) ? status::badInput : status::fine});
}

} // namespace

int execute(const CheckCommand& command, WorkerPool& pool) {
    if (command.fixedFile && command.files.size() > 1) {
        printError("irloom", "--fix writes one file, and so takes one FILE.");
        return status::usage;
    }
    if (command.fixedFile)
        return fix(command.files.front(), *command.fixedFile, command.json, pool);
    int worst = status::fine;
    for (const std::string& file : command.files) {
        const Verdict verdict = check(file, pool);
        print(file, verdict.problems, command.json);
        worst = std::max(worst, verdict.status);
    }
    return worst;
}

} // namespace irloom
