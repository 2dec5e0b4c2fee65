#include "codegen/worker/step/machine/Unwinding.h"

#include "codegen/worker/run/LibraryCode.h"
#include "model/core/Names.h"

namespace irloom::step {

namespace {

/// A cursor holds the index of the frame that an invoke made, and below it one more than that of a clause.
constexpr unsigned clauseBits = 24;
constexpr std::uint64_t clauseMask = (1 << clauseBits) - 1;

/// Null if a plain call made the frame.
const Op* padOf(const Frame& frame) {
    const auto* invoke = frame.call ? llvm::dyn_cast<llvm::InvokeInst>(frame.call->detail->instruction) : nullptr;
    if (!invoke)
        return nullptr;
    if (!invoke->getUnwindDest()->isLandingPad())
        unsupported("exceptions with funclets");
    const Op* pad = frame.call->detail->edges[1].target;
    while (!llvm::isa<llvm::LandingPadInst>(pad->instruction()))
        pad = pad->next();
    return pad;
}

Pointer typeOfClause(const State& state, std::size_t depth, unsigned clause) {
    const Op& pad = *padOf(state.frames[depth]);
    const auto& landing = pad.instruction<llvm::LandingPadInst>();
    if (landing.isCatch(clause))
        return state.frames[depth - 1].code->constants[pad.detail->operands[clause]].pointer();
    if (landing.getClause(clause)->getType()->getArrayNumElements() > 0)
        unsupported("an exception specification that lists types");
    return {};
}

void checkMayUnwind(const State& state, std::size_t depth) {
    const Frame& frame = state.frames[depth];
    const llvm::Function& function = *frame.code->function;
    if (function.hasFnAttribute(libraryAttribute))
        return;
    if (function.doesNotThrow())
        undefinedBehaviour("an exception leaves {0}, though it is marked nounwind.", nameOf(function));
    if (frame.call->instruction<llvm::CallBase>().getAttributes().hasFnAttr(llvm::Attribute::NoUnwind))
        undefinedBehaviour("an exception leaves {0}, though its call is marked nounwind.", nameOf(function));
}

} // namespace

std::optional<Pointer> nextClause(const Machine& machine, std::uint64_t& cursor) {
    const State& state = machine.state();
    std::size_t depth =
        cursor == 0 ? state.frames.size() - 1 : std::min<std::size_t>(cursor >> clauseBits, state.frames.size() - 1);
    for (unsigned clause = cursor & clauseMask; depth > 0; --depth, clause = 0) {
        const Op* pad = padOf(state.frames[depth]);
        if (pad && clause < pad->instruction<llvm::LandingPadInst>().getNumClauses()) {
            cursor = (depth << clauseBits) + clause + 1;
            return typeOfClause(state, depth, clause);
        }
    }
    return std::nullopt;
}

const Op* unwind(Machine& machine, Flight flight) {
    State& state = machine.state();
    const std::size_t target = flight.clause >> clauseBits;
    const unsigned clause = (flight.clause & clauseMask) - 1;
    const Op* last = target > 0 && target < state.frames.size() ? padOf(state.frames[target]) : nullptr;
    if (!last || clause >= last->instruction<llvm::LandingPadInst>().getNumClauses())
        unsupported("an exception that goes on past the clause that was to catch it");
    std::size_t depth = state.frames.size();
    const Op* pad = nullptr;
    do {
        checkMayUnwind(state, --depth);
        pad = padOf(state.frames[depth]);
    } while (depth > target && !(pad && pad->instruction<llvm::LandingPadInst>().isCleanup()));

    std::uint32_t selector = 0;
    std::erase_if(state.flights,
                  [&](const Flight& each) { return each.exception.address == flight.exception.address; });
    if (depth > target)
        state.flights.push_back(flight);
    else if (pad->instruction<llvm::LandingPadInst>().isCatch(clause))
        selector = selectorFor(machine.memory(), typeOfClause(state, depth, clause));
    else
        selector = std::numeric_limits<std::uint32_t>::max();
    state.landing = {Cell::of(flight.exception), {selector}};
    const Op& invoke = *state.frames[depth].call;
    while (state.frames.size() > depth)
        machine.leave();
    return machine.take(invoke.detail->edges[1], machine.cells());
}

std::uint32_t selectorFor(const Memory& memory, Pointer type) {
    const Object* object = memory.ownerOf(type);
    return 1 + (object ? memory.slotOf(*object) : 0);
}

} // namespace irloom::step
