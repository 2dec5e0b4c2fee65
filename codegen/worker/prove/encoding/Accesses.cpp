#include "codegen/worker/prove/encoding/Step.h"

namespace irloom::prove {

// alloca, load, store, and the intrinsics on memory.

namespace {

using llvm::ModRefInfo;

constexpr std::uint64_t largestTable = 2048;
/// A pointer that may lead anywhere is checked against constants up to this size.
constexpr std::uint64_t largestLikelyTable = 16;

Lane flag(bool isOn) {
    return {number(isOn ? 1 : 0, 1)};
}

Term sizeIn(const Step& step, std::uint64_t bytes) {
    return number(bytes, step.objects().pointerBits());
}

const llvm::AllocaInst* plainSlotIn(const llvm::Value* pointer) {
    const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(pointer);
    return slot && isPlainSlot(*slot) ? slot : nullptr;
}

Lanes blankContents(Step& step, const llvm::AllocaInst& slot, bool isAlive) {
    Lanes lanes;
    for (llvm::Type* scalar : scalarsOf(*slot.getAllocatedType()))
        lanes.push_back({.bits = number(0, bitsIn(*scalar, step.layout)),
                         .poison = truth(!isAlive),
                         .isUninitialised = truth(isAlive)});
    return lanes;
}

/// Starts or ends its lifetime.
void renew(Step& step, const llvm::AllocaInst& slot, Lanes lanes, bool isAlive) {
    if (isPlainSlot(slot)) {
        lanes = blankContents(step, slot, isAlive);
    } else {
        const Heap blank([isAlive](const Term& object, const Term& address) {
            return Lane{unknown("blank", {object, address}, smt().bv_sort(8)), truth(!isAlive),
                        number(Objects::ofNumbers, objectBits), number(0, parameterBits), truth(isAlive)};
        });
        step.state.heap = step.state.heap.where(
            [own = lanes.front().object](const Term& object) { return isSameObject(object, own); }, blank);
    }
    lanes.append({flag(isAlive), flag(false)});
    step.state.set(slot, std::move(lanes));
}

void allocate(Step& step, const llvm::AllocaInst& slot) {
    Lanes lanes;
    if (!isPlainSlot(slot)) {
        const unsigned known = step.callees.empty() ? step.objects().numberOf(slot, step.side) : 0;
        if (slot.getAllocatedType()->isScalableTy() || (!step.callees.empty() && mayEscape(slot)))
            step.unmodelled("this alloca");
        const Term object = number(known != 0 ? known : step.objects().add(slot), objectBits);
        lanes.push_back({step.objects().baseOf(object), truth(false), object});
    }
    if (!llvm::isa<llvm::ConstantInt>(slot.getArraySize())) {
        const Lane count = step.operand(0).front();
        const unsigned wide = widthOf(count.bits) + 64 + step.objects().pointerBits();
        step.fault(count.poison, "allocates a size that is poison");
        const Term size =
            resized(count.bits, wide) * number(step.layout.getTypeAllocSize(slot.getAllocatedType()), wide);
        const Term fits = z3::ult(size, number(std::uint64_t(1) << (step.objects().pointerBits() - 2), wide));
        step.world.addAxiom(whenever(both(step.state.reached, fits),
                                     size == resized(step.objects().sizeOf(lanes.front().object), wide)));
        step.doubt(z3::ugt(size, number(1 << 20, wide)), "a very large alloca");
    }
    renew(step, slot, std::move(lanes), !hasLifetimeMarkers(slot));
}

/// Whether the object is an alloca outside its lifetime.
Term isDormant(const Step& step, const Term& object) {
    Term dormant = truth(false);
    for (const auto& [value, lanes] : step.state.values) {
        const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(value);
        if (const Term isAlive = slot ? isSet(lanes->end()[-IsAlive].bits) : truth(true);
            !isAlive.is_true() && !isPlainSlot(*slot))
            dormant = either(dormant, both(isSameObject(object, lanes->front().object), no(isAlive)));
    }
    return dormant;
}

/// A read takes the contents of constants from their definitions.
Heap withConstants(Step& step, const Term& object) {
    Heap heap = step.state.heap;
    for (const auto& [own, known] : std::map(step.objects().known())) {
        const auto* variable = llvm::dyn_cast_or_null<llvm::GlobalVariable>(known.origin);
        const Term isIt = isSameObject(object, number(own, objectBits));
        if (!variable || !variable->isConstant() || !variable->hasDefinitiveInitializer() || isIt.is_false())
            continue;
        // Its initializer may name other globals, which must be those of this side's module.
        if (const auto* namesake = step.function().getParent()->getNamedGlobal(variable->getName());
            namesake && step.objects().numberOf(*namesake, step.side) == own)
            variable = namesake;
        const auto* data = llvm::dyn_cast<llvm::ConstantDataArray>(variable->getInitializer());
        const bool isOwn = variable->getParent() == step.function().getParent() ||
                           llvm::isa<llvm::ConstantData>(variable->getInitializer());
        if (known.leastSize > (object.is_numeral() ? largestTable : largestLikelyTable) ||
            (!data && (!object.is_numeral() || known.leastSize > 512)) || !isOwn) {
            step.doubt(isIt, "the contents of a large constant");
            continue;
        }
        Lanes bytes;
        for (unsigned index = 0; data && index < data->getNumElements(); ++index)
            llvm::append_range(
                bytes, bytesOf(step.valueOf(*data->getElementAsConstant(index)), *data->getElementType(), step.layout));
        if (!data)
            bytes = bytesOf(step.valueOf(*variable->getInitializer()), *variable->getValueType(), step.layout);
        heap =
            heap.with({step.objects().baseOf(number(own, objectBits)), truth(false), number(own, objectBits)}, bytes);
    }
    return heap;
}

Lanes loaded(Step& step, const llvm::LoadInst& load) {
    llvm::Type& type = *load.getType();
    Lanes lanes;
    if (const llvm::AllocaInst* slot = plainSlotIn(load.getPointerOperand())) {
        for (const Lane& lane : llvm::ArrayRef(*step.state.values.at(slot)).drop_back(AllocaFlagCount))
            lanes.push_back(step.undefined(lane, lane.isUninitialised, "uninitialised memory"));
        return underMetadata(step, std::move(lanes), load);
    }
    const Lane pointer = step.operand(0).front();
    const std::uint64_t size = step.layout.getTypeStoreSize(&type);
    checkAccess(step, pointer, sizeIn(step, size), load.getAlign(), ModRefInfo::Ref);
    const Heap heap = withConstants(step, pointer.object);
    for (std::uint64_t offset = 0; offset < size; ++offset)
        lanes.push_back(heap.read(pointer.object, offsetBy(pointer.bits, offset)));
    return underMetadata(step, fromBytes(step, lanes, type), load);
}

void store(Step& step, const llvm::StoreInst& write) {
    Lanes lanes = step.operand(0);
    underMetadata(step, {}, write);
    if (const llvm::AllocaInst* slot = plainSlotIn(write.getPointerOperand())) {
        llvm::append_range(lanes, llvm::ArrayRef(*step.state.values.at(slot)).take_back(AllocaFlagCount));
        step.fault(no(isSet(lanes.end()[-IsAlive].bits)), "writes an alloca outside its lifetime");
        return step.state.set(*slot, std::move(lanes));
    }
    const Lane pointer = step.operand(1).front();
    const Lanes bytes = bytesOf(lanes, *write.getValueOperand()->getType(), step.layout);
    checkAccess(step, pointer, sizeIn(step, bytes.size()), write.getAlign(), ModRefInfo::Mod);
    capture(step, lanes);
    step.state.heap = step.state.heap.with(pointer, bytes);
}

void transfer(Step& step, const llvm::MemIntrinsic& call) {
    const Lane to = step.operand(0).front();
    const Lane from = step.operand(1).front();
    const Lane length = step.operand(2).front();
    if (call.isVolatile() || widthOf(length.bits) > step.objects().pointerBits())
        step.unmodelled(call.isVolatile() ? "volatile accesses" : "a length that is wider than an address");
    const Term size = resized(length.bits, step.objects().pointerBits());
    step.fault(length.poison, "copies a length that is poison");
    checkAccess(step, to, size, call.getDestAlign().valueOrOne(), ModRefInfo::Mod);
    const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&call);
    if (!copy) {
        const Lane byte{from.bits, from.poison, number(Objects::ofNumbers, objectBits)};
        step.state.heap = step.state.heap.with(to, size, [byte](const Term&) { return byte; });
        return;
    }
    checkAccess(step, from, size, copy->getSourceAlign().valueOrOne(), ModRefInfo::Ref);
    if (llvm::isa<llvm::MemCpyInst>(call))
        step.fault(both(both(isSameObject(to.object, from.object), no(equal(to.bits, from.bits))),
                        either(folded(z3::ult(distance(to.bits, from.bits), size)),
                               folded(z3::ult(distance(from.bits, to.bits), size)))),
                   "copies between places that overlap");
    step.state.heap =
        step.state.heap.with(to, size, [source = withConstants(step, from.object), from](const Term& offset) {
            return source.read(from.object, offset.is_numeral() ? offsetBy(from.bits, offset.get_numeral_uint64())
                                                                : from.bits + offset);
        });
}

/// What the function's own attributes promise of its accesses.
Term breaksPromise(Step& step, const Lane& pointer, ModRefInfo kind) {
    const llvm::Function& function = step.function();
    const llvm::MemoryEffects effects = function.getMemoryEffects();
    const auto forbids = [&](llvm::IRMemLocation location) {
        return truth(llvm::isNoModRef(effects.getModRef(location) & kind));
    };
    Term isOwn = truth(false);
    for (const auto& [own, known] : step.objects().known()) {
        const auto* parameter = llvm::dyn_cast_or_null<llvm::Argument>(known.origin);
        if (llvm::isa_and_nonnull<llvm::AllocaInst>(known.origin) || (parameter && parameter->hasByValAttr()))
            isOwn = either(isOwn, isSameObject(pointer.object, number(own, objectBits)));
    }
    const Term isForbidden =
        both(no(isOwn), choose(equal(pointer.parameter, number(0, parameterBits)), forbids(llvm::IRMemLocation::Other),
                               forbids(llvm::IRMemLocation::ArgMem)));
    // LLVM's passes let any function read a constant, though the Language Reference does not say so.
    const Term readsConstant = kind == ModRefInfo::Ref ? no(step.objects().isWritable(pointer.object)) : truth(false);
    if (!pointer.object.is_numeral())
        step.doubt(both(isForbidden, readsConstant), "whether reading a constant breaks the promise of `memory`");
    Term breaks = both(isForbidden, no(readsConstant));
    for (const llvm::Argument& parameter : function.args()) {
        if (parameter.hasAttribute(llvm::Attribute::ReadNone) ||
            (kind == ModRefInfo::Mod && parameter.hasAttribute(llvm::Attribute::ReadOnly)))
            breaks = either(breaks, equal(pointer.parameter, number(parameter.getArgNo() + 1, parameterBits)));
    }
    return breaks;
}

} // namespace

