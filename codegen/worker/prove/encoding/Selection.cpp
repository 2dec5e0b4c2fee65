#include "codegen/worker/prove/encoding/Step.h"

namespace irloom::prove {

// The instructions that pick and rearrange values.

namespace {

Lanes selected(Step& step, const llvm::Instruction& instruction) {
    const Lanes condition = step.operand(0);
    Lanes lanes = step.operand(1);
    const Lanes others = step.operand(2);
    for (std::size_t index = 0; index < lanes.size(); ++index) {
        const Lane& own = condition[condition.size() == 1 ? 0 : index];
        lanes[index] = choose(isSet(own.bits), lanes[index], others[index]);
        lanes[index].poison = either(own.poison, lanes[index].poison);
    }
    return underFastMath(step, std::move(lanes), *instruction.getType());
}

Lanes frozen(Step& step, const llvm::Instruction& instruction) {
    Lanes lanes = step.operand(0);
    for (const auto& [lane, scalar] : llvm::zip_equal(lanes, scalarsOf(*instruction.getType()))) {
        if (lane.poison.is_false())
            continue;
        // A pointer from poison reaches no object.
        Lane chosen{step.choice("freeze", lane.bits, lane.bits)};
        if (scalar->isPointerTy())
            step.doubt(lane.poison, "a frozen pointer");
        lane = choose(lane.poison, chosen, lane);
        lane.poison = truth(false);
    }
    return lanes;
}

Term isPastEnd(const Lane& index, std::size_t count) {
    const unsigned width = std::max(widthOf(index.bits), 32U);
    return folded(z3::uge(resized(index.bits, width), number(count, width)));
}

Lane underIndex(Step& step, Lane lane, const Lane& index, std::size_t count) {
    lane.poison = either(index.poison, lane.poison);
    return step.poisoned(lane, isPastEnd(index, count), "an index past the last lane");
}

Term wideIndex(const Lane& index) {
    return resized(index.bits, 32);
}

Lanes withElement(Step& step) {
    Lanes lanes = step.operand(0);
    const Lane element = step.operand(1).front();
    const Lane index = step.operand(2).front();
    for (std::size_t each = 0; each < lanes.size(); ++each)
        lanes[each] = underIndex(step, choose(equal(wideIndex(index), number(each, 32)), element, lanes[each]), index,
                                 lanes.size());
    return lanes;
}

Lanes shuffled(Step& step, const llvm::ShuffleVectorInst& shuffle) {
    const auto count = static_cast<int>(scalarsOf(*shuffle.getOperand(0)->getType()).size());
    // An operand that no lane is taken from is often `undef`.
    std::array<std::optional<Lanes>, 2> operands;
    Lanes lanes;
    for (const int source : shuffle.getShuffleMask()) {
        if (source < 0) {
            lanes.push_back(step.poisoned({number(0, bitsIn(*shuffle.getType()->getScalarType(), step.layout))},
                                          truth(true), "the `poison` in the mask"));
            continue;
        }
        std::optional<Lanes>& operand = operands.at(source / count);
        if (!operand)
            operand = step.operand(source / count);
        lanes.push_back((*operand)[source % count]);
    }
    return lanes;
}

std::size_t firstLaneOf(llvm::Type* type, llvm::ArrayRef<unsigned> path) {
    std::size_t first = 0;
    for (const unsigned index : path) {
        for (unsigned earlier = 0; earlier < index; ++earlier)
            first += scalarsOf(*type->getContainedType(type->isArrayTy() ? 0 : earlier)).size();
        type = type->getContainedType(type->isArrayTy() ? 0 : index);
    }
    return first;
}

Lanes reinterpreted(Step& step, const llvm::BitCastInst& cast) {
    Lanes from = step.operand(0);
    const auto count = static_cast<unsigned>(scalarsOf(*cast.getType()).size());
    if (count == from.size())
        return from;
    Lanes lanes = splitLane(joinLanes(from, step.layout), count, step.layout);
    // Poison reaches only the lanes that its bits do.
    for (std::size_t index = 0; index < count; ++index) {
        lanes[index].poison = truth(false);
        for (std::size_t source = index * from.size() / count; source * count < (index + 1) * from.size(); ++source)
            lanes[index].poison = either(lanes[index].poison, from[source].poison);
    }
    return lanes;
}

} // namespace

std::optional<Lanes> encodeSelection(Step& step) {
    const auto& instruction = llvm::cast<llvm::Instruction>(step.place);
    if (llvm::isa<llvm::SelectInst>(instruction))
        return selected(step, instruction);
    if (llvm::isa<llvm::FreezeInst>(instruction))
        return frozen(step, instruction);
    if (llvm::isa<llvm::InsertElementInst>(instruction))
        return withElement(step);
    if (llvm::isa<llvm::ExtractElementInst>(instruction)) {
        const Lanes lanes = step.operand(0);
        const Lane index = step.operand(1).front();
        return Lanes{underIndex(step, pick(lanes, wideIndex(index)), index, lanes.size())};
    }
    if (const auto* shuffle = llvm::dyn_cast<llvm::ShuffleVectorInst>(&instruction))
        return shuffled(step, *shuffle);
    if (const auto* cast = llvm::dyn_cast<llvm::BitCastInst>(&instruction))
        return reinterpreted(step, *cast);
    if (const auto* extract = llvm::dyn_cast<llvm::ExtractValueInst>(&instruction)) {
        const Lanes whole = step.operand(0);
        return Lanes(llvm::ArrayRef(whole).slice(firstLaneOf(extract->getOperand(0)->getType(), extract->getIndices()),
                                                 scalarsOf(*extract->getType()).size()));
    }
    if (const auto* insert = llvm::dyn_cast<llvm::InsertValueInst>(&instruction)) {
        Lanes whole = step.operand(0);
        llvm::copy(step.operand(1), whole.begin() + firstLaneOf(insert->getType(), insert->getIndices()));
        return whole;
    }
    return std::nullopt;
}

} // namespace irloom::prove
