#include "app/cli/RunCommand.h"

#include "app/cli/Input.h"
#include "app/cli/Report.h"
#include "codegen/client/Awaited.h"
#include "codegen/client/Runner.h"
#include "codegen/client/UnitLoad.h"
#include "model/listing/Demangle.h"

#include <llvm/Support/Process.h>

#include <iostream>

namespace irloom {
namespace {

/// As `timeout` and `env` have them.
constexpr int timeoutStatus = 124;
constexpr int failureStatus = 125;

struct Transcript {
    RunResult result;
    /// Only for JSON. Otherwise the program has the real standard output.
    std::string output;
    bool outputIsCut = false;
};

RunJob jobFor(const RunCommand& command) {
    RunJob job{.function = command.function,
               .arguments = command.arguments,
               .programName = command.files.front(),
               .linking = {command.files.front(), {}, command.libraries, command.libraryFolders}};
    job.engine = command.engine == "step" ? Engine::Step : Engine::Jit;
    if (command.timeoutSeconds)
        job.timeout =
            std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(*command.timeoutSeconds));
    else if (llvm::sys::Process::StandardInIsUserInput())
        job.clock = Clock::Processor;
    return job;
}

/// Gives the job its units.
std::optional<LoadedUnits::Failure> readProgram(const RunCommand& command, RunJob& job) {
    const std::string& first = command.files.front();
    ClangOptions clang = command.clang;
    clang.marksLifetimes = job.engine == Engine::Step;
    auto input = readInput(first, clang);
    if (const auto* failure = std::get_if<InputFailure>(&input))
        return {{first, failure->problem}};
    job.source = std::get<std::string>(std::move(input));
    std::vector<UnitRequest> requests;
    for (const std::string& file : llvm::drop_begin(command.files))
        requests.push_back({file});
    llvm::append_range(requests, linksIn(first, job.source));
    LoadedUnits loaded = UnitLoad::await(first, requests, clang);
    job.linking.units = std::move(loaded.units);
    return loaded.failure;
}

Transcript run(const RunCommand& command, const RunJob& job, WorkerPool& pool) {
    Transcript transcript;
    Awaited<RunResult> result;
    Runner runner(pool);
    QObject::connect(&runner, &Runner::printed,
                     [&](const QByteArray& bytes) { transcript.output += bytes.toStdString(); });
    QObject::connect(&runner, &Runner::outputCut, [&] { transcript.outputIsCut = true; });
    QObject::connect(&runner, &Runner::finished, result.receiver());
    runner.start(job, {.streams = command.json ? Streams::OutputCaptured : Streams::Shared});
    transcript.result = result.wait();
    return transcript;
}

using FindPlace = llvm::function_ref<FilePlace(Location)>;

int reportAsJson(const Transcript& transcript, FindPlace find) {
    const RunResult& result = transcript.result;
    printJsonLine([&](llvm::json::OStream& json) {
        json.attribute("outcome", jsonText(nameOf(result.outcome)));
        json.attribute("type", result.type.empty() ? nullptr : jsonText(result.type));
        json.attribute("value", result.value);
        json.attribute("exit", result.exitStatus);
        json.attribute("stdout", jsonText(transcript.output));
        json.attribute("stdout_cut", transcript.outputIsCut);
        const auto writePlace = [&](const char* fileKey, const char* lineKey, Location location) {
            const FilePlace place = find(location);
            json.attribute(fileKey, location ? jsonText(place.file) : nullptr);
            json.attribute(lineKey, jsonPosition(place.location.line));
        };
        writePlace("file", "line", result.location);
        writePlace("origin_file", "origin", result.origin);
        json.attribute("message", jsonText(result.message));
        json.attributeObject("changed", [&] {
            for (const ChangedArgument& argument : result.changedArguments)
                json.attribute(argument.name, jsonText(argument.contents));
        });
        std::vector<Diagnostic> problems = result.problems;
        llvm::append_range(problems, result.warnings);
        writeProblems(json, problems, "diagnostics", find);
        writeProblems(json, result.notes, "notes", find);
    });
    return result.outcome == Outcome::Returned ? 0 : 1;
}

void printPlaced(const Diagnostic& problem, FindPlace find) {
    const FilePlace place = find(problem.location);
    printProblem(place.file, {.severity = problem.severity,
                              .message = withSourceNames(QString::fromStdString(problem.message)).toStdString(),
                              .location = place.location});
    for (const Related& related : problem.related)
        printPlaced({.severity = Severity::Note, .message = related.message, .location = related.location}, find);
}

int reportAsText(const RunResult& result, const RunCommand& command, FindPlace find) {
    const auto print = [find](const Diagnostic& problem) { printPlaced(problem, find); };
    llvm::for_each(result.warnings, print);
    if (result.outcome != Outcome::Returned && result.problems.empty())
        print({.message = result.message, .location = result.location});
    if (result.origin)
        print({.severity = Severity::Note, .message = "It arose here.", .location = result.origin});
    llvm::for_each(result.problems, print);
    llvm::for_each(result.notes, print);
    if (result.outcome != Outcome::Returned)
        return result.outcome == Outcome::Timeout ? timeoutStatus : failureStatus;
    if (!command.function || result.calledExit())
        return result.exitStatus.value_or(0);
    std::cout << result.typedValue() << '\n';
    return 0;
}

} // namespace

int execute(const RunCommand& command, WorkerPool& pool) {
    const auto report = [&](const Transcript& transcript, FindPlace find) {
        return command.json ? reportAsJson(transcript, find) : reportAsText(transcript.result, command, find);
    };
    RunJob job = jobFor(command);
    if (const auto failure = readProgram(command, job)) {
        // Any location will do, since there is only one place to find.
        return report({{.location = {1, 1}, .message = failure->problem.message}}, [&](Location location) {
            return FilePlace{failure->file, location ? failure->problem.location : Location()};
        });
    }
    FilePlaces places(job);
    return report(run(command, job, pool), [&places](Location location) { return places.find(location); });
}

} // namespace irloom
