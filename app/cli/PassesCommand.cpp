#include "app/cli/PassesCommand.h"

#include "app/cli/AwaitReading.h"
#include "app/cli/InPlace.h"
#include "app/cli/Input.h"
#include "app/cli/Report.h"
#include "codegen/client/PipelineRunner.h"
#include "codegen/common/MachinePhases.h"
#include "codegen/common/PassedName.h"
#include "codegen/common/Targets.h"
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
    if (step.isOfCodeGenerator) {
        const llvm::StringRef phase = phaseNameOf(step.pass);
        json.attribute("phase", phase.empty() ? nullptr : jsonText(phase.lower()));
        json.attribute("spills", step.spills);
        json.attribute("reloads", step.reloads);
    }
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
        if (!timeline.target.empty())
            json.attribute("target", jsonText(timeline.target));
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
        if (step.isOfCodeGenerator && phaseOf(step.pass) != MachinePhase::Other)
            std::cout << "    " << phaseNameOf(step.pass).str()
                      << (step.spills + step.reloads == 0
                              ? ""
                              : sentence(": {0}, {1}", counted(step.spills, "spill"), counted(step.reloads, "reload")))
                      << '\n';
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

llvm::Error checkMachineUsage(const PassesCommand& command) {
    if (!command.pipeline && !command.generatesCode)
        return refuse("Give --pipeline, --machine or both.");
    if (!command.pipeline && command.proves)
        return refuse("--prove is for the steps of a --pipeline. Those of the code generator cannot be proved.");
    if (!command.target)
        return llvm::Error::success();
    return command.generatesCode ? targetNamed(*command.target).takeError() : refuse("--target is for --machine.");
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
    if (llvm::Error error = checkMachineUsage(command)) {
        printError("irloom", llvm::toString(std::move(error)));
        return status::usage;
    }
    const std::optional<ModuleFormat> format = command.output ? moduleFormatOf(*command.output) : std::nullopt;
    if (command.generatesCode && command.output && command.output != "-" && format != ModuleFormat::Assembly) {
        printError(*command.output, "With --machine, the name of the output must end in .s.");
        return status::usage;
    }
    if (!command.generatesCode && command.output && format != ModuleFormat::Text && format != ModuleFormat::Bitcode) {
        printError(*command.output, "The name of the output must end in .ll or .bc.");
        return status::usage;
    }
    if (command.output == "-" && command.json) {
        printError("irloom", "--json and -o - would both write to standard output.");
        return status::usage;
    }
    ClangOptions clang = command.clang;
    if (command.target)
        clang.triple = llvm::cantFail(targetNamed(*command.target)).str();
    const auto input = readInput(command.file, clang);
    if (const auto* failure = std::get_if<InputFailure>(&input))
        return report(command.file, *failure);
    const auto& source = std::get<std::string>(input);
    const bool isInPlace = command.output && isSameFile(command.file, *command.output);
    if (isInPlace && !canReplace(command.file, source, format))
        return refuseToReplace(*command.output);
    PipelineRunner runner(pool);
    PipelineResult result = runner.await(
        {.source = source,
         .pipeline = command.pipeline.value_or(""),
         .borrowsHostTarget = command.borrowsHostTarget,
         .printsFor = format ? std::optional(isInPlace ? Purpose::Save : Purpose::Export) : std::nullopt,
         .recordsCode = false,
         .proofBudget = command.proves ? std::optional(std::chrono::seconds(3)) : std::nullopt,
         .extras = extrasOf(command),
         .machine = command.generatesCode ? std::optional(NativeOptions{command.target.value_or("")}) : std::nullopt});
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
    for (const std::string& note : result.notes)
        printProblem(command.file, {.severity = Severity::Note, .message = note});
    int written = status::fine;
    if (format)
        written = command.generatesCode ? writeOutput(*command.output, result.assembly)
                                        : writeModule(*command.output, *format, result.text, pool);
    if (written == status::fine && command.output != "-")
        (command.json ? printJson : printTable)(result);
    return written;
}

} // namespace irloom
