#include "app/cli/DiffCommand.h"

#include "app/cli/Input.h"
#include "app/cli/Report.h"
#include "codegen/client/Awaited.h"
#include "codegen/common/PassedName.h"
#include "codegen/jobs/DiffJob.h"
#include "codegen/jobs/Linking.h"

#include <iomanip>
#include <iostream>

namespace irloom {

namespace {

llvm::json::Value jsonOfItem(const ItemDifference& item) {
    return llvm::json::Object{
        {"name", jsonText(item.name)}, {"change", jsonText(nameOf(item.change))}, {"cosmetic", item.isCosmetic}};
}

void printDifferenceAsJson(const ModuleDifference& difference) {
    printJsonLine([&](llvm::json::OStream& json) {
        json.attribute("functions", llvm::json::Array(llvm::map_range(difference.functions, jsonOfItem)));
        json.attribute("globals_differ", !difference.globals.empty());
        json.attribute("globals", llvm::json::Array(llvm::map_range(difference.globals, jsonOfItem)));
    });
}

void printItem(const ItemDifference& item, std::string_view note) {
    std::cout << std::left << std::setw(9) << nameOf(item.change) << readableFunction(item.name) << note << '\n';
}

void printDifference(const ModuleDifference& difference) {
    for (const ItemDifference& function : difference.functions)
        printItem(function, function.isCosmetic ? " (only in names or debug info)" : "");
    for (const ItemDifference& global : difference.globals)
        printItem(global, " (outside functions)");
    std::cout << difference.summary() << '\n';
}

} // namespace

int execute(const DiffCommand& command, WorkerPool& pool) {
    if (command.before == "-" && command.after == "-") {
        printError("irloom", "Only one side can be standard input.");
        return status::usage;
    }
    DiffJob job{.ignoresDebugInfo = isCompiledByClang(QString::fromStdString(command.before)) &&
                                    isCompiledByClang(QString::fromStdString(command.after))};
    for (const auto& [file, source] : {std::tie(command.before, job.before), std::tie(command.after, job.after)}) {
        auto input = readInput(file, command.clang);
        if (const auto* failure = std::get_if<InputFailure>(&input))
            return report(file, *failure);
        source = std::get<std::string>(std::move(input));
    }
    Answer<DiffJob> answer = awaitJob(pool, job, {.limits = job.limits()});
    if (const WorkerFailure* failure = answer.failure()) {
        printError("irloom",
                   "Cannot compare " + command.before + " with " + command.after + ": " + failure->describe() + ".");
        return status::badInput;
    }
    const ModuleDifference& difference = *answer.reply();
    for (const Diagnostic& error : difference.errors)
        printProblem(difference.errorsAreInAfter ? command.after : command.before, error);
    if (!difference.errors.empty())
        return status::badInput;
    (command.json ? printDifferenceAsJson : printDifference)(difference);
    return difference.isEmpty() ? status::fine : status::badInput;
}

} // namespace irloom
