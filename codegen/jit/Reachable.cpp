#include "codegen/jit/Reachable.h"

#include "codegen/jit/ProgramLibraries.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>

namespace irloom {
namespace {

class Search {
public:
    void add(llvm::Value* value) {
        if (auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(value); constant && m_seen.insert(constant).second)
            m_todo.push_back(constant);
    }

    Globals finish() {
        while (!m_todo.empty())
            visit(*m_todo.pop_back_val());
        return std::move(m_globals);
    }

private:
    void visit(llvm::Constant& constant) {
        addOperands(constant);
        if (auto* global = llvm::dyn_cast<llvm::GlobalValue>(&constant))
            m_globals.insert(global);
        if (auto* function = llvm::dyn_cast<llvm::Function>(&constant))
            for (llvm::Instruction& instruction : llvm::instructions(*function))
                addOperands(instruction);
    }

    void addOperands(llvm::User& user) {
        for (llvm::Value* operand : user.operand_values())
            add(operand);
    }

    llvm::SmallPtrSet<llvm::Constant*, 32> m_seen;
    llvm::SmallVector<llvm::Constant*> m_todo;
    Globals m_globals;
};

bool isNamedInAssembly(const llvm::GlobalValue& global) {
    return global.hasName() && llvm::StringRef(global.getParent()->getModuleInlineAsm()).contains(global.getName());
}

} // namespace

Globals reachableFrom(llvm::ArrayRef<llvm::Constant*> roots) {
    Search search;
    for (llvm::Constant* root : roots)
        search.add(root);
    return search.finish();
}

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
