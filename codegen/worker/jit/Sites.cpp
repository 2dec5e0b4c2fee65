#include "codegen/worker/jit/Sites.h"

#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/Analysis/Loads.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/PatternMatch.h>

namespace irloom {
namespace {

/// Whether a load or a store stays inside a variable that it may touch. Most of unoptimised code does.
bool isSafeAccess(const llvm::Instruction& access) {
    const llvm::Value* pointer = llvm::getLoadStorePointerOperand(&access);
    const llvm::Value* object = llvm::getUnderlyingObject(pointer);
    const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(object);
    const bool isAllowed =
        global ? !global->isConstant() || llvm::isa<llvm::LoadInst>(access) : llvm::isa<llvm::AllocaInst>(object);
    return isAllowed &&
           llvm::isDereferenceablePointer(pointer, llvm::getLoadStoreType(&access), access.getDataLayout());
}

bool canFault(const llvm::Instruction& instruction) {
    if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(instruction))
        return !isSafeAccess(instruction);
    if (const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&instruction))
        return !intrinsic->isAssumeLikeIntrinsic() && intrinsic->mayReadOrWriteMemory();
    if (const auto* variable = llvm::dyn_cast<llvm::AllocaInst>(&instruction))
        return !variable->isStaticAlloca();
    if (instruction.isIntDivRem())
        return !llvm::isSafeToSpeculativelyExecute(&instruction);
    return llvm::isa<llvm::CallBase, llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst, llvm::VAArgInst,
                     llvm::IndirectBrInst>(instruction);
}

/// The code generator would drop such a division, and the run would go on with any value.
bool dividesByConstantZero(const llvm::Instruction& instruction) {
    return instruction.isIntDivRem() &&
           llvm::PatternMatch::match(instruction.getOperand(1), llvm::PatternMatch::m_Zero());
}

std::optional<Site> siteAt(const llvm::Instruction& instruction, const LocalNames& names) {
    if (isOpenEnd(instruction))
        return Site{{},
                    Outcome::Unfinished,
                    sentence("The run reached block {0}, which is unfinished.", names(*instruction.getParent()))};
    if (hasHoles(instruction))
        return Site{{},
                    Outcome::Unfinished,
                    sentence("The run reached {0}, which still lacks an operand.", describe(instruction))};
    if (llvm::isa<llvm::UnreachableInst>(instruction))
        return Site{{},
                    Outcome::Crashed,
                    sentence("The run reached 'unreachable' in block {0}.", names(*instruction.getParent()))};
    if (dividesByConstantZero(instruction))
        return Site{{}, Outcome::Crashed, "Division by zero."};
    return canFault(instruction) ? std::optional(Site{}) : std::nullopt;
}

llvm::BasicBlock::iterator placeBefore(llvm::Instruction& instruction) {
    return llvm::isa<llvm::PHINode>(instruction) || instruction.isEHPad()
               ? instruction.getParent()->getFirstInsertionPt()
               : instruction.getIterator();
}

void instrument(llvm::Instruction& instruction, std::uint32_t index, llvm::GlobalVariable& current, StopFunction stop) {
    llvm::IRBuilder<> builder(instruction.getParent(), placeBefore(instruction));
    if (!stop) {
        builder.CreateStore(builder.getInt32(index), &current, /*isVolatile=*/true);
        return;
    }
    llvm::Value* callee =
        builder.CreateIntToPtr(builder.getInt64(reinterpret_cast<std::uintptr_t>(stop)), builder.getPtrTy());
    builder.CreateCall(llvm::FunctionType::get(builder.getVoidTy(), builder.getInt32Ty(), false), callee,
                       builder.getInt32(index));
}

llvm::GlobalVariable& addCurrentSite(llvm::Module& module) {
    auto* zero = llvm::ConstantInt::get(llvm::Type::getInt32Ty(module.getContext()), 0);
    auto* current = new llvm::GlobalVariable(module, zero->getType(), /*isConstant=*/false,
                                             llvm::GlobalValue::ExternalLinkage, zero, currentSiteName);
    current->setVisibility(llvm::GlobalValue::HiddenVisibility);
    return *current;
}

} // namespace

std::vector<Site> addSites(const Units& units, StopFunction stop) {
    const Snapshot& snapshot = units.program();
    std::vector<Site> sites(1);
    std::vector<llvm::Instruction*> instructions(1);
    for (llvm::Function& function : snapshot.module()) {
        if (function.hasFnAttribute(llvm::Attribute::Naked))
            continue;
        const LocalNames names(function);
        for (llvm::Instruction& instruction : llvm::instructions(function)) {
            if (std::optional<Site> site = siteAt(instruction, names)) {
                site->location = units.locationOf(instruction);
                // A fault in code that the user did not write is blamed on the call that led there.
                if (!site->location && site->message.empty())
                    continue;
                sites.push_back(std::move(*site));
                instructions.push_back(&instruction);
            }
        }
    }
    llvm::GlobalVariable& current = addCurrentSite(snapshot.module());
    for (std::uint32_t index = 1; index < sites.size(); ++index)
        instrument(*instructions[index], index, current, sites[index].message.empty() ? nullptr : stop);
    return sites;
}

} // namespace irloom