Term isDereferenceable(Step& step, const Lane& pointer, const Term& size) {
    return both(step.objects().holds(pointer, size), step.objects().isAllocated(pointer.object, step.state.epoch));
}

void checkAccess(Step& step, const Lane& pointer, const Term& size, llvm::Align alignment, ModRefInfo kind) {
    const Term happens = no(equal(size, sizeIn(step, 0)));
    const std::string verb = kind == ModRefInfo::Ref ? "reads" : "writes";
    step.fault(both(happens, pointer.poison), verb + " through a pointer that is poison");
    step.fault(both(happens, no(isDereferenceable(step, pointer, size))), verb + " outside any object");
    step.fault(both(happens, no(step.objects().isAligned(pointer, alignment))),
               verb + " at an address that is not aligned");
    step.fault(both(happens, breaksPromise(step, pointer, kind)), verb + " what its attributes promise it does not");
    if (kind == ModRefInfo::Mod)
        step.fault(
            both(happens, either(no(step.objects().isWritable(pointer.object)), isDormant(step, pointer.object))),
            "writes what may not be written");
    if (!pointer.object.is_numeral())
        step.doubt(step.world.isInternal(pointer.object), "whether a pointer can lead to an internal global");
    // No call of a counterexample frees what is used.
    step.world.addRealism(
        whenever(step.state.reached, either(equal(pointer.object, number(0, objectBits)),
                                            step.objects().isAllocated(pointer.object, step.state.epoch))));
}

