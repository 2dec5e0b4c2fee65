#include "app/cli/PassesCommand.h"

#include "app/cli/AwaitReading.h"
#include "app/cli/InPlace.h"
#include "app/cli/Input.h"
#include "app/cli/Report.h"
#include "codegen/client/PipelineRunner.h"
#include "codegen/common/PassedName.h"
#include "codegen/jobs/ExportJob.h"
#include "codegen/jobs/Linking.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <QFileInfo>

#include <iomanip>
#include <iostream>

namespace irloom {

namespace {

llvm::json::Array namesOf(const PassStep& step, bool (*selects)(const FunctionVersion&)) {
    llvm::json::Array names;
    for (const FunctionVersion& change : llvm::make_filter_range(step.changes, selects)) {
        if (change.name != globalsName)
            names.push_back(jsonText(bareName(change.name)));
    }
    return names;
}

llvm::json::Value jsonOfRemark(const Remark& remark) {
    constexpr std::array kinds{"passed", "missed", "analysis"};
    return llvm::json::Object{{"kind", kinds.at(static_cast<std::size_t>(remark.kind))},
                              {"pass", jsonText(remark.pass)},
                              {"function", jsonText(bareName(remark.function))},
                              {"message", jsonText(remark.message)},
                              {"line", jsonPosition(remark.line)},
                              {"source_line", jsonPosition(remark.sourceLine)}};
}

void writeStep(llvm::json::OStream& json, const PassStep& step) {
    json.attribute("pass", jsonText(step.pass));
    json.attribute("function", step.function.empty() ? nullptr : jsonText(bareName(step.function)));
    json.attribute("instructions_before", step.instructionsBefore);
    json.attribute("instructions_after", step.instructionsAfter);
    if (step.verdict) {
        json.attribute("verdict", jsonText(nameOf(*step.verdict)));
        json.attribute("reason", jsonText(step.reason));
    }
    json.attribute("added", namesOf(step, [](const FunctionVersion& each) { return each.isNew; }));
    json.attribute("removed", namesOf(step, [](const FunctionVersion& each) { return each.bytes.empty(); }));
    json.attribute("remarks", llvm::json::Array(llvm::map_range(step.remarks, jsonOfRemark)));
}

void printJson(const PipelineResult& result) {
    const PassTimeline& timeline = result.timeline;
    printJsonLine([&](llvm::json::OStream& json) {
        json.attribute("pipeline", jsonText(timeline.pipeline));
        json.attribute("assumed_layout", result.assumedLayout);
        json.attributeArray("steps", [&] {
            for (const PassStep& step : timeline.steps)
                json.object([&] { writeStep(json, step); });
        });
        json.attribute("other_remarks", llvm::json::Array(llvm::map_range(timeline.otherRemarks, jsonOfRemark)));
        json.attribute("printed", jsonText(result.printed));
        json.attribute("printed_cut", result.isPrintedCut);
    });
}

std::string asLines(const std::string& printed) {
    return printed.empty() || printed.ends_with('\n') ? printed : printed + '\n';
}

void printTable(const PipelineResult& result) {
    const PassTimeline& timeline = result.timeline;
    std::cout << asLines(result.printed);
    for (const PassStep& step : timeline.steps) {
        std::cout << std::left << std::setw(26) << step.pass << ' ' << std::right << std::setw(6)
                  << step.instructionsBefore << " -> " << std::left << std::setw(6) << step.instructionsAfter << ' '
                  << (step.function.empty() ? "(module)" : readableFunction(step.function)) << '\n';
        if (step.verdict)
            std::cout << "    " << nameOf(*step.verdict)
                      << (step.verdict == ProofVerdict::Proved ? "" : ". " + step.reason) << '\n';
        for (const FunctionVersion& change : step.changes) {
            if (change.isNew || change.bytes.empty())
                std::cout << sentence("    {0} {1}\n", change.isNew ? "adds" : "removes",
                                      readableFunction(change.name));
        }
    }
    std::cout << timeline.summary() << '\n';
}

/// Returns the exit status.
int writeModule(const std::string& path, ModuleFormat format, const std::string& text, WorkerPool& pool) {
    if (format == ModuleFormat::Text)
        return writeOutput(path, text);
    Answer<ExportJob> answer = awaitReading(pool, ExportJob{text, format});
    if (answer.reply() && answer.reply()->bytes)
        return writeOutput(path, *answer.reply()->bytes);
    printError(path, "Cannot write the file: the optimised module could not be converted.");
    return status::usage;
}

/// Without a folder, the system would look for a plugin among its own libraries.
PassExtras extrasOf(const PassesCommand& command) {
    PassExtras extras{.options = command.options};
    for (const std::string& plugin : command.plugins)
        extras.plugins.push_back(QFileInfo(QString::fromStdString(plugin)).absoluteFilePath().toStdString());
    return extras;
}

/// The user never sees the text that clang made.
void forgetLinesOfIr(PassTimeline& timeline) {
    const auto forget = [](Remark& remark) { remark.line = 0; };
    llvm::for_each(timeline.otherRemarks, forget);
    for (PassStep& step : timeline.steps)
        llvm::for_each(step.remarks, forget);
}

int reportFailure(const std::string& file, const std::string& source, PipelineResult result) {
    std::cerr << asLines(result.printed);
    relocateToSource(file, source, result.obstacles);
    for (const Diagnostic& obstacle : result.obstacles)
        printProblem(file, obstacle);
    const bool isUsage = result.failure == PipelineResult::Failure::Pipeline;
    printError(isUsage ? "irloom" : file, result.message);
    return isUsage ? status::usage : status::badInput;
}

} // namespace

int execute(const PassesCommand& command, WorkerPool& pool) {
    const std::optional<ModuleFormat> format = command.output ? moduleFormatOf(*command.output) : std::nullopt;
    if (command.output && format != ModuleFormat::Text && format != ModuleFormat::Bitcode) {
        printError(*command.output, "The name of the output must end in .ll or .bc.");
        return status::usage;
    }
    if (command.output == "-" && command.json) {
        printError("irloom", "--json and -o - would both write to standard output.");
        return status::usage;
    }
    const auto input = readInput(command.file, command.clang);
    if (const auto* failure = std::get_if<InputFailure>(&input))
        return report(command.file, *failure);
    const auto& source = std::get<std::string>(input);
    const bool isInPlace = command.output && isSameFile(command.file, *command.output);
    if (isInPlace && !canReplace(command.file, source, format))
        return refuseToReplace(*command.output);
    PipelineRunner runner(pool);
    PipelineResult result =
        runner.await({.source = source,
                      .pipeline = command.pipeline,
                      .borrowsHostTarget = command.borrowsHostTarget,
                      .printsFor = format ? std::optional(isInPlace ? Purpose::Save : Purpose::Export) : std::nullopt,
                      .recordsCode = false,
                      .proofBudget = command.proves ? std::optional(std::chrono::seconds(3)) : std::nullopt,
                      .extras = extrasOf(command)});
    if (!result)
        return reportFailure(command.file, source, std::move(result));
    if (isCompiledByClang(QString::fromStdString(command.file)))
        forgetLinesOfIr(result.timeline);
    if (command.output == "-")
        std::cerr << asLines(result.printed);
    if (result.isPrintedCut)
        printProblem(command.file, {.severity = Severity::Note, .message = "The passes printed more than is kept."});
    if (result.optNoneCount > 0)
        printProblem(command.file, {.severity = Severity::Note, .message = optNoneNote(result.optNoneCount)});
    if (result.assumedLayout && format)
        printProblem(command.file, {.severity = Severity::Note, .message = layoutNote(*result.assumedLayout)});
    const int written = format ? writeModule(*command.output, *format, result.text, pool) : status::fine;
    if (written == status::fine && command.output != "-")
        (command.json ? printJson : printTable)(result);
    return written;
}

} // namespace irloom
