#include "app/cli/CommandLine.h"

#include "app/cli/AnalyzeCommand.h"
#include "app/cli/CheckCommand.h"
#include "app/cli/DiffCommand.h"
#include "app/cli/ExplainCommand.h"
#include "app/cli/ExportCommand.h"
#include "app/cli/GradeCommand.h"
#include "app/cli/PassesCommand.h"
#include "app/cli/ProveCommand.h"
#include "app/cli/Report.h"
#include "app/cli/RunCommand.h"
#include "app/cli/RunWindow.h"
#include "app/cli/TestCommand.h"
#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/Linking.h"
#include "model/algorithms/Algorithm.h"
#include "views/overlays/OverlayKind.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Config/llvm-config.h>

#include <QApplication>
#include <QFileInfo>
#include <QLoggingCategory>

#include <CLI/CLI.hpp>

// The only file that includes CLI11, which is slow to compile.
namespace irloom {
namespace {

struct Command {
    std::function<int(WorkerPool&)> run;
    bool paints = false;
};

constexpr const char* fileHelp = "A .ll or .bc file, or - for standard input";

std::string whyNotSeconds(const std::string& text) {
    double seconds = 0;
    const bool isValid = llvm::to_float(text, seconds) && 0 <= seconds && seconds <= 1e6;
    return isValid ? "" : "'" + text + "' is not a number of seconds from 0 to a million";
}

std::string whyNotDefinition(const std::string& text) {
    const bool isValid = !text.empty() && (llvm::isAlpha(text.front()) || text.front() == '_');
    return isValid ? "" : "'" + text + "' does not begin with the name of a macro";
}

CLI::Option* addRepeatable(CLI::App& command, const char* name, const char* type, std::vector<std::string>& values,
                           const char* help) {
    return command.add_option(name, values, help)->type_name(type)->allow_extra_args(false);
}

void addClangOptions(CLI::App& command, ClangOptions& clang) {
    addRepeatable(command, "-I", "DIR", clang.includeFolders, "A folder with headers, for C and C++");
    addRepeatable(command, "-D", "NAME[=VALUE]", clang.definitions, "A macro to define, for C and C++")
        ->check(whyNotDefinition);
}

/// Adds a subcommand that, if it is given, makes itself the `chosen` one. Its options are to fill `options`.
template <class Options>
std::pair<CLI::App&, Options&> addCommand(CLI::App& app, const char* name, const char* help, Command& chosen) {
    const auto options = std::make_shared<Options>();
    CLI::App* command = app.add_subcommand(name, help);
    addClangOptions(*command, options->clang);
    command->callback([options, &chosen] {
        chosen.run = [options](WorkerPool& pool) { return execute(*options, pool); };
        if constexpr (requires { options->drawsPicture(); })
            chosen.paints = options->drawsPicture();
    });
    return {*command, *options};
}

void addCheck(CLI::App& app, Command& chosen) {
    const auto [command, options] = addCommand<CheckCommand>(app, "check", "Report the problems of each file", chosen);
    command.add_option("FILE", options.files, fileHelp)->required();
    command.add_flag("--json", options.json, "Print one JSON object for each file");
    command.add_option("--fix", options.fixedFile, "Apply each certain repair, and write a .ll or .bc file, or -")
        ->type_name("OUT");
    command.parse_complete_callback([&check = command, &isFirst = options.isFixBeforeFiles] {
        const std::vector<CLI::Option*>& order = check.parse_order();
        isFirst = llvm::find(order, check.get_option("--fix")) < llvm::find(order, check.get_option("FILE"));
    });
}

bool isNamedAsCode(const std::string& word) {
    const QString path = QString::fromStdString(word);
    return isCompiledByClang(path) || QStringList{"ll", "bc", "o", "a", "so"}.contains(QFileInfo(path).suffix());
}

/// `verbatim` is what follows `--`. Without one, the arguments begin at the first word that is not named as code.
void addRun(CLI::App& app, Command& chosen, const std::optional<std::vector<std::string>>& verbatim) {
    const auto [command, options] =
        addCommand<RunCommand>(app, "run", "Run main, or a function with typed arguments", chosen);
    command.add_option("FILE", options.files, "The files to link: IR, bitcode, C or C++. Put -- before the arguments")
        ->required();
    addRepeatable(command, "-l", "LIB", options.libraries, "A shared library for the JIT: z for libz.so, or a path");
    addRepeatable(command, "-L", "DIR", options.libraryFolders, "A folder in which to look for libraries");
    command.add_option("--function", options.function, "The function to call in place of main")->type_name("F");
    command.add_option("--engine", options.engine, "What runs the code: the JIT, or the stepper with all its checks")
        ->type_name("ENGINE")
        ->check(CLI::IsMember({"jit", "step"}));
    command.add_option("--timeout", options.timeoutSeconds, "When to give up: 10 unless given, and never for 0")
        ->type_name("SECONDS")
        ->check(whyNotSeconds);
    command.add_flag("--json", options.json, "Print the outcome as a JSON object");
    command.parse_complete_callback([&files = options.files, &arguments = options.arguments, &verbatim] {
        const auto end =
            verbatim || files.empty() ? files.end() : std::find_if_not(files.begin() + 1, files.end(), isNamedAsCode);
        arguments = verbatim.value_or(std::vector(end, files.end()));
        files.erase(end, files.end());
    });
}

void addExport(CLI::App& app, Command& chosen) {
    const auto [command, options] = addCommand<ExportCommand>(
        app, "export", "Write a valid module for other tools, or a picture of a graph", chosen);
    command.add_option("FILE", options.file, fileHelp)->required();
    command.add_option("--function", options.function, "The function to draw: main, or else the first, unless given")
        ->type_name("F");
    command.add_option("--overlay", options.overlays, "An analysis to draw over the graph; may be given again")
        ->type_name("NAME")
        ->check(CLI::IsMember(overlayNames()))
        ->allow_extra_args(false);
    command.add_option("--target", options.target, "The target of a .s or .o file: the module's, or else this machine")
        ->type_name("TRIPLE");
    command
        .add_option("-o,--output", options.output,
                    "The file to write: .ll, .bc, .s, .o or .cpp; .svg, .png, .pdf, .dot or .json")
        ->type_name("OUT")
        ->required();
}

void addPasses(CLI::App& app, Command& chosen) {
    const auto [command, options] =
        addCommand<PassesCommand>(app, "passes", "Run a pipeline, and list the passes that changed something", chosen);
    command.add_option("FILE", options.file, fileHelp)->required();
    command
        .add_option("--pipeline", options.pipeline, "O0 to O3 or Os, a list of passes, or a pipeline as opt takes it")
        ->type_name("P");
    command.add_flag("--machine", options.generatesCode,
                     "List the code generator's passes, after those of the pipeline if there is one");
    command.add_option("--target", options.target, "The target of --machine: the module's, or else this machine")
        ->type_name("TRIPLE");
    command.add_flag("--host-target", options.borrowsHostTarget, "Give a module with no target that of this machine");
    addRepeatable(command, "--plugin", "LIB", options.plugins,
                  "A pass plugin to load, which runs with all your rights");
    addRepeatable(command, "--option", "-FLAG[=VALUE]", options.options,
                  "One of LLVM's options, as in --option=-inline-threshold=0");
    command.add_flag("--prove", options.proves, "Give each step a verdict on whether it is right");
    command.add_flag("--json", options.json, "Print the steps as a JSON object");
    command
        .add_option("-o,--output", options.output,
                    "Where to write the optimised module: .ll or .bc, or with --machine .s")
        ->type_name("OUT");
}

void addDiff(CLI::App& app, Command& chosen) {
    const auto [command, options] =
        addCommand<DiffCommand>(app, "diff", "List the functions in which two modules differ", chosen);
    command.add_option("BEFORE", options.before, fileHelp)->required();
    command.add_option("AFTER", options.after, fileHelp)->required();
    command.add_flag("--json", options.json, "Print the differences as a JSON object");
}

void addAnalyze(CLI::App& app, Command& chosen) {
    const auto [command, options] = addCommand<AnalyzeCommand>(
        app, "analyze", "Print a function's dominators, frontiers, loops and liveness", chosen);
    command.add_option("FILE", options.file, fileHelp)->required();
    command.add_option("--function", options.function, "The function to analyse")->type_name("F")->required();
    command.add_flag("--json", options.json, "Print the analyses as a JSON object");
}

void addExplain(CLI::App& app, Command& chosen) {
    const auto [command, options] =
        addCommand<ExplainCommand>(app, "explain", "Step through an algorithm of a compiler on a function", chosen);
    command.add_option("FILE", options.file, fileHelp)->required();
    command.add_option("--function", options.function, "The function to work on")->type_name("F")->required();
    command.add_option("--algorithm", options.algorithm, "The algorithm")
        ->type_name("A")
        ->check(CLI::IsMember(algorithms::algorithmNames()))
        ->required();
    command.add_option("--registers", options.registers, "How many registers to allocate: 3 unless given")
        ->type_name("K")
        ->check(CLI::Range(1U, algorithms::Settings::mostRegisters));
    command.add_option("--order", options.order, "The order in which a dataflow analysis visits the blocks")
        ->type_name("ORDER")
        ->check(CLI::IsMember(algorithms::orderNames()));
    command.add_flag("--json", options.json, "Print the steps and the result as a JSON object");
    command
        .add_option("-o,--output", options.output,
                    "A .pdf with a page for each step, or the .ll that a transformation leaves")
        ->type_name("OUT");
}

void addTest(CLI::App& app, Command& chosen) {
    const auto [command, options] = addCommand<TestCommand>(
        app, "test", "Step each program on NAME.in, and compare with NAME.out and NAME.exit", chosen);
    command.add_option("FILE", options.programs, "The programs: .ll or .bc files")->required();
    command
        .add_option("--expected", options.testsFolder, "The folder of the tests, unless they lie beside the programs")
        ->type_name("DIR");
    addRepeatable(command, "--with", "FILE", options.linked,
                  "IR, C or C++ to link with each program; may be given again");
    CLI::Option* json = command.add_flag("--json", options.json, "Print one JSON object for each program");
    command.add_flag("--csv", options.csv, "Print a table for a spreadsheet")->excludes(json);
}

void addProve(CLI::App& app, Command& chosen) {
    const auto [command, options] = addCommand<ProveCommand>(
        app, "prove", "Decide whether @tgt refines @src, or each function of AFTER its namesake", chosen);
    command.add_option("FILE", options.file, fileHelp)->required();
    command.add_option("AFTER", options.after, "A later version of FILE");
    command
        .add_option("--function", options.function, "The only function of AFTER to prove, or the one in place of @tgt")
        ->type_name("F");
    command.add_option("--timeout", options.timeoutSeconds, "About how long the solver may work on each function")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.001, 86400.0));
    command.add_flag("--json", options.json, "Print the verdicts as a JSON object");
}

