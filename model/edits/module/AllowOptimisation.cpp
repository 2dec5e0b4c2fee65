#include "model/edits/module/AllowOptimisation.h"

#include "model/core/Snapshot.h"
#include "model/edits/module/FunctionProperties.h"

namespace irloom {

Edit allowOptimisation(const Snapshot& snapshot) {
    Sequence edit{"Remove optnone"};
    for (const llvm::Function& function : snapshot.module()) {
        if (function.hasOptNone())
            edit.edits.emplace_back(SetAttributes{
                snapshot.idOf(&function), function.getAttributes()
                                              .removeFnAttribute(snapshot.context(), llvm::Attribute::OptimizeNone)
                                              .removeFnAttribute(snapshot.context(), llvm::Attribute::NoInline)});
    }
    return edit;
}

std::size_t countOptNone(const llvm::Module& module) {
    return llvm::count_if(module, [](const llvm::Function& each) { return each.hasOptNone(); });
}

} // namespace irloom
