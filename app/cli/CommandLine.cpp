#include "app/cli/CommandLine.h"

#include "app/cli/CheckCommand.h"
#include "app/cli/ExportCommand.h"
#include "app/cli/Report.h"
#include "app/cli/RunCommand.h"
#include "app/window/RunWindow.h"
#include "codegen/worker/WorkerPool.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>

#include <QCoreApplication>

#include <CLI/CLI.hpp>

// The only file that includes CLI11, which is slow to compile.
namespace irloom {
namespace {

using Command = std::function<int(WorkerPool&)>;

constexpr const char* fileHelp = "A .ll or .bc file, or - for standard input";

std::string whyNotSeconds(const std::string& text) {
    double seconds = 0;
    const bool isValid = llvm::to_float(text, seconds) && 0 <= seconds && seconds <= 1e6;
    return isValid ? "" : "'" + text + "' is not a number of seconds from 0 to a million";
}

/// Adds a subcommand that, if it is given, makes itself the `chosen` one. Its options are to fill `options`.
template <class Options>
std::pair<CLI::App&, Options&> addCommand(CLI::App& app, const char* name, const char* help, Command& chosen) {
    const auto options = std::make_shared<Options>();
    CLI::App* command = app.add_subcommand(name, help);
    command->callback([options, &chosen] { chosen = [options](WorkerPool& pool) { return execute(*options, pool); }; });
    return {*command, *options};
}

void addCheck(CLI::App& app, Command& chosen) {
    const auto [command, options] = addCommand<CheckCommand>(app, "check", "Report the problems of each file", chosen);
    command.add_option("FILE", options.files, fileHelp)->required();
    command.add_flag("--json", options.json, "Print one JSON object for each file");
}

void addRun(CLI::App& app, Command& chosen, const std::vector<std::string>& verbatim) {
    const auto [command, options] =
        addCommand<RunCommand>(app, "run", "Run main, or a function with typed arguments", chosen);
    command.add_option("FILE", options.file, fileHelp)->required();
    command.add_option("--function", options.function, "The function to call in place of main")->type_name("F");
    command.add_option("--engine", "What runs the code")->type_name("ENGINE")->check(CLI::IsMember({"jit"}));
    command.add_option("--timeout", options.timeoutSeconds, "When to give up: 10 unless given, and never for 0")
        ->type_name("SECONDS")
        ->check(whyNotSeconds);
    command.add_flag("--json", options.json, "Print the outcome as a JSON object");
    command.add_option("ARG", options.arguments, "The arguments; put -- before them");
    command.parse_complete_callback(
        [&arguments = options.arguments, &verbatim] { llvm::append_range(arguments, verbatim); });
}

void addExport(CLI::App& app, Command& chosen) {
    const auto [command, options] =
        addCommand<ExportCommand>(app, "export", "Write a valid module for other tools", chosen);
    command.add_option("FILE", options.file, fileHelp)->required();
    command.add_option("-o,--output", options.output, "The file to write, ending in .ll or .bc")
        ->type_name("OUT")
        ->required();
}

/// What follows `--` in a `run` is kept from CLI11, which would split an argument such as `[1,2]` in two.
int countBeforeArguments(std::span<char*> words) {
    if (words.size() < 2 || std::string_view(words[1]) != "run")
        return static_cast<int>(words.size());
    return static_cast<int>(std::ranges::find(words, std::string_view("--")) - words.begin());
}

std::string usageError(const CLI::App*, const CLI::Error& error) {
    return std::string("irloom: error: ") + error.what() + "\nRun with --help for more information.\n";
}

} // namespace

int runCommandLine(int& argc, char** argv) {
    CLI::App app("A graph editor for LLVM IR. Without a subcommand it opens the window.", "irloom");
    app.set_version_flag("--version", "irloom " IRLOOM_VERSION " (LLVM " LLVM_VERSION_STRING ")");
    app.failure_message(usageError);
    app.require_subcommand(0, 1);
    const int parsedCount = countBeforeArguments({argv, argv + argc});
    const std::vector<std::string> verbatim(argv + std::min(parsedCount + 1, argc), argv + argc);
    Command chosen;
    addCheck(app, chosen);
    addRun(app, chosen, verbatim);
    addExport(app, chosen);
    std::vector<std::string> files;
    app.add_option("FILE", files, "Files to open in the window");
    try {
        app.parse(parsedCount, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? status::fine : status::usage;
    }
    if (!chosen)
        return runWindow(argc, argv, files);
    const QCoreApplication application(argc, argv);
    WorkerPool pool;
    const int exitStatus = chosen(pool);
    if (std::cout.flush())
        return exitStatus;
    printError("irloom", "Cannot write to standard output.");
    return status::usage;
}

} // namespace irloom
