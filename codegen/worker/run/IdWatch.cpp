#include "codegen/worker/run/IdWatch.h"

#include <llvm/IR/Module.h>

namespace irloom {

IdWatch::IdWatch(llvm::Module& module, IdTable& ids) {
    const auto watch = [&](llvm::Value& value) { m_handles.emplace_back(value, ids); };
    llvm::for_each(module.global_values(), watch);
    for (llvm::Function& function : module) {
        llvm::for_each(function.args(), watch);
        for (llvm::BasicBlock& block : function) {
            watch(block);
            llvm::for_each(block, watch);
        }
    }
}

void IdWatch::Handle::deleted() {
    m_ids->forget(*getValPtr());
    CallbackVH::deleted();
}

} // namespace irloom
