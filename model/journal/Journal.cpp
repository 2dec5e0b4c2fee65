#include "model/journal/Journal.h"

#include "model/core/Snapshot.h"

#include <llvm/IR/DebugProgramInstruction.h>

namespace irloom {

namespace {

/// `Value::deleteValue` does not handle globals.
void destroy(llvm::Value* value) {
    if (auto* function = llvm::dyn_cast<llvm::Function>(value))
        delete function;
    else if (auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(value))
        delete variable;
    else if (auto* alias = llvm::dyn_cast<llvm::GlobalAlias>(value))
        delete alias;
    else if (auto* indirect = llvm::dyn_cast<llvm::GlobalIFunc>(value))
        delete indirect;
    else
        value->deleteValue();
}

} // namespace

Journal::Journal(std::shared_ptr<Snapshot> snapshot) : m_snapshot(std::move(snapshot)) {}

Journal::~Journal() {
    for (llvm::DbgRecord* record : m_isDone ? m_removedRecords : m_madeRecords)
        record->deleteRecord();
    for (llvm::Value* value : m_isDone ? m_removed : m_made) {
        if (const auto* function = llvm::dyn_cast<llvm::Function>(value)) {
            for (const llvm::Argument& argument : function->args())
                m_snapshot->ids().forget(argument);
        }
        m_snapshot->ids().forget(*value);
        destroy(value);
    }
}

void Journal::perform(Flip flip) {
    flip();
    m_flips.push_back(std::move(flip));
}

void Journal::undo() {
    for (Flip& flip : llvm::reverse(m_flips))
        flip();
    m_isDone = false;
}

void Journal::redo() {
    for (Flip& flip : m_flips)
        flip();
    m_isDone = true;
}

std::size_t Journal::bytes() const {
    constexpr std::size_t perFlip = 96;
    constexpr std::size_t perValue = 192;
    return (m_flips.size() * perFlip) +
           ((m_made.size() + m_removed.size() + m_madeRecords.size() + m_removedRecords.size()) * perValue);
}

} // namespace irloom
