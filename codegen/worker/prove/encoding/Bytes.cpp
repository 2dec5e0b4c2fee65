#include "codegen/worker/prove/encoding/Step.h"

namespace irloom::prove {

// Values as they lie in memory.

namespace {

/// Visits each part that starts at a byte of its own, with its offset. A vector whose lanes share bytes is one part.
void forEachPiece(llvm::Type& type, std::uint64_t offset, const llvm::DataLayout& layout,
                  llvm::function_ref<void(llvm::Type&, std::uint64_t)> visit) {
    const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(&type);
    if (auto* record = llvm::dyn_cast<llvm::StructType>(&type)) {
        for (const auto [index, field] : llvm::enumerate(record->elements()))
            forEachPiece(*field, offset + layout.getStructLayout(record)->getElementOffset(index), layout, visit);
    } else if (type.isArrayTy() || (vector && layout.typeSizeEqualsStoreSize(vector->getElementType()))) {
        llvm::Type& element = *type.getContainedType(0);
        const std::uint64_t stride = vector ? layout.getTypeStoreSize(&element) : layout.getTypeAllocSize(&element);
        for (std::uint64_t index = 0; index < (vector ? vector->getNumElements() : type.getArrayNumElements()); ++index)
            forEachPiece(element, offset + (index * stride), layout, visit);
    } else {
        visit(type, offset);
    }
}

Lane pointerFrom(Step& step, llvm::ArrayRef<Lane> bytes, Lane pointer) {
    Term isWhole = truth(true);
    for (const Lane& byte : bytes)
        isWhole = both(isWhole, equal(byte.object, bytes.front().object));
    const Term isNumber =
        either(no(isWhole), isSameObject(bytes.front().object, number(Objects::ofNumbers, objectBits)));
    const Term isNull = equal(pointer.bits, number(0, widthOf(pointer.bits)));
    step.doubt(both(isNumber, no(isNull)), "a pointer that is read from the bytes of a number");
    pointer.object = choose(
        isNumber, choose(isNull, number(0, objectBits), unknown("object.at", pointer.bits, smt().bv_sort(objectBits))),
        bytes.front().object);
    pointer.parameter = bytes.front().parameter;
    return pointer;
}

/// A byte that is surely uninitialised is `undef`. One that may be holds some value, which both sides must then read.
Lanes settled(Step& step, Lanes bytes) {
    const bool mayTellUndefined = llvm::any_of(step.world.pair().source, [](const llvm::BasicBlock& block) {
        return llvm::any_of(block, llvm::IsaPred<llvm::FreezeInst>);
    });
    Term isAnyBlank = truth(false);
    for (Lane& byte : bytes) {
        isAnyBlank = either(isAnyBlank, byte.isUninitialised);
        if (mayTellUndefined || byte.isUninitialised.is_true())
            byte = step.undefined(byte, byte.isUninitialised, "uninitialised memory");
    }
    step.doubt(isAnyBlank, "uninitialised memory");
    step.noteOddity(isAnyBlank, "uninitialised memory");
    if (llvm::cast<llvm::Instruction>(step.place).hasMetadata(llvm::LLVMContext::MD_noundef))
        step.noteOddity(isAnyBlank, "uninitialised memory under !noundef");
    return bytes;
}

} // namespace

Lanes bytesOf(const Lanes& lanes, llvm::Type& type, const llvm::DataLayout& layout) {
    const Term ofNumbers = number(Objects::ofNumbers, objectBits);
    Lanes bytes(layout.getTypeStoreSize(&type),
                {.bits = number(0, 8), .object = ofNumbers, .isUninitialised = truth(true)});
    llvm::ArrayRef<Lane> rest = lanes;
    forEachPiece(type, 0, layout, [&](llvm::Type& piece, std::uint64_t offset) {
        const std::size_t count = scalarsOf(piece).size();
        Lane whole = piece.isPointerTy() ? rest.front() : joinLanes(Lanes(rest.take_front(count)), layout);
        rest = rest.drop_front(count);
        const auto size = static_cast<unsigned>(layout.getTypeStoreSize(&piece));
        whole.bits = resized(whole.bits, 8 * size);
        whole.object = piece.isPointerTy() ? whole.object : ofNumbers;
        llvm::copy(splitLane(whole, size, layout), bytes.begin() + offset);
    });
    return bytes;
}

Lanes fromBytes(Step& step, llvm::ArrayRef<Lane> bytes, llvm::Type& type) {
    Lanes lanes;
    forEachPiece(type, 0, step.layout, [&](llvm::Type& piece, std::uint64_t offset) {
        const Lanes own = settled(step, Lanes(bytes.slice(offset, step.layout.getTypeStoreSize(&piece))));
        Lane whole = joinLanes(own, step.layout);
        Term isAllPoison = truth(true);
        Term holdsPointer = truth(false);
        for (const Lane& byte : own) {
            isAllPoison = both(isAllPoison, byte.poison);
            holdsPointer =
                either(holdsPointer, no(either(equal(byte.object, number(0, objectBits)),
                                               isSameObject(byte.object, number(Objects::ofNumbers, objectBits)))));
        }
        // LLVM itself copies such bytes as integers, which the Language Reference does not yet give a meaning.
        step.doubt(both(whole.poison, no(isAllPoison)), "a value of which only some bytes are poison");
        if (piece.isPointerTy())
            return lanes.push_back(pointerFrom(step, own, whole));
        step.doubt(holdsPointer, "a number that is read from the bytes of a pointer");
        const unsigned width = bitsIn(piece, step.layout);
        if (width < widthOf(whole.bits))
            step.doubt(slice(whole.bits, width, widthOf(whole.bits) - width) != 0,
                       "the spare bits of a narrow value in memory");
        whole.bits = slice(whole.bits, 0, width);
        llvm::append_range(lanes, splitLane(whole, scalarsOf(piece).size(), step.layout));
    });
    return lanes;
}

} // namespace irloom::prove
