#include "model/journal/Transaction.h"

#include "model/core/EntryExchange.h"
#include "model/journal/Placements.h"
#include "model/text/splice/TextUpdate.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/DebugProgramInstruction.h>

namespace irloom {

namespace {

auto recordsOf(llvm::Instruction& instruction) {
    return llvm::to_vector(llvm::make_pointer_range(instruction.getDbgRecordRange()));
}

/// As for instructions, the verifier must not find a detached record through its !DIAssignID.
llvm::DbgVariableRecord* asAssignment(llvm::DbgRecord& record) {
    auto* variable = llvm::dyn_cast<llvm::DbgVariableRecord>(&record);
    return variable && variable->isDbgAssign() ? variable : nullptr;
}

} // namespace

void Transaction::add(llvm::Instruction& fresh, llvm::BasicBlock& block, llvm::Instruction* before) {
    // The verifier follows a !DIAssignID to every instruction that has it, and crashes on a detached one.
    llvm::MDNode* assignment = fresh.getMetadata(llvm::LLVMContext::MD_DIAssignID);
    fresh.setMetadata(llvm::LLVMContext::MD_DIAssignID, nullptr);
    m_snapshot.ids().assign(fresh);
    m_journal.noteMade(fresh);
    m_journal.perform(placement(fresh, &block, before));
    touch(&fresh);
    if (assignment)
        setMetadata(fresh, "DIAssignID", assignment);
}

void Transaction::move(llvm::Instruction& instruction, llvm::BasicBlock& block, llvm::Instruction* before) {
    touch(&instruction);
    m_reach.moved.insert(m_snapshot.idOf(&instruction));
    leaveRecordsBehind(instruction);
    m_journal.perform(placement(instruction, &block, before));
    touch(&instruction);
}

void Transaction::moveWithRecords(llvm::Instruction& instruction, llvm::BasicBlock& block, llvm::Instruction* before) {
    const auto records = recordsOf(instruction);
    for (llvm::DbgRecord* record : records)
        m_journal.perform(placement(*record, nullptr, nullptr));
    move(instruction, block, before);
    for (llvm::DbgRecord* record : records)
        m_journal.perform(placement(*record, &instruction, nullptr));
}

void Transaction::remove(llvm::Instruction& instruction) {
    touch(&instruction);
    leaveRecordsBehind(instruction);
    if (instruction.getMetadata(llvm::LLVMContext::MD_DIAssignID))
        setMetadata(instruction, "DIAssignID", nullptr);
    m_journal.noteRemoved(instruction);
    m_journal.perform(placement(instruction, nullptr, nullptr));
}

void Transaction::moveRecords(llvm::Instruction& from, llvm::Instruction& to) {
    llvm::DbgRecord* first = to.hasDbgRecords() ? &*to.getDbgRecordRange().begin() : nullptr;
    for (llvm::DbgRecord* record : recordsOf(from))
        m_journal.perform(placement(*record, &to, first));
}

void Transaction::leaveRecordsBehind(llvm::Instruction& instruction) {
    if (llvm::Instruction* next = instruction.getNextNode())
        return moveRecords(instruction, *next);
    for (llvm::DbgRecord* record : recordsOf(instruction))
        remove(*record);
}

void Transaction::setAssignment(llvm::DbgVariableRecord& record, llvm::DIAssignID* id) {
    assign(
        record.getInstruction(), id, [&record] { return record.getAssignID(); },
        [&record](llvm::DIAssignID* other) { record.setAssignId(other); });
}

void Transaction::add(llvm::DbgRecord& fresh, llvm::Instruction& owner) {
    llvm::DbgVariableRecord* assignment = asAssignment(fresh);
    llvm::DIAssignID* id = assignment ? assignment->getAssignID() : nullptr;
    if (assignment)
        assignment->setAssignId(llvm::DIAssignID::getDistinct(m_snapshot.context()));
    m_journal.noteMade(fresh);
    m_journal.perform(placement(fresh, &owner, nullptr));
    touch(&owner);
    if (assignment)
        setAssignment(*assignment, id);
}

void Transaction::remove(llvm::DbgRecord& record) {
    touch(record.getInstruction());
    if (llvm::DbgVariableRecord* assignment = asAssignment(record))
        setAssignment(*assignment, llvm::DIAssignID::getDistinct(m_snapshot.context()));
    m_journal.noteRemoved(record);
    m_journal.perform(placement(record, nullptr, nullptr));
}

void Transaction::add(llvm::BasicBlock& fresh, llvm::Function& function, llvm::BasicBlock* before) {
    m_snapshot.ids().assign(fresh);
    m_journal.noteMade(fresh);
    move(fresh, function, before);
}

void Transaction::move(llvm::BasicBlock& block, llvm::Function& function, llvm::BasicBlock* before) {
    if (block.getParent())
        touch(&block);
    m_journal.perform(placement(block, &function, before));
    touch(&block);
}

void Transaction::remove(llvm::BasicBlock& block) {
    touch(&block);
    while (!block.empty())
        remove(block.back());
    m_journal.noteRemoved(block);
    m_journal.perform(placement(block, nullptr, nullptr));
}

void Transaction::add(llvm::GlobalValue& fresh, llvm::GlobalValue* before) {
    m_snapshot.ids().assign(fresh);
    if (auto* function = llvm::dyn_cast<llvm::Function>(&fresh)) {
        for (llvm::Argument& argument : function->args())
            m_snapshot.ids().assign(argument);
    }
    m_journal.noteMade(fresh);
    m_journal.perform(placement(fresh, &m_snapshot.module(), before));
    touch(&fresh);
}

void Transaction::remove(llvm::GlobalValue& global) {
    touch(&global);
    if (auto* function = llvm::dyn_cast<llvm::Function>(&global)) {
        while (!function->empty())
            remove(function->back());
    }
    m_journal.noteRemoved(global);
    m_journal.perform(placement(global, nullptr, nullptr));
}

void Transaction::setOperand(llvm::Use& use, llvm::Value* value) {
    // By number, because a phi or a switch moves its uses when it grows.
    llvm::User* user = use.getUser();
    const unsigned number = use.getOperandNo();
    assign(
        user, value, [=] { return user->getOperandUse(number).get(); },
        [=](llvm::Value* operand) { user->getOperandUse(number).set(operand); });
}

void Transaction::setName(llvm::Value& value, llvm::StringRef name) {
    assign(
        &value, name.str(), [&value] { return value.getName().str(); },
        [&value](const std::string& text) { value.setName(text); });
}

void Transaction::setMetadata(llvm::Instruction& instruction, llvm::StringRef kind, llvm::MDNode* node) {
    const unsigned id = m_snapshot.context().getMDKindID(kind);
    assign(
        &instruction, node, [&instruction, id] { return instruction.getMetadata(id); },
        [&instruction, id](llvm::MDNode* attached) { instruction.setMetadata(id, attached); });
}

void Transaction::exchangeIds(llvm::Value& first, llvm::Value& second) {
    m_journal.perform([&ids = m_snapshot.ids(), &first, &second] { ids.exchange(first, second); });
    touch(&first);
    touch(&second);
}

void Transaction::setPlace(BlockId block, std::optional<Place> place) {
    touchAnnotationOf(block);
    m_journal.perform(entryExchange(m_snapshot.annotations().places, block, place));
}

void Transaction::setComments(ValueId owner, Comments comments) {
    touchAnnotationOf(owner);
    reach(m_snapshot.find(owner));
    auto entry = comments.empty() ? std::nullopt : std::optional(std::move(comments));
    m_journal.perform(entryExchange(m_snapshot.annotations().comments, owner, std::move(entry)));
}

void Transaction::perform(const llvm::Value* owner, Journal::Flip flip) {
    touch(owner);
    m_journal.perform(std::move(flip));
}

void Transaction::touch(const llvm::Value* value) {
    const bool isSymbol = !value || llvm::isa<llvm::Constant>(value);
    m_change.extent = std::max(m_change.extent, isSymbol ? Change::Extent::Symbols : Change::Extent::Bodies);
    if (!isSymbol)
        touchAnnotationOf(m_snapshot.idOf(value));
    m_reach.includesModule |= !value;
    reach(value);
}

void Transaction::reach(const llvm::Value* value) {
    const auto* global = llvm::dyn_cast_or_null<llvm::GlobalValue>(value);
    const GlobalId id = m_snapshot.idOf(global || !value ? global : enclosingFunction(*value));
    if (id && (m_reach.globals.empty() || m_reach.globals.back() != id))
        m_reach.globals.push_back(id);
}

void Transaction::spliceText() {
    llvm::sort(m_reach.globals);
    m_reach.globals.erase(llvm::unique(m_reach.globals), m_reach.globals.end());
    if (!m_reach.includesModule)
        m_change.globals = m_reach.globals;
    for (const GlobalId id : m_reach.globals) {
        if (const llvm::GlobalValue* global = m_snapshot.find(id))
            m_reach.globalNames[id] = global->getName();
    }
    if (m_reach.includesModule) {
        for (const llvm::StructType* type : m_snapshot.annotations().structs)
            m_reach.structNames[type] = type->getName();
    }
    // Only now is it known what to look at, and the journal can still show how that was.
    m_journal.undo();
    TextUpdate update(m_snapshot, std::move(m_reach));
    m_journal.redo();
    m_bytesOfText = update.bytesReached();
    update.finish(Crowding::Name, [this](Journal::Flip flip) { m_journal.perform(std::move(flip)); });
}

void Transaction::touchAnnotationOf(ValueId owner) {
    if (const FunctionId function = m_snapshot.functionOf(owner); function && !m_change.touches(function))
        m_change.functions.push_back(function);
}

} // namespace irloom
