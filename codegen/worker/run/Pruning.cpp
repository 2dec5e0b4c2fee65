#include "codegen/worker/run/Pruning.h"

#include "codegen/common/ProgramLibraries.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace irloom {
namespace {

bool isNamedInAssembly(const llvm::GlobalValue& global) {
    return global.hasName() && llvm::StringRef(global.getParent()->getModuleInlineAsm()).contains(global.getName());
}

} // namespace

std::vector<llvm::Constant*> hiddenRoots(llvm::Module& module) {
    std::vector<llvm::Constant*> roots;
    for (llvm::GlobalValue& global : module.global_values()) {
        const bool isInOwnSection =
            llvm::isa<llvm::GlobalVariable>(global) && global.hasSection() && global.getSection() != "llvm.metadata";
        if (global.getName() == "llvm.global_ctors" || global.getName() == "llvm.global_dtors" || isInOwnSection ||
            isNamedInAssembly(global) || replacesAllocator(global))
            roots.push_back(&global);
    }
    return roots;
}

void keepOnly(Snapshot& snapshot, const Globals& kept) {
    llvm::Module& module = snapshot.module();
    std::vector<llvm::GlobalValue*> dropped;
    for (llvm::GlobalValue& global : module.global_values())
        if (!kept.contains(&global))
            dropped.push_back(&global);
    for (llvm::GlobalValue* global : dropped) {
        snapshot.ids().forget(*global);
        if (auto* function = llvm::dyn_cast<llvm::Function>(global)) {
            snapshot.ids().forgetBody(*function);
            function->deleteBody();
        }
    }
    for (llvm::GlobalValue* global : dropped) {
        global->replaceAllUsesWith(llvm::PoisonValue::get(global->getType()));
        global->eraseFromParent();
    }
}

} // namespace irloom
