#include "app/cli/CompiledInput.h"

#include "codegen/clang/Compilation.h"
#include "model/query/SourceLines.h"
#include "model/text/Reader.h"

namespace irloom {

void relocateToSource(const std::string& file, const std::string& ir, std::span<Diagnostic> problems,
                      std::vector<Location*> places) {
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
