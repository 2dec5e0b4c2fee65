#include "codegen/worker/prove/encoding/Step.h"

#include "model/core/Marks.h"
#include "model/core/Names.h"

#include <llvm/IR/Constants.h>

namespace irloom::prove {

namespace {

Lanes constantLanes(Step& step, const llvm::Constant& constant) {
    llvm::Type& type = *constant.getType();
    if (llvm::isa<llvm::ConstantExpr>(constant)) {
        const std::unique_ptr<llvm::Instruction, llvm::ValueDeleter> instruction(
            llvm::cast<llvm::ConstantExpr>(constant).getAsInstruction());
        Trace inner;
        Step own{step.world, step.side, inner, step.state, *instruction, step.layout};
        Lanes lanes;
        try {
            lanes = encode(own);
        } catch (const Unmodelled& failure) {
            step.unmodelled(failure.what);
        }
        step.doubt(anyOf(inner.doubts), "the address in a constant");
        step.gap(anyOf(inner.gaps), "this constant");
        return lanes;
    }
    if (type.isAggregateType() || type.isVectorTy()) {
        std::ignore = scalarsOf(type);
        Lanes lanes;
        for (unsigned index = 0; const llvm::Constant* part = constant.getAggregateElement(index); ++index)
            llvm::append_range(lanes, constantLanes(step, *part));
        return lanes;
    }
    const Lane zero{number(0, bitsIn(*scalarsOf(type).front(), step.layout))};
    if (llvm::isa<llvm::PoisonValue>(constant))
        return {step.poisoned(zero, truth(true), "the `poison`")};
    if (llvm::isa<llvm::UndefValue>(constant))
        return {step.undefined(zero, truth(true), "undef")};
    if (const auto* integer = llvm::dyn_cast<llvm::ConstantInt>(&constant))
        return {{number(integer->getValue())}};
    if (const auto* real = llvm::dyn_cast<llvm::ConstantFP>(&constant))
        return {{number(real->getValue().bitcastToAPInt())}};
    if (constant.isNullValue())
        return {zero};
    const auto* global = llvm::dyn_cast<llvm::GlobalObject>(&constant);
    if (!global || global->hasExternalWeakLinkage() || global->isThreadLocal() || llvm::isa<llvm::GlobalIFunc>(global))
        step.unmodelled("the constant " + nameOf(constant));
    const Term object = number(step.objects().numberOf(*global, step.side), objectBits);
    if (!step.world.pair().isInOneModule() && !step.objects().find(object)->isInBoth &&
        llvm::isa<llvm::GlobalVariable>(global))
        step.doubt(truth(true), nameOf(*global) + ", which is not the same in both");
    return {{step.objects().baseOf(object), truth(false), object}};
}

} // namespace

Lanes Step::valueOf(const llvm::Value& value) {
    if (const auto* constant = llvm::dyn_cast<llvm::Constant>(&value))
        return constantLanes(*this, *constant);
    const auto found = state.values.find(&value);
    if (found == state.values.end())
        unmodelled("the operand " + nameOf(value));
    return llvm::isa<llvm::AllocaInst>(value) ? Lanes{found->second->front()} : *found->second;
}

void Step::note(std::vector<Cause>& causes, const Term& condition, std::string what) const {
    if (const Term holds = both(state.reached, condition); !holds.is_false())
        causes.push_back({holds, &place, std::move(what)});
}

void Step::noteOddity(const Term& condition, std::string what) {
    const auto* copy = llvm::dyn_cast<llvm::MemIntrinsic>(&place);
    const llvm::Value* pointer = copy ? copy->getRawDest() : llvm::getLoadStorePointerOperand(&place);
    const auto* slot = llvm::dyn_cast_or_null<llvm::AllocaInst>(pointer);
    const bool hasAddress = pointer && !(slot && isPlainSlot(*slot));
    if (const Term holds = both(state.reached, condition); !holds.is_false())
        trace.oddities.push_back({{holds, &place, std::move(what)},
                                  hasAddress ? valueOf(*pointer).front().bits : number(0, objects().pointerBits())});
}

Lane Step::poisoned(Lane lane, const Term& condition, std::string what) {
    note(trace.poisons, condition, std::move(what));
    lane.poison = either(lane.poison, condition);
    return lane;
}

Lane Step::undefined(Lane lane, const Term& condition, const std::string& what) {
    if (condition.is_false())
        return lane;
    doubt(condition, what);
    lane.isUninitialised = truth(false);
    if (!isSource())
        lane.poison = either(lane.poison, condition);
    lane.bits = choose(condition, number(0, widthOf(lane.bits)), lane.bits);
    return lane;
}

Lanes mapLanes(Step& step, unsigned arity, llvm::function_ref<Lane(llvm::ArrayRef<Lane>)> compute) {
    llvm::SmallVector<Lanes, 3> operands;
    std::size_t count = 1;
    for (unsigned index = 0; index < arity; ++index)
        count = std::max(count, operands.emplace_back(step.operand(index)).size());
    Lanes result;
    for (std::size_t index = 0; index < count; ++index) {
        Lanes inputs;
        for (const Lanes& operand : operands)
            inputs.push_back(operand[operand.size() == 1 ? 0 : index]);
        Lane& lane = result.emplace_back(compute(inputs));
        for (const Lane& input : inputs)
            lane.poison = either(input.poison, lane.poison);
        if (llvm::all_of(inputs, [](const Lane& input) { return input.bits.is_numeral(); }))
            lane.bits = lane.bits.simplify();
    }
    return result;
}

Lane joinLanes(const Lanes& lanes, const llvm::DataLayout& layout) {
    std::vector<Term> parts;
    Term poison = truth(false);
    for (const Lane& lane : lanes) {
        parts.push_back(lane.bits);
        poison = either(poison, lane.poison);
    }
    if (layout.isBigEndian())
        std::ranges::reverse(parts);
    return {joined(parts), poison};
}

Lanes splitLane(const Lane& whole, unsigned count, const llvm::DataLayout& layout) {
    const unsigned width = widthOf(whole.bits) / count;
    Lanes lanes(count, whole);
    for (unsigned index = 0; index < count; ++index)
        lanes[layout.isBigEndian() ? count - 1 - index : index].bits = slice(whole.bits, index * width, width);
    return lanes;
}

Lanes encode(Step& step) {
    const auto& instruction = llvm::cast<llvm::Instruction>(step.place);
    if (instruction.getParent() && hasHoles(instruction))
        step.unmodelled("an operand that is still to be chosen");
    std::ignore = scalarsOf(*instruction.getType());
    if (const auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction))
        return encodeCall(step, *call);
    for (const auto family : {encodePointer, encodeInteger, encodeFloat, encodeSelection, encodeAccess}) {
        if (std::optional<Lanes> lanes = family(step))
            return std::move(*lanes);
    }
    step.unmodelled(instruction.getOpcodeName());
}

} // namespace irloom::prove
