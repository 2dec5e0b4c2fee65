#include "app/cli/RunCommand.h"

#include "app/cli/Input.h"
#include "app/cli/Report.h"
#include "codegen/client/Awaited.h"
#include "codegen/client/Runner.h"

#include <unistd.h>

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

RunJob jobFor(const RunCommand& command, std::string source) {
    RunJob job{std::move(source), command.function, command.arguments, command.file};
    job.engine = command.engine == "step" ? Engine::Step : Engine::Jit;
    if (command.timeoutSeconds)
        job.timeout =
            std::chrono::ceil<std::chrono::milliseconds>(std::chrono::duration<double>(*command.timeoutSeconds));
    else if (isatty(STDIN_FILENO))
        job.clock = Clock::Processor;
    return job;
}

Transcript run(const RunCommand& command, WorkerPool& pool) {
    auto input = readInput(command.file);
    if (const auto* failure = std::get_if<InputFailure>(&input))
        return {{.location = failure->problem.location, .message = failure->problem.message}};
    Transcript transcript;
    Awaited<RunResult> result;
    Runner runner(pool);
    QObject::connect(&runner, &Runner::printed,
                     [&](const QByteArray& bytes) { transcript.output += bytes.toStdString(); });
    QObject::connect(&runner, &Runner::outputCut, [&] { transcript.outputIsCut = true; });
    QObject::connect(&runner, &Runner::finished, result.receiver());
    runner.start(jobFor(command, std::get<std::string>(input)),
                 {.streams = command.json ? Streams::OutputCaptured : Streams::Shared});
    transcript.result = result.wait();
    relocateToSource(command.file, std::get<std::string>(input), transcript.result.problems,
                     {&transcript.result.location, &transcript.result.origin});
    return transcript;
}

int reportAsJson(const Transcript& transcript) {
    const RunResult& result = transcript.result;
    printJsonLine([&](llvm::json::OStream& json) {
        json.attribute("outcome", jsonText(nameOf(result.outcome)));
        json.attribute("type", result.type.empty() ? nullptr : jsonText(result.type));
        json.attribute("value", result.value);
        json.attribute("exit", result.exitStatus);
        json.attribute("stdout", jsonText(transcript.output));
        json.attribute("stdout_cut", transcript.outputIsCut);
        json.attribute("line", jsonPosition(result.location.line));
        json.attribute("origin", jsonPosition(result.origin.line));
        json.attribute("message", jsonText(result.message));
        json.attributeObject("changed", [&] {
            for (const ChangedArgument& argument : result.changedArguments)
                json.attribute(argument.name, jsonText(argument.contents));
        });
        std::vector<Diagnostic> problems = result.problems;
        llvm::append_range(problems, result.warnings);
        writeProblems(json, problems);
    });
    return result.outcome == Outcome::Returned ? 0 : 1;
}

int reportFailure(const RunResult& result, const std::string& file) {
    if (result.problems.empty())
        printError(file, result.message, result.location);
    if (result.origin)
        printProblem(file, {.severity = Severity::Note, .message = "It arose here.", .location = result.origin});
    for (const Diagnostic& problem : result.problems)
        printProblem(file, problem);
    return result.outcome == Outcome::Timeout ? timeoutStatus : failureStatus;
}

int reportAsText(const RunResult& result, const RunCommand& command) {
    for (const Diagnostic& warning : result.warnings)
        printProblem(command.file, warning);
    if (result.outcome != Outcome::Returned)
        return reportFailure(result, command.file);
    if (!command.function || result.calledExit())
        return result.exitStatus.value_or(0);
    std::cout << result.typedValue() << '\n';
    return 0;
}

} // namespace

int execute(const RunCommand& command, WorkerPool& pool) {
    const Transcript transcript = run(command, pool);
    return command.json ? reportAsJson(transcript) : reportAsText(transcript.result, command);
}

} // namespace irloom
