#include "app/cli/ExplainCommand.h"

#include "app/cli/AwaitTrial.h"
#include "app/cli/InPlace.h"
#include "app/cli/Input.h"
#include "app/cli/Report.h"
#include "model/algorithms/Explain.h"
#include "model/document/Document.h"
#include "model/listing/Lister.h"
#include "model/query/FindFunction.h"
#include "views/algorithms/Slides.h"

namespace irloom {

namespace {

llvm::Error checkExplainUsage(const ExplainCommand& command, const algorithms::Algorithm& algorithm) {
    using Family = algorithms::Algorithm::Family;
    if (command.registers && algorithm.family != Family::Allocation)
        return refuse("--registers is for colouring and linear-scan.");
    if (command.order && algorithm.family != Family::Dataflow)
        return refuse("--order is for dominators, liveness, reaching-definitions and available-expressions.");
    if (!command.output || command.drawsPicture())
        return llvm::Error::success();
    if (!llvm::StringRef(*command.output).ends_with_insensitive(".ll"))
        return refuse("The name of the output must end in .pdf for slides, or in .ll for the changed module.");
    return algorithm.family == Family::Transformation
               ? llvm::Error::success()
               : refuse("{0} changes no code, so there is no .ll file to write.", algorithm.name);
}

algorithms::Settings settingsOf(const ExplainCommand& command) {
    algorithms::Settings settings;
    settings.registers = command.registers.value_or(settings.registers);
    if (const std::vector<std::string> names = algorithms::orderNames(); command.order)
        settings.order = static_cast<algorithms::VisitingOrder>(llvm::find(names, *command.order) - names.begin());
    return settings;
}

void printTrace(const algorithms::Explanation& explanation, bool asJson) {
    const algorithms::Trace& trace = *explanation.trace;
    if (!asJson) {
        llvm::outs() << trace.algorithm->title << "\n\n";
        for (const auto [index, line] : llvm::enumerate(trace.algorithm->pseudocode))
            llvm::outs() << sentence("{0,3}  {1}\n", index + 1, line.text);
        llvm::outs() << "\nStep  Line\n";
        for (const auto [index, step] : llvm::enumerate(trace.steps))
            llvm::outs() << sentence("{0,4}  {1,4}  {2}\n", index + 1, step.line + 1, step.says);
        return llvm::outs().flush();
    }
    printJsonLine([&](llvm::json::OStream& json) {
        json.attributeArray("pseudocode", [&] {
            for (const algorithms::CodeLine& line : trace.algorithm->pseudocode)
                json.value(line.text);
        });
        json.attributeArray("steps", [&] {
            for (const algorithms::TraceStep& step : trace.steps)
                json.value(
                    llvm::json::Object{{"block", step.block}, {"line", step.line + 1}, {"says", jsonText(step.says)}});
        });
        json.attribute("result", explanation.result());
    });
}

llvm::Expected<std::string> outputOf(const ExplainCommand& command, Document& document, FunctionId function,
                                     const algorithms::Explanation& explanation) {
    if (!command.drawsPicture()) {
        IRLOOM_TRY(document.apply(algorithms::AdoptResult{function, explanation.trace->algorithm}));
        return document.text();
    }
    IRLOOM_TRY(Slides::checkLength(*explanation.trace));
    Slides slides(explanation.trace, listFunction(document.snapshot(), function, Detail::Folded));
    while (slides.addPage()) {
    }
    return slides.bytes().toStdString();
}

/// Returns the exit status.
llvm::Expected<int> explainIn(Document& document, const ExplainCommand& command,
                              const algorithms::Algorithm& algorithm) {
    auto function = findDefinition(document.snapshot().module(), command.function, "explain");
    IRLOOM_TRY(function);
    const FunctionId id = document.snapshot().idOf(*function);
    auto explanation = algorithms::explain(document.snapshot(), id, algorithm, settingsOf(command));
    IRLOOM_TRY(explanation);
    if (command.output) {
        auto bytes = outputOf(command, document, id, *explanation);
        IRLOOM_TRY(bytes);
        if (const int written = writeOutput(*command.output, *bytes); written != status::fine)
            return written;
    }
    printTrace(*explanation, command.json);
    return status::fine;
}

} // namespace

bool ExplainCommand::drawsPicture() const {
    return output && llvm::StringRef(*output).ends_with_insensitive(".pdf");
}

int execute(const ExplainCommand& command, WorkerPool& pool) {
    const algorithms::Algorithm& algorithm = *algorithms::algorithmNamed(command.algorithm);
    if (llvm::Error error = checkExplainUsage(command, algorithm)) {
        printError("irloom", llvm::toString(std::move(error)));
        return status::usage;
    }
    auto input = readInput(command.file, command.clang);
    if (const auto* failure = std::get_if<InputFailure>(&input))
        return report(command.file, *failure);
    auto& source = std::get<std::string>(input);
    if (command.output && isSameFile(command.file, *command.output) &&
        !canReplace(command.file, source, moduleFormatOf(*command.output)))
        return refuseToReplace(*command.output);

    Document document;
    document.open(awaitTrial(std::move(source), pool));
    if (document.textError()) {
        printProblem(command.file, *document.textError());
        return status::badInput;
    }
    auto exitStatus = explainIn(document, command, algorithm);
    if (exitStatus)
        return *exitStatus;
    printError(command.file, llvm::toString(exitStatus.takeError()));
    return status::badInput;
}

} // namespace irloom
