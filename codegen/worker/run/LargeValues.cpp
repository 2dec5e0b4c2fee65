#include "codegen/worker/run/LargeValues.h"

#include "model/core/Marks.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace irloom {
namespace {

constexpr std::uint64_t largestValue = 2048;

bool isLarge(llvm::Type* type, const llvm::DataLayout& layout) {
    return type->isAggregateType() && !type->isScalableTy() && layout.getTypeAllocSize(type) > largestValue;
}

class Lowering {
public:
    explicit Lowering(Snapshot& snapshot) : m_snapshot(snapshot), m_layout(snapshot.module().getDataLayout()) {}

    void lowerLoad(llvm::LoadInst& load) {
        if (!isOnlyMoved(load))
            return;
        if (load.hasOneUse() && llvm::isa<llvm::StoreInst>(load.user_back()) &&
            load.user_back() == load.getNextNode()) {
            useFrom(load, load.getPointerOperand(), load.getAlign());
            return erase(load, nullptr);
        }
        llvm::BasicBlock& entry = load.getFunction()->getEntryBlock();
        llvm::AllocaInst* copy =
            llvm::IRBuilder<>(&entry, entry.begin()).CreateAlloca(load.getType(), nullptr, load.getName());
        llvm::Value* move =
            llvm::IRBuilder<>(&load).CreateMemCpy(copy, {}, load.getPointerOperand(), load.getAlign(), sizeOf(load));
        useFrom(load, copy, llvm::Align());
        erase(load, move);
    }

    void lowerStore(llvm::StoreInst& store, llvm::Constant& value) {
        llvm::IRBuilder<> builder(&store);
        if (value.isNullValue())
            return erase(store, builder.CreateMemSet(store.getPointerOperand(), builder.getInt8(0), sizeOf(value),
                                                     store.getAlign()));
        auto* copy = new llvm::GlobalVariable(m_snapshot.module(), value.getType(), /*isConstant=*/true,
                                              llvm::GlobalValue::PrivateLinkage, &value, "stored");
        erase(store, builder.CreateMemCpy(store.getPointerOperand(), store.getAlign(), copy, {}, sizeOf(value)));
    }

private:
    std::uint64_t sizeOf(const llvm::Value& value) const { return m_layout.getTypeStoreSize(value.getType()); }

    bool isOnlyMoved(const llvm::Value& value) const {
        return llvm::all_of(value.users(), [this](const llvm::User* user) {
            return llvm::isa<llvm::StoreInst>(user) || (llvm::isa<llvm::ExtractValueInst>(user) &&
                                                        (!isLarge(user->getType(), m_layout) || isOnlyMoved(*user)));
        });
    }

    /// Has the users of `value` take it from memory.
    void useFrom(llvm::Instruction& value, llvm::Value* address, llvm::Align alignment) {
        for (llvm::User* user : llvm::to_vector(value.users())) {
            llvm::IRBuilder<> builder(llvm::cast<llvm::Instruction>(user));
            if (auto* store = llvm::dyn_cast<llvm::StoreInst>(user)) {
                erase(*store, builder.CreateMemMove(store->getPointerOperand(), store->getAlign(), address, alignment,
                                                    sizeOf(value)));
                continue;
            }
            auto& part = llvm::cast<llvm::ExtractValueInst>(*user);
            llvm::SmallVector<llvm::Value*> indices{builder.getInt32(0)};
            for (const unsigned index : part.indices())
                indices.push_back(builder.getInt32(index));
            llvm::Value* place = builder.CreateGEP(value.getType(), address, indices);
            if (isLarge(part.getType(), m_layout)) {
                useFrom(part, place, llvm::Align());
                erase(part, place);
            } else {
                llvm::Value* loaded = builder.CreateAlignedLoad(part.getType(), place, llvm::Align());
                loaded->takeName(&part);
                part.replaceAllUsesWith(loaded);
                erase(part, loaded);
            }
        }
    }

    void erase(llvm::Instruction& instruction, llvm::Value* heir) {
        if (heir && !m_snapshot.idOf(heir))
            m_snapshot.ids().bind(m_snapshot.idOf(&instruction), *heir);
        m_snapshot.ids().forget(instruction);
        instruction.eraseFromParent();
    }

    Snapshot& m_snapshot;
    const llvm::DataLayout& m_layout;
};

} // namespace

void keepLargeValuesInMemory(Snapshot& snapshot) {
    std::vector<llvm::LoadInst*> loads;
    std::vector<llvm::StoreInst*> stores;
    for (llvm::Function& function : snapshot.module()) {
        for (llvm::Instruction& instruction : llvm::instructions(function)) {
            auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction);
            auto* store = llvm::dyn_cast<llvm::StoreInst>(&instruction);
            if ((!load && !store) || !isLarge(llvm::getLoadStoreType(&instruction), function.getDataLayout()))
                continue;
            if (load)
                loads.push_back(load);
            else if (llvm::isa<llvm::Constant>(store->getValueOperand()) && !hasHoles(*store))
                stores.push_back(store);
        }
    }
    Lowering lowering(snapshot);
    for (llvm::LoadInst* load : loads)
        lowering.lowerLoad(*load);
    for (llvm::StoreInst* store : stores)
        lowering.lowerStore(*store, *llvm::cast<llvm::Constant>(store->getValueOperand()));
}

} // namespace irloom
