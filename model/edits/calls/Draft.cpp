#include "model/edits/calls/Draft.h"

#include "model/core/Names.h"
#include "model/core/Numbering.h"
#include "model/core/Refusal.h"
#include "model/edits/module/FunctionProperties.h"
#include "model/edits/surgery/Uses.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Verifier.h>
#include <llvm/Transforms/Utils/Cloning.h>

namespace irloom {

llvm::Error checkVerifies(const llvm::Function& function) {
    return llvm::verifyFunction(function) ? refuse("First mend the errors in {0}.", nameOf(function))
                                          : llvm::Error::success();
}

bool dependsOnFrame(const llvm::Instruction& instruction) {
    namespace Intrinsic = llvm::Intrinsic;
    const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction);
    return call && (call->hasFnAttr(llvm::Attribute::ReturnsTwice) ||
                    llvm::is_contained({Intrinsic::vastart, Intrinsic::returnaddress, Intrinsic::addressofreturnaddress,
                                        Intrinsic::frameaddress, Intrinsic::sponentry, Intrinsic::localescape,
                                        Intrinsic::eh_sjlj_setjmp, Intrinsic::eh_dwarf_cfa, Intrinsic::eh_return_i32,
                                        Intrinsic::eh_return_i64, Intrinsic::icall_branch_funnel, Intrinsic::gcroot},
                                       call->getIntrinsicID()));
}

llvm::Error Draft::checkCanCopy(const llvm::Function& function) {
    for (const llvm::BasicBlock& block : function)
        if (block.hasAddressTaken())
            return refuse("{0} takes the address of {1}, so its code must stay where it is.", nameOf(function),
                          nameOf(block));
    if (function.hasFnAttribute(llvm::Attribute::Naked))
        return refuse("{0} is naked, so its code must stay where it is.", nameOf(function));
    return checkVerifies(function);
}

Draft::Draft(llvm::Function& original)
    : m_original(original), m_module("", original.getContext()),
      m_function(llvm::Function::Create(original.getFunctionType(), original.getLinkage(), original.getAddressSpace(),
                                        original.getName(), &m_module)) {
    const llvm::Module& home = *original.getParent();
    m_module.setDataLayout(home.getDataLayout());
    m_module.setTargetTriple(home.getTargetTriple());
    if (const llvm::NamedMDNode* flags = home.getModuleFlagsMetadata())
        for (const llvm::MDNode* flag : flags->operands())
            m_module.getOrInsertModuleFlagsMetadata()->addOperand(const_cast<llvm::MDNode*>(flag));
    m_function->copyAttributesFrom(&original);
    m_function->copyMetadata(&original, 0);

    // LLVM's own CloneFunction would also copy the debug info.
    llvm::ValueToValueMapTy copies;
    for (const auto [from, to] : llvm::zip_equal(original.args(), m_function->args())) {
        to.setName(from.getName());
        copies[&from] = &to;
    }
    for (llvm::BasicBlock& block : original) {
        llvm::BasicBlock* copy = llvm::CloneBasicBlock(&block, copies, "", m_function, nullptr, /*MapAtoms=*/false);
        copies[&block] = copy;
        m_copies[&block] = copy;
        for (const auto [from, to] : llvm::zip_equal(block, *copy))
            m_copies[&from] = &to;
    }
    const llvm::RemapFlags flags =
        llvm::RF_NoModuleLevelChanges | llvm::RF_IgnoreMissingLocals | llvm::RF_DoNotRemapAtoms;
    for (llvm::Instruction& instruction : llvm::instructions(*m_function)) {
        llvm::RemapInstruction(&instruction, copies, flags);
        llvm::RemapDbgRecordRange(&m_module, instruction.getDbgRecordRange(), copies, flags);
    }
}

std::vector<Draft::Piece> Draft::takeApart(llvm::Function& function) {
    std::vector<Piece> pieces;
    for (llvm::BasicBlock& block : llvm::make_early_inc_range(function)) {
        pieces.push_back({&block});
        for (llvm::Instruction& instruction : llvm::make_early_inc_range(block)) {
            pieces.push_back({&instruction});
            for (llvm::DbgRecord& record : llvm::make_early_inc_range(instruction.getDbgRecordRange())) {
                pieces.back().records.push_back(&record);
                record.removeFromParent();
            }
            instruction.removeFromParent();
        }
        block.removeFromParent();
    }
    return pieces;
}

void Draft::assemble(Transaction& transaction, const std::vector<Piece>& pieces, llvm::Function& function) {
    llvm::BasicBlock* block = nullptr;
    for (const Piece& piece : pieces) {
        if (auto* instruction = llvm::dyn_cast<llvm::Instruction>(piece.value))
            transaction.add(*instruction, *block, nullptr);
        else
            transaction.add(*(block = llvm::cast<llvm::BasicBlock>(piece.value)), function, nullptr);
    }
}

