#pragma once

#include "model/core/Snapshot.h"
#include "model/journal/Change.h"
#include "model/journal/Journal.h"
#include "model/text/splice/Reach.h"

namespace irloom {

/// The primitive changes that edits are made of. Each is journalled, and notes what it touches.
///
/// `add` takes a new value with no parent and gives it an id. `remove` takes a value that nothing will use once the
/// edit is complete. A null `before` means at the end. A value made in this transaction may also be changed directly.
class Transaction {
public:
    Transaction(Snapshot& snapshot, Journal& journal) : m_snapshot(snapshot), m_journal(journal) {}

    const Snapshot& snapshot() const { return m_snapshot; }
    const Change& change() const { return m_change; }

    /// The instruction goes above the debug records of `before`.
    void add(llvm::Instruction& fresh, llvm::BasicBlock& block, llvm::Instruction* before);
    /// Its debug records stay behind.
    void move(llvm::Instruction& instruction, llvm::BasicBlock& block, llvm::Instruction* before);
    void moveWithRecords(llvm::Instruction& instruction, llvm::BasicBlock& block, llvm::Instruction* before);
    /// Its debug records pass to the next instruction, or go if there is none.
    void remove(llvm::Instruction& instruction);
    /// Puts the debug records of `from` above those of `to`.
    void moveRecords(llvm::Instruction& from, llvm::Instruction& to);
    /// Below the other records of `owner`.
    void add(llvm::DbgRecord& fresh, llvm::Instruction& owner);
    void remove(llvm::DbgRecord& record);

    void add(llvm::BasicBlock& fresh, llvm::Function& function, llvm::BasicBlock* before);
    /// In another function, the names in the block must be free.
    void move(llvm::BasicBlock& block, llvm::Function& function, llvm::BasicBlock* before);
    /// With its instructions.
    void remove(llvm::BasicBlock& block);

    /// `before` is of the same kind: a function, a variable, an alias or an ifunc.
    void add(llvm::GlobalValue& fresh, llvm::GlobalValue* before);
    /// With its blocks, if it has any.
    void remove(llvm::GlobalValue& global);

    void setOperand(llvm::Use& use, llvm::Value* value);
    /// `name` must be free: LLVM would add a number that differs each time.
    void setName(llvm::Value& value, llvm::StringRef name);
    void setMetadata(llvm::Instruction& instruction, llvm::StringRef kind, llvm::MDNode* node);
    void exchangeIds(llvm::Value& first, llvm::Value& second);

    void setPlace(BlockId block, std::optional<Place> place);
    void setComments(ValueId owner, Comments comments);

    /// Makes any other change to `owner`, which is null for the module itself.
    void perform(const llvm::Value* owner, Journal::Flip flip);

    /// Sets a property that `get()` reads and `set(value)` writes.
    template <class T, class Get, class Set>
    void assign(const llvm::Value* owner, T value, Get get, Set set) {
        perform(owner, [held = std::move(value), get, set]() mutable { set(std::exchange(held, get())); });
    }

    /// Sets a member of the annotations.
    template <class T>
    void annotate(T Annotations::* member, T value) {
        m_journal.perform(
            [&slot = m_snapshot.annotations().*member, held = std::move(value)]() mutable { std::swap(slot, held); });
    }

    /// The last step: makes the same change to the text.
    void spliceText();
    /// How much text the journal keeps for that.
    std::size_t bytesOfText() const { return m_bytesOfText; }

private:
    void touch(const llvm::Value* value);
    void reach(const llvm::Value* value);
    void touchAnnotationOf(ValueId owner);
    void leaveRecordsBehind(llvm::Instruction& instruction);
    void setAssignment(llvm::DbgVariableRecord& record, llvm::DIAssignID* id);

    Snapshot& m_snapshot;
    Journal& m_journal;
    Change m_change;
    Reach m_reach;
    std::size_t m_bytesOfText = 0;
};

} // namespace irloom
