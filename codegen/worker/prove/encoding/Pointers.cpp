#include "codegen/worker/prove/encoding/Step.h"

#include <llvm/IR/GetElementPtrTypeIterator.h>

namespace irloom::prove {

// Computing and comparing addresses.

namespace {

/// Whether `index` times `stride` leaves the type.
Term productWraps(const Term& index, std::uint64_t stride, bool isSigned) {
    const unsigned width = widthOf(index);
    if (stride <= 1)
        return truth(false);
    const llvm::APInt factor = llvm::APInt(64, stride).zextOrTrunc(width);
    if (!isSigned)
        return folded(z3::ugt(index, number(llvm::APInt::getAllOnes(width).udiv(factor))));
    return either(folded(index > number(llvm::APInt::getSignedMaxValue(width).sdiv(factor))),
                  folded(index < number(llvm::APInt::getSignedMinValue(width).sdiv(factor))));
}

Term isNegativeOffset(const Term& offset) {
    return folded(offset < number(0, widthOf(offset)));
}

/// `in` is the base and then the indices.
Lane movedPointer(Step& step, const llvm::GetElementPtrInst& gep, llvm::ArrayRef<Lane> in) {
    const unsigned width = step.objects().pointerBits();
    const Term zero = number(0, width);
    Lane pointer = in.front();
    pointer.poison = truth(false);
    Term total = zero;
    Term wrapsSigned = truth(false);
    Term wrapsUnsigned = truth(false);
    Term strays = truth(false);
    for (auto level = llvm::gep_type_begin(gep); level != llvm::gep_type_end(gep); ++level) {
        const Term& given = (in = in.drop_front()).front().bits;
        Term offset = zero;
        if (level.isStruct()) {
            offset = number(
                step.layout.getStructLayout(level.getStructType())->getElementOffset(given.get_numeral_uint()), width);
        } else {
            const llvm::TypeSize stride = level.getSequentialElementStride(step.layout);
            if (stride.isScalable() || !llvm::isUIntN(width - 1, stride.getFixedValue()))
                step.unmodelled("a step of this size");
            const Term index = resized(given, width, true);
            offset = stride == 1 ? index : folded(index * number(stride, width));
            wrapsSigned =
                either(wrapsSigned,
                       either(productWraps(index, stride, true),
                              widthOf(given) > width ? resized(index, widthOf(given), true) != given : truth(false)));
            wrapsUnsigned = either(
                wrapsUnsigned, either(productWraps(index, stride, false),
                                      widthOf(given) > width ? resized(index, widthOf(given)) != given : truth(false)));
        }
        if (z3::eq(offset, zero))
            continue;
        Lane next = pointer;
        next.bits = offset.is_numeral() ? offsetBy(pointer.bits, offset.get_numeral_uint64()) : pointer.bits + offset;
        const Term sum = z3::eq(total, zero) ? offset : folded(total + offset);
        wrapsSigned = either(wrapsSigned, both(equal(isNegativeOffset(total), isNegativeOffset(offset)),
                                               no(equal(isNegativeOffset(sum), isNegativeOffset(offset)))));
        // Within an object no address wraps, so that need not be said.
        const Term staysInside = gep.isInBounds()
                                     ? both(step.objects().holds(pointer, zero), step.objects().holds(next, zero))
                                     : truth(false);
        strays = either(strays, both(no(equal(offset, zero)), no(staysInside)));
        if (!gep.isInBounds())
            wrapsSigned = either(wrapsSigned, choose(isNegativeOffset(offset), z3::ugt(next.bits, pointer.bits),
                                                     z3::ult(next.bits, pointer.bits)));
        wrapsUnsigned =
            either(wrapsUnsigned, gep.isInBounds() ? isNegativeOffset(offset) : z3::ult(next.bits, pointer.bits));
        pointer = next;
        total = sum;
    }
    if (gep.isInBounds())
        pointer = step.poisoned(pointer, either(strays, wrapsSigned), "the `inbounds`");
    else if (gep.hasNoUnsignedSignedWrap())
        pointer = step.poisoned(pointer, wrapsSigned, "the `nusw`");
    return gep.hasNoUnsignedWrap() ? step.poisoned(pointer, wrapsUnsigned, "the `nuw`") : pointer;
}

/// Where an object on the stack lies is the compiler's choice, as is whether two constants share their place.
Term hasOpenAddress(Step& step, const Lane& pointer) {
    Term isOpen = Objects::isLocal(pointer.object);
    for (const auto& [own, known] : step.objects().known()) {
        const auto* global = llvm::dyn_cast_or_null<llvm::GlobalValue>(known.origin);
        if (global && global->hasAtLeastLocalUnnamedAddr())
            isOpen = either(isOpen, isSameObject(pointer.object, number(own, objectBits)));
    }
    return isOpen;
}

/// Whether it has its addresses to itself now. One with lifetime markers, or behind `noalias`, may not.
Term ownsItsAddresses(Step& step, const Lane& pointer) {
    Term owns = both(step.objects().isAllocated(pointer.object, step.state.epoch),
                     no(equal(step.objects().sizeOf(pointer.object), number(0, widthOf(pointer.bits)))));
    for (const auto& [own, known] : step.objects().known()) {
        const auto* slot = llvm::dyn_cast_or_null<llvm::AllocaInst>(known.origin);
        const auto* global = llvm::dyn_cast_or_null<llvm::GlobalValue>(known.origin);
        const bool isSure = slot ? !hasLifetimeMarkers(*slot) && slot->isStaticAlloca()
                                 : global && !global->hasAtLeastLocalUnnamedAddr();
        if (!isSure)
            owns = both(owns, no(isSameObject(pointer.object, number(own, objectBits))));
    }
    return owns;
}

void noteComparison(Step& step, const Lane& first, const Lane& second) {
    const Term areDifferent = no(isSameObject(first.object, second.object));
    const auto isNull = [](const Lane& lane) { return lane.bits.is_numeral(); };
    if (areDifferent.is_false() || isNull(first) || isNull(second)) {
        for (const Lane* lane : {&first, &second})
            step.doubt(
                both(Objects::isLocal(lane->object), no(step.objects().holds(*lane, number(0, widthOf(lane->bits))))),
                "where an object lies");
        return;
    }
    capture(step, {first, second});
    step.world.noteAddressTaken(first.object);
    step.world.noteAddressTaken(second.object);
    step.doubt(both(areDifferent, either(hasOpenAddress(step, first), hasOpenAddress(step, second))),
               "where an object lies");
    step.world.addAxiom(
        whenever(both(areDifferent, both(ownsItsAddresses(step, first), ownsItsAddresses(step, second))),
                 step.objects().areApart(first.object, second.object)));
}

} // namespace

std::optional<Lanes> encodePointer(Step& step) {
    const auto& instruction = llvm::cast<llvm::Instruction>(step.place);
    if (const auto* gep = llvm::dyn_cast<llvm::GetElementPtrInst>(&instruction))
        return mapLanes(step, gep->getNumOperands(),
                        [&](llvm::ArrayRef<Lane> in) { return movedPointer(step, *gep, in); });
    if (llvm::isa<llvm::PtrToIntInst, llvm::PtrToAddrInst>(instruction)) {
        return mapLanes(step, 1, [&](llvm::ArrayRef<Lane> in) {
            capture(step, {in[0]});
            step.world.noteAddressTaken(in[0].object);
            std::ignore = step.objects().baseOf(in[0].object);
            step.doubt(Objects::isLocal(in[0].object), "where an object lies");
            return Lane{resized(in[0].bits, instruction.getType()->getScalarSizeInBits())};
        });
    }
    // The comparison itself is that of two integers.
    if (llvm::isa<llvm::ICmpInst>(instruction) && instruction.getOperand(0)->getType()->isPtrOrPtrVectorTy()) {
        const Lanes seconds = step.operand(1);
        for (const auto& [first, second] : llvm::zip_equal(step.operand(0), seconds))
            noteComparison(step, first, second);
    }
    return std::nullopt;
}

} // namespace irloom::prove
