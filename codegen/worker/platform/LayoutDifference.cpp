#include "codegen/worker/platform/LayoutDifference.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Operator.h>

namespace irloom {
namespace {

using Cause = std::optional<std::string>;

/// Whether a variable is only ever read and written whole, so that nothing can see its bytes.
bool isOnlyUsedWhole(const llvm::Value& address) {
    const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&address);
    const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(&address);
    const llvm::Type* type = slot ? slot->getAllocatedType() : global ? global->getValueType() : nullptr;
    return type && llvm::all_of(address.uses(), [type](const llvm::Use& use) {
               const llvm::User* user = use.getUser();
               if (llvm::isa<llvm::LifetimeIntrinsic>(user))
                   return true;
               const bool isAddress =
                   llvm::isa<llvm::LoadInst>(user) || (llvm::isa<llvm::StoreInst>(user) && use.getOperandNo() == 1);
               return isAddress && llvm::getLoadStoreType(user) == type;
           });
}

class Comparer {
public:
    Comparer(const llvm::DataLayout& own, const llvm::DataLayout& other, llvm::StringRef ownName,
             llvm::StringRef otherName)
        : m_own(own), m_other(other), m_ownName(ownName), m_otherName(otherName) {}

    /// Of the user itself, and of the constants that it holds.
    Cause ofUser(const llvm::User& user) {
        if (Cause cause = ofOperation(user))
            return cause;
        for (const llvm::Value* operand : user.operand_values()) {
            const auto* constant = llvm::dyn_cast_or_null<llvm::Constant>(operand);
            if (!constant || llvm::isa<llvm::GlobalValue>(constant) || !m_seen.insert(constant).second)
                continue;
            if (Cause cause = ofUser(*constant))
                return cause;
        }
        return std::nullopt;
    }

private:
    Cause ofOperation(const llvm::User& user) {
        if (const auto* global = llvm::dyn_cast<llvm::GlobalVariable>(&user))
            return global->getName().starts_with("llvm.") ? std::nullopt : ofAccess(*global, global->getValueType());
        if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&user))
            return ofAccess(*slot, slot->getAllocatedType());
        if (const llvm::Value* address = llvm::getLoadStorePointerOperand(&user))
            return ofAccess(*address, llvm::getLoadStoreType(&user));
        if (llvm::isa<llvm::AtomicRMWInst, llvm::AtomicCmpXchgInst>(user))
            return ofAccess(*user.getOperand(0), user.getOperand(1)->getType());
        if (const auto* step = llvm::dyn_cast<llvm::GEPOperator>(&user))
            return ofStep(*step);
        if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&user))
            return ofCall(*call);
        const unsigned opcode = llvm::Operator::getOpcode(&user);
        if (llvm::is_contained({llvm::Instruction::PtrToInt, llvm::Instruction::PtrToAddr, llvm::Instruction::IntToPtr},
                               opcode))
            return ofPlaces(llvm::PointerType::get(user.getContext(), 0));
        const bool regroups =
            opcode == llvm::Instruction::BitCast &&
            user.getType()->getScalarSizeInBits() != user.getOperand(0)->getType()->getScalarSizeInBits();
        return regroups ? ofByteOrder() : std::nullopt;
    }

    Cause ofStep(const llvm::GEPOperator& step) {
        // A narrower address wraps, where a wider one would not.
        const bool hasWideIndex = llvm::any_of(step.indices(), [this](const llvm::Use& index) {
            return !llvm::isa<llvm::ConstantInt>(index) &&
                   index->getType()->getScalarSizeInBits() > m_own.getIndexSizeInBits(0);
        });
        return hasWideIndex && !step.isInBounds() && m_own.getIndexSizeInBits(0) != m_other.getIndexSizeInBits(0)
                   ? ofPlaces(step.getPointerOperandType())
                   : ofPlaces(step.getSourceElementType());
    }

    Cause ofCall(const llvm::CallBase& call) {
        for (unsigned index = 0; index < call.arg_size(); ++index) {
            if (Cause cause = call.isByValArgument(index) ? ofPlaces(call.getParamByValType(index)) : std::nullopt)
                return cause;
        }
        // Such an intrinsic moves a vector to or from memory.
        const bool movesLanes = llvm::isa<llvm::IntrinsicInst>(call) && call.mayReadOrWriteMemory() &&
                                !llvm::isa<llvm::MemIntrinsic, llvm::LifetimeIntrinsic>(call);
        return movesLanes ? ofByteOrder() : std::nullopt;
    }

    Cause ofAccess(const llvm::Value& address, llvm::Type* type) {
        const auto [entry, isNew] = m_isUsedWhole.try_emplace(&address);
        if (isNew)
            entry->second = isOnlyUsedWhole(address);
        if (entry->second)
            return std::nullopt;
        if (Cause cause = ofPlaces(type))
            return cause;
        while (type->isArrayTy())
            type = type->getArrayElementType();
        return type->isIntegerTy(8) || type->isIntegerTy(1) ? std::nullopt : ofByteOrder();
    }

    Cause ofByteOrder() const {
        if (m_own.isBigEndian() == m_other.isBigEndian())
            return std::nullopt;
        const auto order = [](const llvm::DataLayout& layout) { return layout.isBigEndian() ? "big" : "little"; };
        return sentence("memory is {0}-endian {1} and {2}-endian {3}", order(m_own), m_ownName, order(m_other),
                        m_otherName);
    }

    Cause ofPlaces(llvm::Type* type) {
        if (!type->isSized() || type->isScalableTy() || !m_seenTypes.insert(type).second)
            return std::nullopt;
        if (m_own.getTypeAllocSize(type) != m_other.getTypeAllocSize(type))
            return sentence("{0} takes {1} {2} and {3} {4}", nameOf(*type),
                            counted(m_own.getTypeAllocSize(type), "byte"), m_ownName,
                            m_other.getTypeAllocSize(type).getFixedValue(), m_otherName);
        auto* record = llvm::dyn_cast<llvm::StructType>(type);
        for (const auto [index, part] : llvm::enumerate(type->subtypes())) {
            if (record && offsetIn(m_own, record, index) != offsetIn(m_other, record, index))
                return sentence("field {0} of {1} is at offset {2} {3} and at {4} {5}", index, nameOf(*type),
                                offsetIn(m_own, record, index), m_ownName, offsetIn(m_other, record, index),
                                m_otherName);
            if (Cause cause = ofPlaces(part))
                return cause;
        }
        return std::nullopt;
    }

    static std::uint64_t offsetIn(const llvm::DataLayout& layout, llvm::StructType* record, unsigned field) {
        return layout.getStructLayout(record)->getElementOffset(field);
    }

    const llvm::DataLayout& m_own;
    const llvm::DataLayout& m_other;
    llvm::StringRef m_ownName;
    llvm::StringRef m_otherName;
    llvm::SmallPtrSet<const llvm::Constant*, 32> m_seen;
    llvm::SmallPtrSet<const llvm::Type*, 32> m_seenTypes;
    llvm::DenseMap<const llvm::Value*, bool> m_isUsedWhole;
};

} // namespace

std::optional<LayoutDifference> layoutDifference(const llvm::Module& module, const llvm::DataLayout& other,
                                                 llvm::StringRef ownName, llvm::StringRef otherName) {
    if (module.getDataLayout() == other)
        return std::nullopt;
    Comparer comparer(module.getDataLayout(), other, ownName, otherName);
    for (const llvm::Function& function : module) {
        for (const llvm::Instruction& instruction : llvm::instructions(function)) {
            if (Cause cause = comparer.ofUser(instruction))
                return LayoutDifference{*cause, &instruction};
        }
    }
    for (const llvm::GlobalValue& global : module.global_values()) {
        if (Cause cause = comparer.ofUser(global))
            return LayoutDifference{*cause, &global};
    }
    return std::nullopt;
}

} // namespace irloom
