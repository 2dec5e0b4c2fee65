#include "model/diagnostics/warnings/Address.h"

#include <llvm/IR/GlobalVariable.h>
#include <llvm/IR/Instructions.h>
#include <llvm/IR/Operator.h>

namespace irloom {

namespace {

constexpr int mostSteps = 8;
/// Sums of numbers this wide cannot overflow.
constexpr unsigned widestOffset = 56;

std::optional<std::int64_t> offsetOf(const llvm::GEPOperator& step, const llvm::DataLayout& layout) {
    llvm::APInt offset(layout.getIndexSizeInBits(step.getPointerAddressSpace()), 0);
    if (!step.getSourceElementType()->isSized() || !step.accumulateConstantOffset(layout, offset) ||
        !offset.isSignedIntN(widestOffset))
        return std::nullopt;
    return offset.getSExtValue();
}

} // namespace

Address addressOf(const llvm::Value& pointer, const llvm::DataLayout& layout) {
    Address address{&pointer, 0};
    for (int steps = 0; steps < mostSteps; ++steps) {
        const auto* step = llvm::dyn_cast<llvm::GEPOperator>(address.object);
        if (!step || !step->getType()->isPointerTy())
            break;
        const auto offset = address.offset ? offsetOf(*step, layout) : std::nullopt;
        address = {step->getPointerOperand(), offset ? std::optional(address.offset.value_or(0) + *offset) : offset};
    }
    return address;
}

llvm::Type* contentTypeOf(const llvm::Value& object) {
    if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&object))
        return slot->isArrayAllocation() ? nullptr : slot->getAllocatedType();
    const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&object);
    return variable ? variable->getValueType() : nullptr;
}

std::optional<std::int64_t> sizeOf(const llvm::Value& object, const llvm::DataLayout& layout) {
    std::optional<llvm::TypeSize> size;
    if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&object)) {
        const auto* count = llvm::dyn_cast<llvm::ConstantInt>(slot->getArraySize());
        if (count && count->getValue().isIntN(widestOffset) && slot->getAllocatedType()->isSized() &&
            !slot->getAllocatedType()->isScalableTy())
            size = slot->getAllocationSize(layout);
    } else if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&object)) {
        if (variable->hasDefinitiveInitializer() && variable->getValueType()->isSized())
            size = layout.getTypeAllocSize(variable->getValueType());
    }
    if (!size || size->isScalable() || !llvm::isUInt<widestOffset>(size->getFixedValue()))
        return std::nullopt;
    return static_cast<std::int64_t>(size->getFixedValue());
}

} // namespace irloom
