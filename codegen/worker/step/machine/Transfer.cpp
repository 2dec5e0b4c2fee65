#include "codegen/worker/step/machine/Transfer.h"

#include <llvm/IR/DerivedTypes.h>

namespace irloom::step {

namespace {

/// Visits each scalar with its address and its first cell. A vector whose lanes share bytes is visited whole.
void forEachPiece(const llvm::DataLayout& layout, llvm::Type& type, Address address, std::size_t cell,
                  llvm::function_ref<void(llvm::Type&, Address, std::size_t)> visit) {
    if (cellCount(type) == 0)
        return;
    if (!type.isAggregateType() && !(type.isVectorTy() && laneWidth(type) % 8 == 0))
        return visit(type, address, cell);
    const std::uint64_t count = type.isStructTy()  ? type.getStructNumElements()
                                : type.isArrayTy() ? type.getArrayNumElements()
                                                   : laneCount(type);
    for (std::uint64_t index = 0; index < count; ++index) {
        llvm::Type& part = *type.getContainedType(type.isStructTy() ? index : 0);
        forEachPiece(layout, part, address + byteOffset(layout, type, index),
                     std::exchange(cell, cell + cellCount(part)), visit);
    }
}

} // namespace

void load(const Memory& memory, const Object& owner, const llvm::DataLayout& layout, llvm::Type& type, Address address,
          Cell* value, Moment now) {
    forEachPiece(layout, type, address, 0, [&](llvm::Type& piece, Address at, std::size_t cell) {
        const Lane whole = memory.get(owner, at, layout.getTypeSizeInBits(&piece), now);
        splitLanes(piece, piece.isPointerTy() ? whole.resized(laneWidth(piece)) : whole, value + cell,
                   layout.isBigEndian());
        if (piece.isPointerTy() && !whole.taint)
            value[cell].provenance = memory.provenanceAt(owner, at);
    });
}

void store(Memory& memory, const Object& owner, const llvm::DataLayout& layout, llvm::Type& type, Address address,
           const Cell* value) {
    if (const std::uint64_t size = type.isAggregateType() ? layout.getTypeStoreSize(&type).getFixedValue() : 0)
        memory.set(owner, address, Lane::tainted(8 * size, Taint::undefined()));
    forEachPiece(layout, type, address, 0, [&](llvm::Type& piece, Address at, std::size_t cell) {
        memory.set(owner, at,
                   piece.isPointerTy() ? readLane(value + cell, 64).resized(layout.getTypeSizeInBits(&piece))
                                       : joinLanes(piece, value + cell, layout.isBigEndian()));
    });
}

std::uint64_t byteOffset(const llvm::DataLayout& layout, llvm::Type& whole, std::uint64_t index) {
    if (auto* record = llvm::dyn_cast<llvm::StructType>(&whole))
        return layout.getStructLayout(record)->getElementOffset(index);
    return index * (whole.isArrayTy() ? layout.getTypeAllocSize(whole.getArrayElementType()).getFixedValue()
                                      : layout.getTypeSizeInBits(whole.getScalarType()).getFixedValue() / 8);
}

} // namespace irloom::step