std::optional<Lanes> encodeAccess(Step& step) {
    const auto& instruction = llvm::cast<llvm::Instruction>(step.place);
    if (instruction.isAtomic() || instruction.isVolatile())
        step.unmodelled(instruction.isAtomic() ? "atomics" : "volatile accesses");
    if (const auto* load = llvm::dyn_cast<llvm::LoadInst>(&instruction))
        return loaded(step, *load);
    if (const auto* write = llvm::dyn_cast<llvm::StoreInst>(&instruction)) {
        store(step, *write);
        return Lanes();
    }
    if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(&instruction)) {
        allocate(step, *slot);
        return *step.state.values.at(slot);
    }
    return std::nullopt;
}

std::optional<Lanes> encodeMemoryIntrinsic(Step& step, const llvm::IntrinsicInst& call) {
    if (const auto* copy = llvm::dyn_cast<llvm::MemIntrinsic>(&call)) {
        transfer(step, *copy);
        return Lanes();
    }
    if (!call.isLifetimeStartOrEnd())
        return std::nullopt;
    if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(call.getArgOperand(0)))
        renew(step, *slot, {step.state.values.at(slot)->front()},
              call.getIntrinsicID() == llvm::Intrinsic::lifetime_start);
    return Lanes();
}

} // namespace irloom::prove
