#include "app/cli/Report.h"

#include "model/core/Refusal.h"
#include "model/exercise/Goal.h"
#include "model/text/TextFile.h"

#include <iostream>

namespace irloom {
namespace {

void writePlace(llvm::json::OStream& json, Location location, llvm::function_ref<FilePlace(Location)> find) {
    if (find) {
        const FilePlace place = find(location);
        json.attribute("file", jsonText(place.file));
        location = place.location;
    }
    json.attribute("line", jsonPosition(location.line));
    json.attribute("column", jsonPosition(location.column));
}

} // namespace

void printProblem(const std::string& file, const Diagnostic& problem) {
    const Location at = problem.location;
    std::cerr << sentence("{0}{1}: {2}: {3}\n", file == "-" ? "<stdin>" : file,
                          at ? sentence(":{0}:{1}", at.line, at.column) : "", nameOf(problem.severity),
                          problem.message);
}

void printError(const std::string& file, const std::string& message, Location location) {
    printProblem(file, {.message = message, .location = location});
}

int report(const std::string& file, const InputFailure& failure) {
    printProblem(file, failure.problem);
    return failure.status;
}

int writeOutput(const std::string& file, const std::string& bytes) {
    std::cout.flush();
    llvm::Error error = writeFile(QString::fromStdString(file), bytes);
    if (!error)
        return status::fine;
    printError(file == "-" ? "<stdout>" : file,
               sentence("Cannot write the file: {0}.", llvm::toString(std::move(error))));
    return status::usage;
}

llvm::json::Value jsonText(llvm::StringRef bytes) {
    return llvm::json::isUTF8(bytes) ? bytes.str() : llvm::json::fixUTF8(bytes);
}

llvm::json::Value jsonPosition(unsigned lineOrColumn) {
    return lineOrColumn == 0 ? llvm::json::Value(nullptr) : lineOrColumn;
}

void writeProblems(llvm::json::OStream& json, std::span<const Diagnostic> problems, llvm::StringRef key,
                   llvm::function_ref<FilePlace(Location)> find) {
    json.attributeArray(key, [&] {
        for (const Diagnostic& problem : problems) {
            json.object([&] {
                json.attribute("severity", jsonText(nameOf(problem.severity)));
                json.attribute("code", jsonText(nameOf(problem.code)));
                writePlace(json, problem.location, find);
                json.attribute("message", jsonText(problem.message));
                json.attribute("llvm", problem.llvmMessage.empty() ? nullptr : jsonText(problem.llvmMessage));
                json.attributeArray("related", [&] {
                    for (const Related& related : problem.related) {
                        json.object([&] {
                            writePlace(json, related.location, find);
                            json.attribute("message", jsonText(related.message));
                        });
                    }
                });
                json.attribute("fixes", llvm::json::Array(llvm::map_range(problem.repairs, [](const Repair& repair) {
                                   return jsonText(repair.title);
                               })));
            });
        }
    });
}

void writePoints(llvm::json::OStream& json, llvm::StringRef key, double points) {
    json.attributeBegin(key);
    json.rawValue(pointsText(points));
    json.attributeEnd();
}

void printJsonLine(llvm::function_ref<void(llvm::json::OStream&)> writeAttributes) {
    std::string line;
    llvm::raw_string_ostream out(line);
    llvm::json::OStream json(out);
    json.object([&] { writeAttributes(json); });
    std::cout << line << '\n' << std::flush;
}

} // namespace irloom
