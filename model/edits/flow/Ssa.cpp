#include "model/core/Marks.h"
#include "model/edits/flow/Dataflow.h"
#include "model/edits/surgery/Building.h"
#include "model/edits/surgery/Lookup.h"
#include "model/edits/surgery/Uses.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/Transforms/Utils/SSAUpdater.h>

namespace irloom {

namespace {

/// LLVM's SSAUpdater, whose phis go through the journal.
class PhiPlacer {
public:
    explicit PhiPlacer(llvm::Type* type) { m_updater.Initialize(type, ""); }

    llvm::SSAUpdater* operator->() { return &m_updater; }

    /// The updater put its phis straight into their blocks. They are taken out, and added again as an edit adds.
    ValueId adoptPhis(Transaction& transaction, const std::string& name) {
        std::vector<llvm::BasicBlock*> blocks;
        for (llvm::PHINode* phi : m_phis) {
            blocks.push_back(phi->getParent());
            phi->removeFromParent();
        }
        for (const auto [phi, block] : llvm::zip_equal(m_phis, blocks)) {
            if (llvm::any_of(phi->operand_values(), llvm::IsaPred<llvm::PoisonValue>))
                phi->setMetadata(holeMark, markNode(phi->getContext()));
            insertAbove(transaction, *phi, *block->getFirstNonPHIIt(), name);
        }
        return m_phis.empty() ? ValueId() : transaction.snapshot().idOf(m_phis.front());
    }

    llvm::ArrayRef<llvm::PHINode*> phis() const { return m_phis; }

private:
    llvm::SmallVector<llvm::PHINode*> m_phis;
    llvm::SSAUpdater m_updater{&m_phis};
};

/// The updater takes a block's predecessors from its phis, and crashes if those are wrong.
llvm::Error checkPhisAreSound(const llvm::Function& function) {
    for (const llvm::BasicBlock& block : function) {
        const auto predecessors = llvm::to_vector(llvm::predecessors(&block));
        for (const llvm::PHINode& phi : block.phis()) {
            if (!std::ranges::is_permutation(phi.blocks(), predecessors))
                return refuse("First give {0} one entry for each edge into its block.", nameOf(phi));
        }
    }
    return llvm::Error::success();
}

std::vector<llvm::Use*> undominatedUses(llvm::Instruction& value) {
    const llvm::DominatorTree tree(*value.getFunction());
    std::vector<llvm::Use*> uses;
    for (llvm::Use& use : value.uses()) {
        if (!tree.dominates(&value, use))
            uses.push_back(&use);
    }
    return uses;
}

bool isPlainAccess(const llvm::User* user, const llvm::AllocaInst& slot) {
    if (llvm::isa<llvm::LifetimeIntrinsic>(user))
        return true;
    if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(user))
        return load->isSimple() && load->getType() == slot.getAllocatedType();
    const auto* store = llvm::dyn_cast<llvm::StoreInst>(user);
    return store && store->isSimple() && store->getValueOperand() != &slot &&
           store->getValueOperand()->getType() == slot.getAllocatedType();
}

/// For each load of the slot, what was stored there. That may be another of the loads.
llvm::MapVector<llvm::Value*, llvm::Value*> storedValues(llvm::AllocaInst& slot, PhiPlacer& placer) {
    llvm::MapVector<llvm::Value*, llvm::Value*> values;
    for (llvm::BasicBlock& block : *slot.getFunction()) {
        llvm::Value* stored = nullptr;
        for (llvm::Instruction& instruction : block) {
            if (&instruction == &slot)
                stored = llvm::UndefValue::get(slot.getAllocatedType());
            if (llvm::getLoadStorePointerOperand(&instruction) != &slot)
                continue;
            if (llvm::isa<llvm::StoreInst>(instruction))
                stored = instruction.getOperand(0);
            else
                values[&instruction] = stored;
        }
        if (stored)
            placer->AddAvailableValue(&block, stored);
    }
    for (auto& [load, value] : values)
        value = value ? value : placer->GetValueInMiddleOfBlock(llvm::cast<llvm::Instruction>(load)->getParent());
    return values;
}

/// A source variable that lived in the slot now takes each value that is stored there, and each of the new phis.
void followVariables(Transaction& transaction, llvm::AllocaInst& slot, llvm::ArrayRef<llvm::PHINode*> phis) {
    for (llvm::DbgVariableRecord* declaration : llvm::findDVRDeclares(&slot)) {
        if (!declaration->getMarker() || declaration->getExpression()->isComplex())
            continue;
        const auto note = [&](llvm::Value* value, llvm::Instruction& above) {
            transaction.add(*llvm::DbgVariableRecord::createDbgVariableRecord(value, declaration->getVariable(),
                                                                              declaration->getExpression(),
                                                                              declaration->getDebugLoc()),
                            above);
        };
        for (llvm::PHINode* phi : phis)
            note(phi, *phi->getParent()->getFirstNonPHIIt());
        for (llvm::User* user : slot.users())
            if (auto* store = llvm::dyn_cast<llvm::StoreInst>(user))
                note(store->getValueOperand(), *store);
        transaction.remove(*declaration);
    }
}

} // namespace

