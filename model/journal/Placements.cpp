#include "model/journal/Placements.h"

#include <llvm/IR/DebugProgramInstruction.h>

namespace irloom {

namespace {

/// Holds a detached user's operands.
class ParkedOperands {
public:
    void park(llvm::User& user) {
        for (llvm::Use& use : user.operands()) {
            m_operands.push_back(use.get());
            use.set(nullptr);
        }
    }

    void restore(llvm::User& user) {
        for (const auto [index, operand] : llvm::enumerate(m_operands))
            user.getOperandUse(index).set(operand);
        m_operands.clear();
    }

private:
    std::vector<llvm::Value*> m_operands;
};

template <class Global, class List>
auto positionOf(llvm::GlobalValue* before, List&& list) {
    return before ? llvm::cast<Global>(before)->getIterator() : list.end();
}

/// A module can only append these, so those that should follow are appended again.
template <class Global, class List>
void insertByAppending(Global& global, llvm::GlobalValue* before, List list, llvm::function_ref<void(Global*)> append) {
    const auto followers =
        llvm::to_vector(llvm::make_pointer_range(llvm::make_range(positionOf<Global>(before, list), list.end())));
    append(&global);
    for (Global* follower : followers) {
        follower->removeFromParent();
        append(follower);
    }
}

void insertGlobal(llvm::GlobalValue& global, llvm::Module& module, llvm::GlobalValue* before) {
    if (auto* function = llvm::dyn_cast<llvm::Function>(&global))
        module.getFunctionList().insert(positionOf<llvm::Function>(before, module), function);
    else if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global))
        module.insertGlobalVariable(positionOf<llvm::GlobalVariable>(before, module.globals()), variable);
    else if (auto* alias = llvm::dyn_cast<llvm::GlobalAlias>(&global))
        insertByAppending<llvm::GlobalAlias>(*alias, before, module.aliases(),
                                             [&](auto* each) { module.insertAlias(each); });
    else
        insertByAppending<llvm::GlobalIFunc>(llvm::cast<llvm::GlobalIFunc>(global), before, module.ifuncs(),
                                             [&](auto* each) { module.insertIFunc(each); });
}

template <class Global, class List>
llvm::GlobalValue* nextIn(llvm::GlobalValue& global, List&& list) {
    const auto next = std::next(llvm::cast<Global>(global).getIterator());
    return next == list.end() ? nullptr : &*next;
}

llvm::GlobalValue* nextGlobal(llvm::GlobalValue& global) {
    llvm::Module& module = *global.getParent();
    if (llvm::isa<llvm::Function>(global))
        return nextIn<llvm::Function>(global, module);
    if (llvm::isa<llvm::GlobalVariable>(global))
        return nextIn<llvm::GlobalVariable>(global, module.globals());
    return llvm::isa<llvm::GlobalAlias>(global) ? nextIn<llvm::GlobalAlias>(global, module.aliases())
                                                : nextIn<llvm::GlobalIFunc>(global, module.ifuncs());
}

llvm::DbgRecord* nextRecord(llvm::DbgRecord& record) {
    const auto next = std::next(record.getIterator());
    return next == record.getMarker()->getDbgRecordRange().end() ? nullptr : &*next;
}

} // namespace

Journal::Flip placement(llvm::Instruction& instruction, llvm::BasicBlock* block, llvm::Instruction* before) {
    return [&instruction, block, before, parked = ParkedOperands()]() mutable {
        llvm::BasicBlock* const from = instruction.getParent();
        llvm::Instruction* const next = from ? instruction.getNextNode() : nullptr;
        if (from)
            instruction.removeFromParent();
        if (block) {
            auto position = before ? before->getIterator() : block->end();
            // Without the head bit, the instruction would adopt the debug records of `before`.
            position.setHeadBit(true);
            instruction.insertBefore(*block, position);
            parked.restore(instruction);
        } else {
            parked.park(instruction);
        }
        block = from;
        before = next;
    };
}

Journal::Flip placement(llvm::BasicBlock& block, llvm::Function* function, llvm::BasicBlock* before) {
    return [&block, function, before]() mutable {
        llvm::Function* const from = block.getParent();
        llvm::BasicBlock* const next = from ? block.getNextNode() : nullptr;
        if (from)
            block.removeFromParent();
        if (function)
            block.insertInto(function, before);
        function = from;
        before = next;
    };
}

Journal::Flip placement(llvm::GlobalValue& global, llvm::Module* module, llvm::GlobalValue* before) {
    return [&global, module, before, parked = ParkedOperands()]() mutable {
        llvm::Module* const from = global.getParent();
        llvm::GlobalValue* const next = from ? nextGlobal(global) : nullptr;
        if (from)
            global.removeFromParent();
        if (module) {
            insertGlobal(global, *module, before);
            parked.restore(global);
        } else {
            parked.park(global);
        }
        module = from;
        before = next;
    };
}

Journal::Flip placement(llvm::DbgRecord& record, llvm::Instruction* owner, llvm::DbgRecord* before) {
    return [&record, owner, before]() mutable {
        llvm::Instruction* const from = record.getMarker() ? record.getMarker()->MarkedInstr : nullptr;
        llvm::DbgRecord* const next = from ? nextRecord(record) : nullptr;
        if (from)
            record.removeFromParent();
        if (before)
            record.insertBefore(before);
        else if (owner)
            owner->getParent()->createMarker(owner)->insertDbgRecord(&record, false);
        owner = from;
        before = next;
    };
}

} // namespace irloom
