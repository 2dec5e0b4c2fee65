#include "codegen/common/Targets.h"

#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/MC/TargetRegistry.h>
#include <llvm/Support/TargetSelect.h>

namespace irloom {
namespace {

/// LLVM lets this be repeated.
void registerBackEnds() {
    llvm::InitializeAllTargets();
    llvm::InitializeAllTargetMCs();
    llvm::InitializeAllAsmPrinters();
    llvm::InitializeAllAsmParsers();
}

std::vector<std::string> backEndNames() {
    registerBackEnds();
    std::vector<std::string> names;
    for (const llvm::Target& target : llvm::TargetRegistry::targets())
        names.emplace_back(target.getName());
    llvm::sort(names);
    return names;
}

} // namespace

const llvm::Target* backEndFor(const llvm::Triple& triple) {
    registerBackEnds();
    std::string reason;
    return llvm::TargetRegistry::lookupTarget(triple, reason);
}

llvm::Expected<llvm::Triple> targetNamed(llvm::StringRef name) {
    // Some back ends, such as x86-64, are not named as their triples are.
    const llvm::Triple::ArchType backEnd = llvm::Triple::getArchTypeForLLVMName(name);
    llvm::Triple triple(
        llvm::Triple::normalize(backEnd == llvm::Triple::UnknownArch ? name : llvm::Triple::getArchTypeName(backEnd)));
    if (!backEndFor(triple))
        return refuse("LLVM has no target for \"{0}\". Give a triple such as aarch64-linux-gnu, or one of: {1}.", name,
                      llvm::join(backEndNames(), ", "));
    return triple;
}

std::vector<std::string> suggestedTargets() {
    std::vector<std::string> targets{"x86_64-linux-gnu", "aarch64-linux-gnu",  "riscv64-linux-gnu",
                                     "wasm32-wasi",      "arm64-apple-macosx", "x86_64-windows-msvc"};
    llvm::append_range(targets, backEndNames());
    return targets;
}

} // namespace irloom