void addGrade(CLI::App& app, Command& chosen) {
    const auto [command, options] =
        addCommand<GradeCommand>(app, "grade", "Check submissions against an exercise, in the stepper", chosen);
    command.add_option("EXERCISE", options.exercise, "The .ll file whose directives say what to check")->required();
    command.add_option("SUBMISSION", options.submissions, fileHelp)->required();
    CLI::Option* json = command.add_flag("--json", options.json, "Print one JSON object for each submission");
    CLI::Option* csv = command.add_flag("--csv", options.csv, "Print a table for a spreadsheet")->excludes(json);
    const auto takeResultsFile = [&options](const std::string& file) {
        if (options.submissions.size() > 1)
            throw CLI::ValidationError("--gradescope", "It takes one SUBMISSION.");
        // It is what `--gradescope *.ll` expands to.
        if (file != "-" && !file.ends_with(".json"))
            throw CLI::ValidationError("--gradescope",
                                       "OUT must end in .json, or be -. Nothing was written to " + file + ".");
        options.gradescope = file;
    };
    command
        .add_option_function<std::string>("--gradescope", takeResultsFile,
                                          "Write Gradescope's results.json to OUT, or to standard output for -")
        ->type_name("OUT")
        ->excludes(json, csv);
}

/// What follows `--` in a `run` is kept from CLI11, which would split an argument such as `[1,2]` in two.
int countBeforeArguments(std::span<char*> words) {
    if (words.size() < 2 || std::string_view(words[1]) != "run")
        return static_cast<int>(words.size());
    return static_cast<int>(std::ranges::find(words, std::string_view("--")) - words.begin());
}

