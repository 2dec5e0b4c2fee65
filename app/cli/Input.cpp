#include "app/cli/Input.h"

#include "codegen/client/Compilation.h"
#include "model/core/Refusal.h"
#include "model/query/SourceLines.h"
#include "model/reading/Reader.h"
#include "model/text/TextFile.h"

namespace irloom {

std::variant<std::string, InputFailure> readInput(const std::string& file, const ClangOptions& options) {
    llvm::Expected<std::string> bytes = readFile(QString::fromStdString(file));
    if (bytes && !isCompiledByClang(QString::fromStdString(file)))
        return std::move(*bytes);
    if (bytes) {
        Compiled compiled = Compilation::await(QString::fromStdString(file), options);
        if (compiled.ir)
            return std::move(*compiled.ir);
        return InputFailure{std::move(compiled.failure), status::badInput};
    }
    const bool isTooLarge = bytes.errorIsA<FileTooLarge>();
    return InputFailure{{.code = isTooLarge ? Code::TooLarge : Code::Unreadable,
                         .message = sentence("Cannot open the file: {0}.", llvm::toString(bytes.takeError()))},
                        isTooLarge ? status::badInput : status::usage};
}

void relocateToSource(const std::string& file, const std::string& ir, std::span<Diagnostic> problems) {
    std::vector<Location*> places;
    for (Diagnostic& problem : problems) {
        places.push_back(&problem.location);
        for (Related& related : problem.related)
            places.push_back(&related.location);
    }
    std::erase_if(places, [](const Location* place) { return !*place; });
    if (places.empty() || !isCompiledByClang(QString::fromStdString(file)))
        return;
    // A worker has read this text already, or there would be no places in it.
    const Reading reading = readText(ir);
    for (Location* place : places) {
        const llvm::Value* value = reading.snapshot ? reading.snapshot->find(reading.map.idAt(place->line)) : nullptr;
        const unsigned line = value ? sourceLineOf(*value) : 0;
        *place = {line, line == 0 ? 0U : 1U};
    }
}

} // namespace irloom