/// Where an instruction has the records that it had, the old ones serve, since the text knows those by their addresses.
void Draft::addRecords(Transaction& transaction, const std::vector<Piece>& pieces) const {
    llvm::DenseMap<const llvm::Value*, llvm::Value*> originals;
    for (const auto& [original, copy] : m_copies)
        if (copy)
            originals[copy] = original;
    for (const auto& [value, records] : pieces) {
        if (records.empty())
            continue;
        auto& instruction = llvm::cast<llvm::Instruction>(*value);
        auto* original = llvm::cast_or_null<llvm::Instruction>(originals.lookup(value));
        const auto isAlike = [](const llvm::DbgRecord* fresh, const llvm::DbgRecord& old) {
            return fresh->isEquivalentTo(old);
        };
        const bool keepsOld = original && instruction.getFunction() == &m_original &&
                              std::equal(records.begin(), records.end(), original->getDbgRecordRange().begin(),
                                         original->getDbgRecordRange().end(), isAlike);
        if (keepsOld)
            transaction.moveRecords(*original, instruction);
        for (llvm::DbgRecord* record : records) {
            if (keepsOld)
                record->deleteRecord();
            else
                transaction.add(*record, instruction);
        }
    }
}

void Draft::adoptBody(Transaction& transaction) {
    const auto oldBlocks = llvm::to_vector(llvm::make_pointer_range(m_original));
    for (const auto& [original, copy] : m_copies)
        if (original->hasName())
            transaction.setName(*original, "");
    const std::vector<Piece> pieces = takeApart(*m_function);
    assemble(transaction, pieces, m_original);
    for (const auto& [original, copy] : m_copies)
        if (copy && original->isUsedByMetadata() && enclosingFunction(*copy) == &m_original)
            replaceUses(transaction, *original, *copy);
    addRecords(transaction, pieces);
    for (llvm::BasicBlock* block : oldBlocks)
        transaction.remove(*block);
}

/// Returns it if it has a body.
llvm::Function* Draft::adoptNeighbour(Transaction& transaction, llvm::Function& made) {
    llvm::Module& home = *m_original.getParent();
    if (llvm::Function* known = made.isIntrinsic() ? home.getFunction(made.getName()) : nullptr)
        made.replaceAllUsesWith(known);
    if (made.use_empty())
        return nullptr;
    const std::vector<Piece> pieces = takeApart(made);
    made.removeFromParent();
    transaction.add(made, pieces.empty() ? nullptr : home.getFunctionList().getNextNode(m_original));
    assemble(transaction, pieces, made);
    addRecords(transaction, pieces);
    return pieces.empty() ? nullptr : &made;
}

llvm::Error Draft::adoptHeader(Transaction& transaction) {
    const FunctionId id = transaction.snapshot().idOf(&m_original);
    if (m_function->getAttributes() != m_original.getAttributes())
        IRLOOM_TRY(SetAttributes{id, m_function->getAttributes()}.perform(transaction));
    if (m_function->hasPersonalityFn() && !m_original.hasPersonalityFn())
        IRLOOM_TRY(SetPersonality{id, m_function->getPersonalityFn()}.perform(transaction));
    if (m_function->hasGC() && !m_original.hasGC())
        IRLOOM_TRY(SetCollector{id, m_function->getGC()}.perform(transaction));
    return llvm::Error::success();
}

/// What went to another function is new there, and takes only its comments along.
void Draft::passOnIds(Transaction& transaction) {
    const Snapshot& snapshot = transaction.snapshot();
    for (const auto& [original, copy] : m_copies) {
        if (!copy)
            continue;
        if (enclosingFunction(*copy) == &m_original)
            transaction.exchangeIds(*original, *copy);
        else if (Comments comments = snapshot.annotations().commentsOn(snapshot.idOf(original)); !comments.empty())
            transaction.setComments(snapshot.idOf(static_cast<llvm::Value*>(copy)), std::move(comments));
    }
}

llvm::Error Draft::adopt(Transaction& transaction) {
    std::vector<llvm::Function*> changed{&m_original};
    for (const auto [from, to] : llvm::zip_equal(m_function->args(), m_original.args()))
        from.replaceAllUsesWith(&to);
    for (llvm::Function& made : llvm::make_early_inc_range(m_module))
        if (llvm::Function* defined = &made == m_function ? nullptr : adoptNeighbour(transaction, made))
            changed.push_back(defined);
    adoptBody(transaction);
    passOnIds(transaction);
    // A location that the printer has no slot for is written in place, where it cannot be `distinct`.
    const auto isLocated = [](const llvm::Instruction& each) { return static_cast<bool>(each.getDebugLoc()); };
    if (m_original.getSubprogram() || llvm::any_of(llvm::instructions(m_original), isLocated))
        transaction.perform(&m_original,
                            [&numbering = transaction.snapshot().numbering()] { numbering.forgetSlots(); });
    IRLOOM_TRY(adoptHeader(transaction));
    for (const llvm::Function* function : changed) {
        std::string complaint;
        if (llvm::raw_string_ostream out(complaint); llvm::verifyFunction(*function, &out))
            return refuse("That would leave {0} invalid. LLVM says: {1}", nameOf(*function),
                          llvm::StringRef(complaint).split('\n').first);
    }
    return llvm::Error::success();
}

} // namespace irloom
