#include "model/query/SourceLines.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Support/Path.h>

namespace irloom {

namespace {

bool isInMainFile(const llvm::DILocalScope& scope) {
    const llvm::DISubprogram* function = scope.getSubprogram();
    const auto plain = [](llvm::StringRef path) { return llvm::sys::path::remove_leading_dotslash(path); };
    return function && function->getUnit() && plain(scope.getFilename()) == plain(function->getUnit()->getFilename());
}

unsigned lineOf(const llvm::Instruction& instruction) {
    for (const llvm::DILocation* place = instruction.getDebugLoc(); place; place = place->getInlinedAt()) {
        if (isInMainFile(*place->getScope()))
            return place->getLine();
    }
    return 0;
}

std::vector<ValueId> instructionsFromLine(const Snapshot& snapshot, const llvm::Function& function, unsigned line) {
    std::vector<ValueId> found;
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
        if (lineOf(instruction) == line)
            found.emplace_back(snapshot.idOf(&instruction));
    }
    return found;
}

} // namespace

unsigned sourceLineOf(const llvm::Value& value) {
    if (const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&value))
        return lineOf(*instruction);
    if (const auto* block = llvm::dyn_cast<llvm::BasicBlock>(&value)) {
        const auto placed = llvm::find_if(*block, lineOf);
        return placed == block->end() ? 0 : lineOf(*placed);
    }
    const auto* function = llvm::dyn_cast<llvm::Function>(&value);
    const llvm::DISubprogram* scope = function ? function->getSubprogram() : nullptr;
    return scope && isInMainFile(*scope) ? scope->getLine() : 0;
}

std::vector<ValueId> valuesFromLine(const Snapshot& snapshot, unsigned line, FunctionId preferred) {
    std::vector<ValueId> found;
    if (const llvm::Function* function = snapshot.find(preferred))
        found = instructionsFromLine(snapshot, *function, line);
    for (const llvm::Function& function : snapshot.module()) {
        if (found.empty())
            found = instructionsFromLine(snapshot, function, line);
        if (found.empty() && sourceLineOf(function) == line)
            found.emplace_back(snapshot.idOf(&function));
    }
    return found;
}

} // namespace irloom
