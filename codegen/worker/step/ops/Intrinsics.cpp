#include "codegen/worker/step/library/Library.h"
#include "codegen/worker/step/ops/Families.h"

#include <llvm/IR/IntrinsicInst.h>

// The intrinsics on memory, the stack and control. Those that compute stand with the integers and the floats.
namespace irloom::step {

namespace {

namespace intrinsic = llvm::Intrinsic;

const Op* nothing(Machine&, const Op& op, Cell*) {
    return op.next();
}

const Op* firstArgument(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    run.copy(run.cellsOf(0), cellCount(run.resultType()), run.result());
    return op.next();
}

const Op* zero(Machine&, const Op& op, Cell* cells) {
    cells[op.result] = {};
    return op.next();
}

/// It may always say that it does not know.
const Op* unknownSize(Machine&, const Op& op, Cell* cells) {
    const unsigned width = laneWidth(*op.instruction().getType());
    writeLane(cells + op.result, cells[op.b].bits != 0 ? llvm::APInt(width, 0) : llvm::APInt::getAllOnes(width));
    return op.next();
}

const Op* assume(Machine& machine, const Op& op, Cell* cells) {
    if (Execution(machine, op, cells).defined(0, "what is assumed").isZero())
        undefinedBehaviour("what this call of llvm.assume promises is false.");
    return op.next();
}

const Op* trap(Machine&, const Op&, Cell*) {
    throw Stop{Outcome::Crashed, "The program called llvm.trap."};
}

const Op* transfer(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const auto& call = op.instruction<llvm::MemIntrinsic>();
    const std::uint64_t size = run.defined(2, "the length").getLimitedValue();
    if (size == 0)
        return op.next();
    machine.memory().access(run.address(0), size, Access::Write, call.getDestAlign().valueOrOne().value());
    if (const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&call)) {
        machine.memory().access(run.address(1), size, Access::Read, copy->getSourceAlign().valueOrOne().value());
        if (llvm::isa<llvm::MemCpyInst>(call) && run.address(0) != run.address(1))
            checkApart(run.address(0), run.address(1), size);
        machine.memory().copy(run.address(0), run.address(1), size);
    } else {
        machine.memory().fill(run.address(0), {cells[op.b].bits, cells[op.b].unknown, run.lane(1).taint}, size);
    }
    return op.next();
}

template <Object::Life Life>
const Op* setLife(Machine& machine, const Op& op, Cell* cells) {
    const Object* object = cells[op.a].taint ? nullptr : machine.memory().objectAt(cells[op.a].bits);
    if (object && object->life != Object::Life::Dead)
        machine.memory().setLife(object->base, Life);
    return op.next();
}

/// The saved "pointer" is only a count of stack objects.
const Op* saveStack(Machine& machine, const Op& op, Cell* cells) {
    cells[op.result] = {machine.state().stackObjects.size()};
    return op.next();
}

const Op* restoreStack(Machine& machine, const Op& op, Cell* cells) {
    machine.releaseStackFrom(
        std::max<std::size_t>(Execution(machine, op, cells).address(0), machine.state().frames.back().firstObject));
    return op.next();
}

const Op* startList(Machine& machine, const Op& op, Cell* cells) {
    startVariadic(machine, Execution(machine, op, cells).address(0));
    return op.next();
}

const Op* copyList(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    machine.memory().copy(run.address(0), run.address(1),
                          std::max(vaListOf(machine).structSize, vaListOf(machine).slotSize));
    return op.next();
}

/// Objects here are too far apart for the table's 32 bits, so the target is taken from the table's constant.
const Op* loadRelative(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const Address entry = run.address(0) + run.defined(1, "the offset").getSExtValue();
    const Object& table = machine.memory().access(entry, 4, Access::Read);
    const auto* global = llvm::dyn_cast_or_null<llvm::GlobalVariable>(table.source);
    const llvm::Value* target =
        global ? global->getInitializer()->getAggregateElement((entry - table.base) / 4) : nullptr;
    while (llvm::isa_and_nonnull<llvm::ConstantExpr>(target) && !target->getType()->isPointerTy())
        target = llvm::cast<llvm::ConstantExpr>(target)->getOperand(0);
    const auto found = std::ranges::find(machine.memory().objects(), target, &Object::source);
    if (!target || found == machine.memory().objects().end())
        unsupported("this table of relative pointers");
    cells[op.result] = {found->base};
    return op.next();
}

} // namespace

void decodeIntrinsic(Op&, Detail& detail) {
    static const llvm::DenseMap<intrinsic::ID, Handler> handlers{
        {intrinsic::memcpy, transfer},
        {intrinsic::memcpy_inline, transfer},
        {intrinsic::memmove, transfer},
        {intrinsic::memset, transfer},
        {intrinsic::memset_inline, transfer},
        {intrinsic::lifetime_start, setLife<Object::Life::Live>},
        {intrinsic::lifetime_end, setLife<Object::Life::Dormant>},
        {intrinsic::stacksave, saveStack},
        {intrinsic::stackrestore, restoreStack},
        {intrinsic::vastart, startList},
        {intrinsic::vacopy, copyList},
        {intrinsic::vaend, nothing},
        {intrinsic::assume, assume},
        {intrinsic::trap, trap},
        {intrinsic::debugtrap, trap},
        {intrinsic::ubsantrap, trap},
        {intrinsic::expect, firstArgument},
        {intrinsic::expect_with_probability, firstArgument},
        {intrinsic::threadlocal_address, firstArgument},
        {intrinsic::launder_invariant_group, firstArgument},
        {intrinsic::strip_invariant_group, firstArgument},
        {intrinsic::canonicalize, firstArgument},
        {intrinsic::is_constant, zero},
        {intrinsic::objectsize, unknownSize},
        {intrinsic::invariant_start, zero},
        {intrinsic::invariant_end, nothing},
        {intrinsic::donothing, nothing},
        {intrinsic::sideeffect, nothing},
        {intrinsic::prefetch, nothing},
        {intrinsic::experimental_noalias_scope_decl, nothing},
        {intrinsic::var_annotation, nothing},
        {intrinsic::load_relative, loadRelative}};
    const auto* call = llvm::dyn_cast<llvm::IntrinsicInst>(detail.instruction);
    if (!call)
        return;
    for (const Handler handler : {handlers.lookup(call->getIntrinsicID()), integerIntrinsic(call->getIntrinsicID()),
                                  floatIntrinsic(call->getIntrinsicID())})
        detail.general = detail.general ? detail.general : handler;
}

} // namespace irloom::step
