#include "codegen/worker/passes/Shells.h"

#include <llvm/IR/Instructions.h>

namespace irloom {
namespace {

bool isOnlyUnreachable(const llvm::Function& function) {
    return !function.isDeclaration() && llvm::isa<llvm::UnreachableInst>(function.front().front());
}

} // namespace

Shells::Shells(const llvm::Module& module) {
    for (const llvm::Function& function : module)
        afterPassOn(function);
}

void Shells::afterPassOn(const llvm::Function& function) {
    if (isOnlyUnreachable(function))
        m_lookAlikes.insert(&function);
}

bool Shells::isLiveDefinition(const llvm::Function& function) const {
    const bool isShell = isOnlyUnreachable(function) && function.isDiscardableIfUnused() && function.use_empty() &&
                         !m_lookAlikes.contains(&function);
    return !function.isDeclaration() && !isShell;
}

void Shells::erase(llvm::Module& module) const {
    for (llvm::Function& function : llvm::make_early_inc_range(module)) {
        const bool isShell = function.isDeclaration() ? function.hasLocalLinkage() : !isLiveDefinition(function);
        if (isShell && function.use_empty())
            function.eraseFromParent();
    }
}

} // namespace irloom
