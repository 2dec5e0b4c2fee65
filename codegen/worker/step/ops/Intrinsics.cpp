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

bool holdsBundle(Machine& machine, const Execution& run, const llvm::CallBase::BundleOpInfo& bundle) {
    const llvm::StringRef tag = bundle.Tag->getKey();
    const auto number = [&](unsigned index) {
        return bundle.Begin + index < bundle.End
                   ? run.defined(bundle.Begin + index, "what is assumed").sextOrTrunc(64).getZExtValue()
                   : 0;
    };
    const auto pointer = [&](unsigned index = 0) { return run.pointer(bundle.Begin + index, "what is assumed"); };
    if (bundle.Begin == bundle.End)
        return true;
    if (tag == "noundef")
        return llvm::none_of(llvm::ArrayRef(run.cellsOf(bundle.Begin), cellCount(run.typeOf(bundle.Begin))),
                             [](const Cell& each) { return static_cast<bool>(each.taint); });
    if (!run.typeOf(bundle.Begin).isPointerTy())
        return true;
    if (tag == "align")
        return llvm::isPowerOf2_64(number(1)) ? (pointer().address - number(2)) % number(1) == 0 : !pointer();
    if (tag == "nonnull")
        return static_cast<bool>(pointer());
    if (tag == "separate_storage")
        return !machine.memory().ownerOf(pointer()) ||
               machine.memory().ownerOf(pointer()) != machine.memory().ownerOf(pointer(1));
    if (!tag.starts_with("dereferenceable") || number(1) == 0 || (tag.ends_with("null") && !pointer()))
        return true;
    const Object* object = machine.memory().ownerOf(pointer());
    return object && (object->kind == Object::Kind::External ||
                      (object->life != Object::Life::Dead && object->holds(pointer().address, number(1))));
}

const Op* assume(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    if (run.defined(0, "what is assumed").isZero())
        undefinedBehaviour("what this call of llvm.assume promises is false.");
    for (const llvm::CallBase::BundleOpInfo& bundle : op.instruction<llvm::CallBase>().bundle_op_infos()) {
        if (bundle.Tag->getKey() != "ignore" && !holdsBundle(machine, run, bundle))
            undefinedBehaviour("the {0} bundle of this llvm.assume does not hold.", bundle.Tag->getKey());
    }
    return op.next();
}

const Op* maskPointer(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    run.mapLanes(2, [](llvm::ArrayRef<llvm::APInt> in) { return in[0] & in[1].zextOrTrunc(64); });
    for (unsigned index = 0; index < laneCount(run.resultType()); ++index)
        run.result()[index].provenance = run.result()[index].taint ? Provenance() : run.cellsOf(0)[index].provenance;
    return op.next();
}

const Op* one(Machine&, const Op& op, Cell* cells) {
    cells[op.result] = {1};
    return op.next();
}

const Op* trap(Machine&, const Op&, Cell*) {
    throw Stop{Outcome::Crashed, "The program called llvm.trap."};
}

const Op* transfer(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const auto& call = op.instruction<llvm::MemIntrinsic>();
    const std::uint64_t size = cells[op.c].taint ? run.defined(2, "the length").getLimitedValue() : cells[op.c].bits;
    if (size == 0)
        return op.next();
    machine.memory().access(run.pointer(0), size, Access::Write, call.getDestAlign().valueOrOne().value());
    if (const auto* copy = llvm::dyn_cast<llvm::MemTransferInst>(&call)) {
        machine.memory().access(run.pointer(1), size, Access::Read, copy->getSourceAlign().valueOrOne().value());
        if (llvm::isa<llvm::MemCpyInst>(call) && cells[op.a].bits != cells[op.b].bits)
            checkApart(run.pointer(0), run.pointer(1), size);
        machine.memory().copy(run.pointer(0), run.pointer(1), size);
    } else {
        machine.memory().fill(run.pointer(0), {cells[op.b].bits, cells[op.b].unknown, run.lane(1).taint}, size);
    }
    return op.next();
}

