#include "app/cli/CheckCommand.h"

#include "app/cli/AwaitReading.h"
#include "app/cli/Input.h"
#include "app/cli/Report.h"
#include "codegen/client/Compilation.h"
#include "codegen/jobs/CheckJob.h"
#include "codegen/jobs/ExportJob.h"
#include "codegen/jobs/FixJob.h"
#include "model/core/Refusal.h"
#include "model/text/TextFile.h"

#include <llvm/Support/FileSystem.h>

namespace irloom {
namespace {

struct Verdict {
    std::vector<Diagnostic> problems;
    int status = status::fine;
};

Verdict verdictOn(const std::vector<Diagnostic>& problems) {
    return {problems, hasErrors(problems) ? status::badInput : status::fine};
}

std::vector<Diagnostic> problemsIn(const std::string& file, std::string source, WorkerPool& pool) {
    const CheckJob job{std::move(source)};
    Answer<CheckJob> answer = awaitReading(pool, job);
    if (const WorkerFailure* failure = answer.failure())
        return {unreadable(*failure)};
    relocateToSource(file, job.source, *answer.reply());
    return *answer.reply();
}

Verdict check(const std::string& file, const ClangOptions& clang, WorkerPool& pool) {
    auto input = readInput(file, clang);
    if (const auto* failure = std::get_if<InputFailure>(&input))
        return {{failure->problem}, failure->status};
    return verdictOn(problemsIn(file, std::get<std::string>(std::move(input)), pool));
}

void dropPlaces(std::span<Diagnostic> problems) {
    for (Diagnostic& problem : problems) {
        problem.location = {};
        for (Related& related : problem.related)
            related.location = {};
    }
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

llvm::Error checkFixUsage(const CheckCommand& command) {
    const std::string& file = command.files.front();
    const std::string& output = *command.fixedFile;
    const bool isStreamed = isStream(QString::fromStdString(output));
    const bool isInPlace = llvm::sys::fs::equivalent(file, output);
    const std::optional<ModuleFormat> format = moduleFormatOf(output);
    if (command.files.size() > 1)
        return refuse("--fix writes one file, and so takes one FILE.");
    if (isInPlace && isCompiledByClang(QString::fromStdString(file)))
        return refuse("--fix writes IR, which would replace the source {0}. Name a .ll or .bc file.", file);
    if (format ? format != ModuleFormat::Text && format != ModuleFormat::Bitcode : !isStreamed)
        return refuse("--fix writes IR, so {0} must end in .ll or .bc, or be - for standard output.", output);
    if (command.isFixBeforeFiles && file != "-" && !isStreamed && !isInPlace && llvm::sys::fs::exists(output))
        return refuse("This would overwrite {0} with the repaired {1}. If you mean that, write: check {1} --fix {0}",
                      output, file);
    if (output == "-" && command.json)
        return refuse("--json and --fix - would both write to standard output.");
    return llvm::Error::success();
}

llvm::json::Value jsonOfChange(const Diagnostic& mended) {
    return llvm::json::Object{{"code", jsonText(nameOf(mended.code))},
                              {"line", jsonPosition(mended.location.line)},
                              {"column", jsonPosition(mended.location.column)},
                              {"message", jsonText(mended.message)},
                              {"repair", jsonText(mended.repairs.front().title)}};
}

/// The changes are at the lines of the file that was read, and what is left at those of the file that was written.
int reportFixed(const CheckCommand& command, const Fixed& fixed) {
    const std::string output = command.fixedFile == "-" ? "<stdout>" : *command.fixedFile;
    if (command.json) {
        printJsonLine([&](llvm::json::OStream& json) {
            json.attribute("file", jsonText(output));
            writeProblems(json, fixed.problems);
            json.attribute("changes", llvm::json::Array(llvm::map_range(fixed.mended, jsonOfChange)));
        });
        return verdictOn(fixed.problems).status;
    }
    for (const Diagnostic& mended : fixed.mended)
        printProblem(command.files.front(),
                     {.severity = Severity::Note,
                      .message = sentence("Changed: {0}. {1}", mended.repairs.front().title, mended.message),
                      .location = mended.location});
    return report(output, verdictOn(fixed.problems), false);
}

/// Nothing for a module that is invalid or unfinished.
std::optional<std::string> bitcodeOf(const std::string& text, WorkerPool& pool) {
    Answer<ExportJob> answer = awaitReading(pool, ExportJob{.source = text, .format = ModuleFormat::Bitcode});
    return answer.reply() ? answer.reply()->bytes : std::nullopt;
}

int fix(const CheckCommand& command, WorkerPool& pool) {
    if (llvm::Error error = checkFixUsage(command)) {
        printError("irloom", llvm::toString(std::move(error)));
        return status::usage;
    }
    const std::string& file = command.files.front();
    const std::string& output = *command.fixedFile;
    auto input = readInput(file, command.clang);
    if (const auto* failure = std::get_if<InputFailure>(&input))
        return report(file, {{failure->problem}, failure->status}, command.json);
    const FixJob job{std::get<std::string>(std::move(input))};
    Answer<FixJob> answer = awaitReading(pool, job);
    if (const WorkerFailure* failure = answer.failure())
        return report(file, {{unreadable(*failure)}, status::badInput}, command.json);
    Fixed& fixed = *answer.reply();
    if (!fixed.text)
        return report(file, {fixed.problems, status::badInput}, command.json);
    const auto bytes = moduleFormatOf(output) == ModuleFormat::Bitcode ? bitcodeOf(*fixed.text, pool) : fixed.text;
    if (!bytes) {
        report(file, verdictOn(problemsIn(file, job.source, pool)), command.json);
        printError(output, "Not written: problems remain that bitcode cannot hold. Name a .ll file.");
        return status::badInput;
    }
    if (const int written = writeOutput(output, *bytes); written != status::fine)
        return written;
    relocateToSource(file, job.source, fixed.mended);
    if (bytes != fixed.text)
        dropPlaces(fixed.problems);
    return reportFixed(command, fixed);
}

} // namespace

int execute(const CheckCommand& command, WorkerPool& pool) {
    if (command.fixedFile)
        return fix(command, pool);
    int worst = status::fine;
    for (const std::string& file : command.files)
        worst = std::max(worst, report(file, check(file, command.clang, pool), command.json));
    return worst;
}

} // namespace irloom
