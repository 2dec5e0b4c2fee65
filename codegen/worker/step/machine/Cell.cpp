#include "codegen/worker/step/machine/Cell.h"

#include <llvm/IR/DerivedTypes.h>

namespace irloom::step {

namespace {

unsigned cellsPerLane(unsigned width) {
    return (width + 63) / 64;
}

} // namespace

unsigned laneWidth(const llvm::Type& type) {
    return type.isPtrOrPtrVectorTy() ? 64 : type.getScalarSizeInBits();
}

unsigned laneCount(const llvm::Type& type) {
    const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(&type);
    return vector ? vector->getNumElements() : 1;
}

std::uint64_t cellCount(const llvm::Type& type) {
    if (type.isStructTy())
        return cellOffset(type, type.getStructNumElements());
    if (type.isArrayTy())
        return llvm::SaturatingMultiply(type.getArrayNumElements(), cellCount(*type.getArrayElementType()));
    return std::uint64_t(laneCount(type)) * cellsPerLane(laneWidth(type));
}

std::uint64_t cellOffset(const llvm::Type& aggregate, unsigned index) {
    if (aggregate.isArrayTy())
        return index * cellCount(*aggregate.getArrayElementType());
    std::uint64_t offset = 0;
    for (const llvm::Type* field : aggregate.subtypes().take_front(index))
        offset = llvm::SaturatingAdd(offset, cellCount(*field));
    return offset;
}

Lane readLane(const Cell* value, unsigned width, unsigned index) {
    const Cell* cell = value + (std::size_t(index) * cellsPerLane(width));
    Lane lane(llvm::APInt(width, 0));
    lane.taint = cell->taint;
    lane.provenance = cell->provenance;
    for (unsigned low = 0; low < width; low += 64, ++cell) {
        lane.bits.insertBits(cell->bits, low, std::min(64U, width - low));
        lane.unknown.insertBits(cell->unknown, low, std::min(64U, width - low));
    }
    return lane;
}

void writeLane(Cell* value, const Lane& lane, unsigned index) {
    const unsigned count = lane.bits.getNumWords();
    for (unsigned word = 0; word < count; ++word)
        value[(std::size_t(index) * count) + word] = {lane.bits.getRawData()[word], lane.unknown.getRawData()[word],
                                                      lane.taint, lane.provenance};
}

void forEachScalar(llvm::Type& type, Cell* value, llvm::function_ref<void(Cell*, llvm::Type&)> visit) {
    if (type.isAggregateType()) {
        const std::uint64_t count = type.isArrayTy() ? type.getArrayNumElements() : type.getStructNumElements();
        for (std::uint64_t index = 0; index < count && cellCount(type) > 0; ++index) {
            llvm::Type& part = *type.getContainedType(type.isArrayTy() ? 0 : index);
            forEachScalar(part, std::exchange(value, value + cellCount(part)), visit);
        }
        return;
    }
    for (std::size_t lane = 0; lane < laneCount(type) && laneWidth(type) > 0; ++lane)
        visit(value + (lane * cellsPerLane(laneWidth(type))), *type.getScalarType());
}

Lane joinLanes(const llvm::Type& type, const Cell* value, bool isBigEndian) {
    const unsigned width = laneWidth(type);
    Lane whole(llvm::APInt(width * laneCount(type), 0));
    for (unsigned index = 0; index < laneCount(type); ++index) {
        const Lane lane = readLane(value, width, isBigEndian ? laneCount(type) - 1 - index : index);
        whole.bits.insertBits(lane.bits, index * width);
        whole.unknown.insertBits(lane.unknown, index * width);
        if (lane.taint && !whole.taint.isPoison())
            whole.taint = lane.taint;
    }
    return whole;
}

void splitLanes(const llvm::Type& type, const Lane& whole, Cell* value, bool isBigEndian) {
    const unsigned width = laneWidth(type);
    for (unsigned index = 0; index < laneCount(type); ++index) {
        const Lane lane(whole.bits.extractBits(width, index * width), whole.unknown.extractBits(width, index * width),
                        whole.taint);
        writeLane(value, lane.taint.isPoison() ? Lane::tainted(width, lane.taint) : lane,
                  isBigEndian ? laneCount(type) - 1 - index : index);
    }
}

void taintAll(llvm::Type& type, Cell* value, Taint taint) {
    forEachScalar(type, value, [&](Cell* cells, const llvm::Type& scalar) {
        writeLane(cells, Lane::tainted(laneWidth(scalar), taint));
    });
}

} // namespace irloom::step