/// Qt gets only the program's name: it would take a `-style` or a `-platform` among the rest for its own.
std::unique_ptr<QCoreApplication> applicationFor(const Command& command, char** argv) {
    static int count = 1;
    if (!command.paints)
        return std::make_unique<QCoreApplication>(count, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    qunsetenv("QT_QPA_PLATFORMTHEME");
    // Qt warns of what a desktop would have, such as a runtime folder, and pictures need none of it.
    QLoggingCategory::setFilterRules("default.warning=false");
    return std::make_unique<QApplication>(count, argv);
}

std::string usageError(const CLI::App*, const CLI::Error& error) {
    return std::string("irloom: error: ") + error.what() + "\nRun with --help for more information.\n";
}

} // namespace

int runCommandLine(int& argc, char** argv) {
    CLI::App app("A graph editor for LLVM IR. Without a subcommand it opens the window.", "irloom");
    app.set_version_flag("--version", std::string("irloom " IRLOOM_VERSION " (LLVM " LLVM_VERSION_STRING ", Qt ") +
                                          qVersion() + ")");
    app.failure_message(usageError);
    app.require_subcommand(0, 1);
    const int parsedCount = countBeforeArguments({argv, argv + argc});
    std::optional<std::vector<std::string>> verbatim;
    if (parsedCount < argc)
        verbatim.emplace(argv + parsedCount + 1, argv + argc);
    Command chosen;
    addCheck(app, chosen);
    addRun(app, chosen, verbatim);
    addExport(app, chosen);
    addPasses(app, chosen);
    addDiff(app, chosen);
    addAnalyze(app, chosen);
    addExplain(app, chosen);
    addProve(app, chosen);
    addGrade(app, chosen);
    addTest(app, chosen);
    std::vector<std::string> files;
    app.add_option("FILE", files, "Files to open in the window");
    ClangOptions clang;
    addClangOptions(app, clang);
    try {
        app.parse(parsedCount, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? status::fine : status::usage;
    }
    if (!chosen.run)
        return runWindow(argc, argv, files, clang);
    if (!clang.includeFolders.empty() || !clang.definitions.empty()) {
        printError("irloom", "Put -I and -D after the subcommand.");
        return status::usage;
    }
    const std::unique_ptr<QCoreApplication> application = applicationFor(chosen, argv);
    WorkerPool pool;
    const int exitStatus = chosen.run(pool);
    if (std::cout.flush())
        return exitStatus;
    printError("irloom", "Cannot write to standard output.");
    return status::usage;
}

} // namespace irloom