llvm::Error PromoteSlot::check(const Snapshot& snapshot) const {
    const auto* allocation = llvm::dyn_cast_or_null<llvm::AllocaInst>(snapshot.find(slot));
    if (!allocation || allocation->isArrayAllocation())
        return refuse("Choose an alloca of one value.");
    for (const llvm::User* user : allocation->users()) {
        if (!isPlainAccess(user, *allocation))
            return refuse("{0} must stay in memory, because {1} does more than load or store all of it.",
                          nameOf(*allocation), describe(*llvm::cast<llvm::Instruction>(user)));
    }
    return checkPhisAreSound(*allocation->getFunction());
}

llvm::Expected<ValueId> PromoteSlot::perform(Transaction& transaction) const {
    auto& allocation = *llvm::cast<llvm::AllocaInst>(transaction.snapshot().find(slot));
    PhiPlacer placer(allocation.getAllocatedType());
    auto values = storedValues(allocation, placer);
    llvm::StringRef name = allocation.getName();
    name.consume_back(".slot") || name.consume_back(".addr");
    const std::string phiName = name.str();
    transaction.setName(allocation, "");
    const ValueId firstPhi = placer.adoptPhis(transaction, phiName);
    followVariables(transaction, allocation, placer.phis());
    for (llvm::User* access : llvm::to_vector(allocation.users()))
        transaction.remove(*llvm::cast<llvm::Instruction>(access));
    for (const auto& [load, first] : values) {
        llvm::Value* value = first;
        // Bounded, since in unreachable code the loads can form a ring.
        for (std::size_t steps = 0; values.contains(value) && steps < values.size(); ++steps)
            value = values.lookup(value);
        if (values.contains(value) || llvm::isa<llvm::PoisonValue>(value))
            leaveHoles(transaction, *load);
        else
            replaceUses(transaction, *load, *value);
    }
    transaction.remove(allocation);
    leaveHoles(transaction, allocation);
    return firstPhi;
}

llvm::Error InsertPhis::check(const Snapshot& snapshot) const {
    auto definition = lookUp(snapshot, value);
    IRLOOM_TRY(definition);
    if (!definition->getType()->isSized() || definition->isTerminator())
        return refuse("No phi can carry the result of {0}.", describe(*definition));
    const std::vector<llvm::Use*> uses = undominatedUses(*definition);
    if (uses.empty())
        return refuse("{0} is computed on every path to its uses, so it needs no phi.", nameOf(*definition));
    return checkPhisAreSound(*definition->getFunction());
}

llvm::Expected<ValueId> InsertPhis::perform(Transaction& transaction) const {
    llvm::Instruction& definition = *transaction.snapshot().find(value);
    PhiPlacer placer(definition.getType());
    placer->AddAvailableValue(definition.getParent(), &definition);
    std::vector<std::pair<llvm::Use*, llvm::Value*>> rewires;
    for (llvm::Use* use : undominatedUses(definition)) {
        auto* user = llvm::cast<llvm::Instruction>(use->getUser());
        const auto* phi = llvm::dyn_cast<llvm::PHINode>(user);
        rewires.emplace_back(use, phi ? placer->GetValueAtEndOfBlock(phi->getIncomingBlock(*use))
                                      : placer->GetValueInMiddleOfBlock(user->getParent()));
    }
    const ValueId firstPhi = placer.adoptPhis(
        transaction, definition.hasName() ? definition.getName().take_front(100).str() + ".joined" : "");
    for (const auto& [use, replacement] : rewires) {
        if (llvm::isa<llvm::PoisonValue>(replacement))
            return refuse("No path leads from {0} to {1}, so a phi cannot bring it there.", nameOf(definition),
                          describe(*llvm::cast<llvm::Instruction>(use->getUser())));
        transaction.setOperand(*use, replacement);
    }
    return firstPhi;
}

} // namespace irloom
