#include "model/edits/ValueEdits.h"
#include "model/edits/surgery/Building.h"
#include "model/edits/surgery/Edges.h"
#include "model/edits/surgery/Lookup.h"
#include "model/edits/surgery/Phis.h"
#include "model/edits/surgery/Uses.h"

#include <llvm/ADT/SetVector.h>

namespace irloom {

namespace {

/// What is to be deleted, with all of its parts.
class Doomed {
public:
    Doomed(const Snapshot& snapshot, const std::vector<ValueId>& values) {
        for (const ValueId id : values)
            add(*snapshot.find(id));
    }

    bool contains(const llvm::Value* value) const { return m_values.contains(const_cast<llvm::Value*>(value)); }

    template <class T>
    std::vector<T*> all() const {
        std::vector<T*> found;
        for (llvm::Value* value : m_values) {
            if (auto* each = llvm::dyn_cast<T>(value))
                found.push_back(each);
        }
        return found;
    }

    /// The functions that stay and lose blocks.
    llvm::SetVector<llvm::Function*> thinnedFunctions() const {
        llvm::SetVector<llvm::Function*> functions;
        for (llvm::BasicBlock* block : all<llvm::BasicBlock>()) {
            if (!contains(block->getParent()))
                functions.insert(block->getParent());
        }
        return functions;
    }

private:
    void add(llvm::Value& value) {
        m_values.insert(&value);
        if (auto* function = llvm::dyn_cast<llvm::Function>(&value))
            llvm::for_each(*function, [this](llvm::BasicBlock& block) { add(block); });
        else if (auto* block = llvm::dyn_cast<llvm::BasicBlock>(&value))
            llvm::for_each(*block, [this](llvm::Instruction& instruction) { add(instruction); });
    }

    llvm::SetVector<llvm::Value*> m_values;
};

/// What operands hold of a value: itself, or for a block its address. Null if there is none.
llvm::Value* usedForm(llvm::Value* value) {
    const auto* block = llvm::dyn_cast<llvm::BasicBlock>(value);
    return block ? llvm::BlockAddress::lookup(block) : value;
}

void cutLoose(Transaction& transaction, llvm::BasicBlock& survivor, const Doomed& doomed) {
    const auto isDoomed = [&](const llvm::BasicBlock* block) { return doomed.contains(block); };
    for (auto targets = blocksOf(survivor.back()); llvm::any_of(targets, isDoomed); targets = blocksOf(survivor.back()))
        removeEdge(transaction, survivor, targets.rend() - llvm::find_if(llvm::reverse(targets), isDoomed) - 1);
    changePhis(transaction, survivor, [&](Recipe& phi) { removeEntries(phi, isDoomed); });
}

void removeInstruction(Transaction& transaction, llvm::Instruction& instruction) {
    if (instruction.isTerminator())
        return reopen(transaction, *instruction.getParent());
    transaction.remove(instruction);
    leaveHoles(transaction, instruction);
}

/// Removes whole blocks and globals, and then mends what used them.
void removeContainers(Transaction& transaction, const Doomed& doomed) {
    for (llvm::BasicBlock* block : doomed.all<llvm::BasicBlock>())
        transaction.remove(*block);
    for (llvm::GlobalValue* global : doomed.all<llvm::GlobalValue>())
        transaction.remove(*global);
    for (llvm::Value* value : doomed.all<llvm::Value>()) {
        if (llvm::Value* used = usedForm(value))
            leaveHoles(transaction, *used);
    }
}

} // namespace

llvm::Error Delete::check(const Snapshot& snapshot) const {
    for (const ValueId id : values) {
        IRLOOM_TRY(lookUp(snapshot, id));
        if (snapshot.find(id.as<ArgumentId>()))
            return refuse("To remove an argument, change the function's signature.");
    }
    const Doomed doomed(snapshot, values);
    for (llvm::Function* function : doomed.thinnedFunctions()) {
        if (llvm::all_of(*function, [&](const llvm::BasicBlock& block) { return doomed.contains(&block); }))
            return refuse("{0} needs at least one block. Delete the function instead.", nameOf(*function));
    }
    for (llvm::Value* value : doomed.all<llvm::Value>()) {
        if (const llvm::Value* used = usedForm(value))
            IRLOOM_TRY(checkCanLeaveHoles(*used, [&](const llvm::Value& user) { return doomed.contains(&user); }));
    }
    return llvm::Error::success();
}

llvm::Expected<ValueId> Delete::perform(Transaction& transaction) const {
    const Snapshot& snapshot = transaction.snapshot();
    std::vector<ValueId> containers;
    for (const ValueId id : values) {
        if (llvm::Instruction* instruction = snapshot.find(id.as<InstructionId>()))
            removeInstruction(transaction, *instruction);
        else if (snapshot.find(id))
            containers.push_back(id);
    }
    const Doomed doomed(snapshot, containers);
    for (llvm::Function* function : doomed.thinnedFunctions()) {
        for (llvm::BasicBlock& block : *function) {
            if (!doomed.contains(&block))
                cutLoose(transaction, block, doomed);
        }
    }
    // Cutting edges rebuilt the phis of doomed blocks, so their parts are gathered again.
    removeContainers(transaction, Doomed(snapshot, containers));
    return ValueId();
}

} // namespace irloom