template <Object::Life Life>
const Op* setLife(Machine& machine, const Op& op, Cell* cells) {
    const Object* object = cells[op.a].taint ? nullptr : machine.memory().ownerOf(cells[op.a].pointer());
    if (object && object->life != Object::Life::Dead)
        machine.memory().setLife(machine.memory().slotOf(*object), Life, &op.instruction());
    return op.next();
}

/// The saved "pointer" is only a count of stack objects.
const Op* saveStack(Machine& machine, const Op& op, Cell* cells) {
    cells[op.result] = {machine.state().stackObjects.size()};
    return op.next();
}

const Op* restoreStack(Machine& machine, const Op& op, Cell* cells) {
    machine.releaseStackFrom(std::max<std::size_t>(Execution(machine, op, cells).pointer(0).address,
                                                   machine.state().frames.back().firstObject));
    return op.next();
}

const Op* startList(Machine& machine, const Op& op, Cell* cells) {
    startVariadic(machine, Execution(machine, op, cells).pointer(0));
    return op.next();
}

const Op* copyList(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    machine.memory().copy(run.pointer(0), run.pointer(1),
                          std::max(vaListOf(machine).structSize, vaListOf(machine).slotSize));
    return op.next();
}

/// The target is taken from the table's constant, so that it has its provenance.
const Op* loadRelative(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    const Pointer entry = run.pointer(0) + run.defined(1, "the offset").getSExtValue();
    const Object& table = machine.memory().access(entry, 4, Access::Read);
    const auto* global = llvm::dyn_cast_or_null<llvm::GlobalVariable>(table.source);
    const llvm::Value* target =
        global ? global->getInitializer()->getAggregateElement((entry.address - table.base) / 4) : nullptr;
    while (llvm::isa_and_nonnull<llvm::ConstantExpr>(target) && !target->getType()->isPointerTy())
        target = llvm::cast<llvm::ConstantExpr>(target)->getOperand(0);
    const Pointer found = machine.program().knownAddressOf(target);
    if (!found)
        unsupported("this table of relative pointers");
    cells[op.result] = Cell::of(found);
    return op.next();
}

/// For a call with attributes or flags. An argument that they make poison makes the result so.
const Op* underContract(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    Taint broken;
    for (const auto [index, contract] : llvm::enumerate(op.detail->argumentContracts)) {
        llvm::SmallVector<Cell, 4> value(contract.asksForAnything() ? cellCount(run.typeOf(index)) : 0);
        run.copy(run.cellsOf(index), value.size(), value.data());
        contract.enforce(value.data(), machine.memory(), machine.now(), "an argument");
        // Lane by lane, the handlers on numbers look at the flags themselves.
        const bool isReduced = !run.resultType().isVectorTy();
        for (std::size_t cell = 0; isReduced && cell < value.size(); ++cell)
            broken = value[cell].taint && !run.cellsOf(index)[cell].taint ? value[cell].taint : broken;
    }
    const Op* next = op.runGeneral(machine, cells);
    if (broken)
        taintAll(run.resultType(), run.result(), broken);
    op.detail->resultContract.enforce(run.result(), machine.memory(), machine.now(), "the result");
    return next;
}

} // namespace

void decodeIntrinsic(Op& op, Detail& detail) {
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
        {intrinsic::annotation, firstArgument},
        {intrinsic::ptr_annotation, firstArgument},
        {intrinsic::arithmetic_fence, firstArgument},
        {intrinsic::ptrmask, maskPointer},
        {intrinsic::get_rounding, one},
        {intrinsic::fake_use, nothing},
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
                                  floatIntrinsic(call->getIntrinsicID()), memoryIntrinsic(call->getIntrinsicID())})
        detail.general = detail.general ? detail.general : handler;
    if (!detail.general)
        return;
    decodeContracts(detail);
    // The alignment of a copy is checked with its access.
    const auto asksForMore = [&](const Contract& each) {
        return llvm::isa<llvm::MemIntrinsic>(call) ? each.promisesBytes() : each.asksForAnything();
    };
    if (detail.resultContract.asksForAnything() || llvm::any_of(detail.argumentContracts, asksForMore))
        op.run = underContract;
}

} // namespace irloom::step
