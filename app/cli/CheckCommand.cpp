#include "app/cli/CheckCommand.h"

#include "app/cli/AwaitReading.h"
#include "app/cli/Input.h"
#include "app/cli/Report.h"
#include "codegen/files/CheckJob.h"
#include "codegen/files/FixJob.h"

namespace irloom {
namespace {

struct Verdict {
    std::vector<Diagnostic> problems;
    int status = status::fine;
};

Verdict verdictOn(const std::vector<Diagnostic>& problems) {
    return {problems, hasErrors(problems) ? status::badInput : status::fine};
}

Verdict check(const std::string& file, WorkerPool& pool) {
    auto input = readInput(file);
    if (const auto* failure = std::get_if<InputFailure>(&input))
        return {{failure->problem}, failure->status};
    const CheckJob job{std::get<std::string>(std::move(input))};
    Answer<CheckJob> answer = awaitReading(pool, job);
    if (const WorkerFailure* failure = answer.failure())
        return {{unreadable(*failure)}, status::badInput};
    relocateToSource(file, job.source, *answer.reply());
    return verdictOn(*answer.reply());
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

/// Returns the exit status.
int report(const std::string& file, const Verdict& verdict, bool asJson) {
    if (asJson) {
        printJsonLine([&](llvm::json::OStream& json) {
            json.attribute("file", jsonText(file));
            writeProblems(json, verdict.problems);
        });
    } else {
        for (const Diagnostic& problem : verdict.problems)
            printInFull(file, problem);
    }
    return verdict.status;
}

/// What is left is reported for the file written, whose lines it is about.
int fix(const std::string& file, const std::string& output, bool asJson, WorkerPool& pool) {
    auto input = readInput(file);
    if (const auto* failure = std::get_if<InputFailure>(&input))
        return report(file, {{failure->problem}, failure->status}, asJson);
    const FixJob job{std::get<std::string>(std::move(input))};
    Answer<FixJob> answer = awaitReading(pool, job);
    if (const WorkerFailure* failure = answer.failure())
        return report(file, {{unreadable(*failure)}, status::badInput}, asJson);
    const Fixed& fixed = *answer.reply();
    if (!fixed.text)
        return report(file, {fixed.problems, status::badInput}, asJson);
    if (const int written = writeOutput(output, *fixed.text); written != status::fine)
        return written;
    return report(output, verdictOn(fixed.problems), asJson);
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
    for (const std::string& file : command.files)
        worst = std::max(worst, report(file, check(file, pool), command.json));
    return worst;
}

} // namespace irloom
