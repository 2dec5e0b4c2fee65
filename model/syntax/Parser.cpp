#include "model/syntax/Parser.h"

#include "model/core/Platform.h"

#include <llvm/AsmParser/LLParser.h>
#include <llvm/AsmParser/SlotMapping.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/SourceMgr.h>

namespace irloom {
namespace {

Diagnostic syntaxError(const llvm::SMDiagnostic& error) {
    return {.code = Code::Syntax,
            .message = error.getMessage().str(),
            .llvmMessage = error.getMessage().str(),
            .location = {static_cast<unsigned>(std::max(error.getLineNo(), 1)),
                         static_cast<unsigned>(std::max(error.getColumnNo(), 0) + 1)}};
}

} // namespace

std::optional<Diagnostic> parseInto(Snapshot& snapshot, const std::string& text, llvm::SlotMapping& slots) {
    llvm::Module& module = snapshot.module();
    module.setDataLayout("");
    llvm::SourceMgr sources;
    sources.AddNewSourceBuffer(llvm::MemoryBuffer::getMemBuffer(text), llvm::SMLoc());
    sources.setDiagHandler([](const llvm::SMDiagnostic&, void*) {});
    llvm::SMDiagnostic error;
    llvm::LLParser parser(text, sources, error, &module, nullptr, module.getContext(), &slots);
    const auto chooseLayout = [&](llvm::StringRef triple, llvm::StringRef stated) {
        snapshot.annotations().statesLayout = !stated.empty();
        return layoutForParsing(triple, stated);
    };
    // Upgrading debug info would abort on an invalid module, and silently drop debug info that is invalid.
    if (parser.Run(/*UpgradeDebugInfo=*/false, chooseLayout))
        return syntaxError(error);
    if (!snapshot.annotations().statesLayout)
        module.setDataLayout(impliedLayout(module.getTargetTriple()));
    return std::nullopt;
}

std::optional<Diagnostic> parserErrorOf(const std::string& text) {
    Snapshot snapshot;
    llvm::SlotMapping slots;
    return parseInto(snapshot, text, slots);
}

} // namespace irloom
