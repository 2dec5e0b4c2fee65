#include "codegen/worker/step/session/HeapTypes.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/Instructions.h>

namespace irloom::step {

namespace {

constexpr std::size_t mostCopies = 200;

/// The values that may be the same pointer: through variables, phis, returns and parameters.
llvm::SetVector<const llvm::Value*> copiesOf(const llvm::Value& pointer) {
    llvm::SetVector<const llvm::Value*> copies;
    copies.insert(&pointer);
    const auto addUsers = [&](const llvm::Value& holder, auto isCopy) {
        for (const llvm::User* user : holder.users()) {
            if (isCopy(user))
                copies.insert(user);
        }
    };
    for (std::size_t index = 0; index < std::min(copies.size(), mostCopies); ++index) {
        for (const llvm::Use& use : copies[index]->uses()) {
            const auto* store = llvm::dyn_cast<llvm::StoreInst>(use.getUser());
            const auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
            const llvm::Function* callee = call ? call->getCalledFunction() : nullptr;
            if (llvm::isa<llvm::PHINode, llvm::SelectInst>(use.getUser()))
                copies.insert(use.getUser());
            else if (store && use.getOperandNo() == 0 &&
                     llvm::isa<llvm::AllocaInst, llvm::GlobalVariable>(store->getPointerOperand()))
                addUsers(*store->getPointerOperand(), llvm::IsaPred<llvm::LoadInst>);
            else if (const auto* exit = llvm::dyn_cast<llvm::ReturnInst>(use.getUser()))
                addUsers(*exit->getFunction(), llvm::IsaPred<llvm::CallBase>);
            else if (callee && use.getOperandNo() < callee->arg_size())
                copies.insert(callee->getArg(use.getOperandNo()));
        }
    }
    return copies;
}

} // namespace

llvm::Type* typeOfBlocksFrom(const llvm::Value& call, std::uint64_t size, const llvm::DataLayout& layout) {
    const auto sizeOf = [&](llvm::Type* type) {
        return type->isScalableTy() ? 0 : layout.getTypeAllocSize(type).getFixedValue();
    };
    llvm::SetVector<llvm::Type*> stepped;
    llvm::Type* whole = nullptr;
    for (const llvm::Value* copy : copiesOf(call)) {
        for (const llvm::User* user : copy->users()) {
            const auto* step = llvm::dyn_cast<llvm::GetElementPtrInst>(user);
            if (llvm::getPointerOperand(user) != copy)
                continue;
            // Optimised code steps by bytes, whatever is there.
            if (step && sizeOf(step->getSourceElementType()) > 1 && size % sizeOf(step->getSourceElementType()) == 0)
                stepped.insert(step->getSourceElementType());
            else if (!step && sizeOf(llvm::getLoadStoreType(user)) == size)
                whole = llvm::getLoadStoreType(user);
        }
    }
    // One allocator may serve several types.
    if (stepped.size() > 1)
        stepped.remove_if([&](llvm::Type* type) { return sizeOf(type) != size; });
    return stepped.size() == 1 ? stepped.front() : stepped.empty() ? whole : nullptr;
}

} // namespace irloom::step
