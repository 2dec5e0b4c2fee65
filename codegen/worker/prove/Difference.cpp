#include "codegen/worker/prove/Difference.h"

#include "codegen/worker/prove/encoding/Claims.h"

namespace irloom::prove {

namespace {

Term isAmong(World& world, const Term& object, llvm::function_ref<bool(const Objects::Known&)> counts) {
    Term isOne = truth(false);
    for (const auto& [own, known] : world.objects().known()) {
        if (own >= Objects::firstPrivate && counts(known))
            isOne = either(isOne, object == number(own, objectBits));
    }
    return isOne;
}

/// Whether the caller can look at it afterwards.
Term outlastsTheCall(World& world, const Term& object) {
    return either(no(Objects::isLocal(object)), isAmong(world, object, [](const Objects::Known& known) {
                      const auto* parameter = llvm::dyn_cast<llvm::Argument>(known.origin);
                      return parameter && !parameter->hasByValAttr();
                  }));
}

Term effectCountOf(const Trace& trace) {
    const Term none = number(0, World::countBits);
    return choose(trace.halted, trace.haltedAfter.value_or(none), trace.returned ? trace.returned->effectCount : none);
}

} // namespace

Difference::Difference(World& world, const Trace& source, const Trace& target)
    : object(freshBits(objectBits)), address(freshBits(world.objects().pointerBits())),
      sourceHasEnded(either(hasReturned(source), source.halted)), sourceFault(anyOf(source.faults)),
      targetFault(anyOf(target.faults)) {
    for (const Oddity& after : target.oddities) {
        Term isNew = both(after.cause.holds, no(world.isRealistic()));
        for (const Oddity& before : source.oddities) {
            if (before.cause.what == after.cause.what)
                isNew = both(isNew, no(both(before.cause.holds, equal(before.address, after.address))));
        }
        newOddity = either(newOddity, isNew);
    }
    for (const Effect& after : target.effects) {
        for (const Effect& before : source.effects) {
            const Term meet = both(both(before.reached, after.reached), equal(before.index, after.index));
            if (meet.is_false())
                continue;
            Term isAlike = both(truth(conventionOf(*before.call) == conventionOf(*after.call)),
                                equal(before.callee.bits, after.callee.bits));
            if (!isAlike.is_false())
                isAlike = both(isAlike, refines(before.arguments, after.arguments));
            calls.push_back({both(meet, no(isAlike)), after.call, "makes another call, or passes other arguments,"});
            if (isAlike.is_false())
                continue;
            // If the callee throws, the caller sees the memory too.
            const Term isSeen = choose(world.isRealistic(), before.surelySees(object),
                                       either(Objects::isEscaping(object), outlastsTheCall(world, object)));
            calls.push_back({both(meet, both(isSeen, inByte(before.heap, after.heap))), after.call,
                             "has other contents of memory for the call"});
            if (!claimsNoMore(*before.call, *after.call))
                calls.push_back({both(meet, no(world.isRealistic())), after.call, "promises more of the call"});
        }
    }
    callCount = both(both(sourceHasEnded, either(hasReturned(target), target.halted)),
                     no(equal(effectCountOf(source), effectCountOf(target))));
    if (!source.returned || !target.returned)
        return;
    const Term bothReturn = both(hasReturned(source), hasReturned(target));
    result = both(bothReturn,
                  no(refines(*source.returned->values.begin()->second, *target.returned->values.begin()->second)));
    memory =
        both(bothReturn, both(outlastsTheCall(world, object), inByte(source.returned->heap, target.returned->heap)));
}

Term Difference::inByte(const Heap& source, const Heap& target, bool isStrict) const {
    if (source == target)
        return truth(false);
    const Lane before = source.read(object, address);
    const Lane after = target.read(object, address);
    const Term leadsNowhere = either(equal(before.object, number(0, objectBits)),
                                     equal(before.object, number(Objects::ofNumbers, objectBits)));
    const Term isSamePointer =
        both(equal(before.object, after.object), isStrict ? equal(before.parameter, after.parameter) : truth(true));
    const Term isSame = both(equal(before.bits, after.bits), either(isSamePointer, leadsNowhere));
    const Term isKept =
        choose(after.isUninitialised, both(before.isUninitialised, isSame), either(before.isUninitialised, isSame));
    return no(either(before.poison, both(no(after.poison), isKept)));
}

Term Difference::isShared(World& world) const {
    return either(no(Objects::isLocal(object)),
                  either(Objects::isEscaping(object), isAmong(world, object, std::mem_fn(&Objects::Known::isInBoth))));
}

} // namespace irloom::prove
