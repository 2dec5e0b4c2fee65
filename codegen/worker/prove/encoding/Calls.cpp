#include "codegen/common/ProgramLibraries.h"
#include "codegen/worker/prove/encoding/Claims.h"
#include "codegen/worker/prove/encoding/Flow.h"
#include "model/catalogue/Library.h"
#include "model/core/Names.h"

namespace irloom::prove {

namespace {

using llvm::Attribute;

constexpr std::size_t deepestFollowed = 4;

bool holdsBundles(Step& step, const llvm::CallBase& call) {
    for (const llvm::CallBase::BundleOpInfo& bundle : call.bundle_op_infos()) {
        const llvm::StringRef tag = bundle.Tag->getKey();
        if (tag == "ignore" || tag == "cold")
            continue;
        Lanes in;
        for (unsigned index = bundle.Begin; index < bundle.End; ++index)
            llvm::append_range(in, step.operand(index));
        requireDefined(step, in, "assumes something of poison");
        const auto operand = [&](std::size_t index) {
            return resized(in[index].bits, widthOf(in[0].bits), index == 2);
        };
        if (tag == "nonnull") {
            step.fault(in[0].bits == 0, "assumes what is false");
        } else if (tag == "align" && in[1].bits.is_numeral() && prove::valueOf(in[1].bits).isPowerOf2()) {
            step.fault(((in.size() > 2 ? in[0].bits - operand(2) : in[0].bits) & (operand(1) - 1)) != 0,
                       "assumes what is false");
        } else if (tag == "dereferenceable") {
            step.fault(both(operand(1) != 0, no(isDereferenceable(step, in[0], operand(1)))), "assumes what is false");
        } else if (tag != "noundef") {
            return false;
        }
    }
    return true;
}

std::optional<Lanes> otherIntrinsic(Step& step, const llvm::IntrinsicInst& call) {
    switch (call.getIntrinsicID()) {
    case llvm::Intrinsic::assume: {
        const Lane condition = step.operand(0).front();
        step.fault(either(condition.poison, no(isSet(condition.bits))), "assumes what is false");
        return holdsBundles(step, call) ? std::optional(Lanes()) : std::nullopt;
    }
    case llvm::Intrinsic::expect:
    case llvm::Intrinsic::expect_with_probability:
        return step.operand(0);
    case llvm::Intrinsic::donothing:
    case llvm::Intrinsic::experimental_noalias_scope_decl:
        return Lanes();
    default:
        return std::nullopt;
    }
}

llvm::AttributeSet declaredAt(const llvm::CallBase& call, unsigned index) {
    return call.getCalledFunction() ? call.getCalledFunction()->getAttributes().getAttributes(index)
                                    : llvm::AttributeSet();
}

Lanes underCallAttributes(Step& step, const llvm::CallBase& call, unsigned index, Lanes lanes, llvm::Type& type) {
    return underAttributes(step,
                           underAttributes(step, std::move(lanes), type, call.getAttributes().getAttributes(index)),
                           type, declaredAt(call, index));
}

std::vector<Lanes> argumentsOf(Step& step, const llvm::CallBase& call) {
    std::vector<Lanes> arguments;
    for (unsigned index = 0; index < call.arg_size(); ++index)
        arguments.push_back(underCallAttributes(step, call, llvm::AttributeList::FirstArgIndex + index,
                                                step.operand(index), *call.getArgOperand(index)->getType()));
    return arguments;
}

Lanes intrinsicResult(Step& step, const llvm::IntrinsicInst& call) {
    // The alignment of a copy is checked with its access, which a length of 0 does not make.
    Term broken = truth(false);
    const bool takesValues =
        llvm::none_of(call.args(), [](const llvm::Value* each) { return each->getType()->isMetadataTy(); });
    if (takesValues && !call.isLifetimeStartOrEnd()) {
        for (const auto [index, lanes] : llvm::enumerate(argumentsOf(step, call))) {
            for (const auto& [given, passed] : llvm::zip_equal(step.operand(index), lanes))
                broken = either(broken, both(passed.poison, no(given.poison)));
        }
    }
    if (const auto* copy = llvm::dyn_cast<llvm::MemIntrinsic>(&call))
        step.fault(both(broken, step.valueOf(*copy->getLength()).front().bits != 0),
                   "copies through a pointer that is poison");
    else if (!broken.is_false() && !call.getType()->isIntOrPtrTy() && !call.getType()->isFloatingPointTy())
        step.unmodelled("these attributes on an intrinsic");
    for (const auto family : {encodeMemoryIntrinsic, otherIntrinsic, encodeIntegerIntrinsic, encodeFloatIntrinsic}) {
        if (std::optional<Lanes> lanes = family(step, call)) {
            for (Lane& lane : *lanes)
                lane.poison = either(lane.poison, broken);
            return std::move(*lanes);
        }
    }
    step.unmodelled(nameOf(*call.getCalledOperand()));
}

bool canFollow(const Step& step, const llvm::CallBase& call) {
    const llvm::Function* callee = call.getCalledFunction();
    if (!step.world.options().followsCalls || !callee || callee->isDeclaration() || callee->isInterposable() ||
        callee->isVarArg() || call.hasByValArgument())
        return false;
    const bool isRecursive = callee == &step.function() || llvm::is_contained(step.callees, callee);
    const auto isOnStack = [](const llvm::Instruction& each) {
        return llvm::isa<llvm::AllocaInst>(each) && !isPlainSlot(llvm::cast<llvm::AllocaInst>(each));
    };
    return step.callees.size() < deepestFollowed && headersOf(*callee).empty() &&
           !(isRecursive && llvm::any_of(callee->getEntryBlock(), isOnStack));
}

Lanes followed(Step& step, const llvm::CallBase& call, std::vector<Lanes> arguments) {
    const llvm::Function& callee = *call.getCalledFunction();
    const auto promisesAboutMemory = [](llvm::AttributeSet each) {
        return llvm::any_of(std::array{Attribute::Memory, Attribute::ReadOnly, Attribute::ReadNone, Attribute::NoAlias,
                                       Attribute::Captures, Attribute::WriteOnly},
                            [&](Attribute::AttrKind kind) { return each.hasAttribute(kind); });
    };
    // What a definition's attributes say of its own code is taken as true. `noalias` is about its callers.
    if (llvm::any_of(call.getAttributes(), promisesAboutMemory) ||
        llvm::any_of(callee.args(), std::mem_fn(&llvm::Argument::hasNoAliasAttr)))
        step.approximate("what the attributes of this call promise");
    std::vector<const llvm::Function*> callees = step.callees;
    callees.push_back(&callee);
    Arrival entry{&callee.getEntryBlock(), step.state};
    for (const auto& [parameter, lanes] : llvm::zip_equal(callee.args(), arguments))
        entry.state.set(parameter, std::move(lanes));
    std::optional<State> returned;
    Flow(step.world, step.side, step.trace, callee, {}, std::move(callees)).advance({std::move(entry)}, returned);
    if (!returned) {
        step.state.reached = truth(false);
        return step.world.answer("never", {}, *call.getType(), step.layout);
    }
    const Lanes result = *returned->values.at(&callee);
    returned->values = std::move(step.state.values);
    step.state = std::move(*returned);
    return result;
}

/// It depends on its arguments alone, and has no effect but that it may be undefined.
Lanes pureResult(Step& step, const llvm::CallBase& call, const Lane& callee, const Lanes& arguments) {
    std::vector<Term> key{callee.bits};
    for (const Lane& lane : arguments) {
        step.doubt(lane.poison, "what a function makes of poison");
        key.insert(key.end(),
                   {choose(lane.poison, number(0, widthOf(lane.bits)), lane.bits), lane.poison, lane.object});
    }
    const std::string name = "pure " + conventionOf(call);
    if (!call.hasFnAttr(Attribute::Speculatable))
        step.fault(unknown(name + ".fault", key, smt().bool_sort()),
                   "calls a function that may be undefined for these arguments");
    step.doubt(truth(llvm::any_of(scalarsOf(*call.getType()), std::mem_fn(&llvm::Type::isPointerTy))),
               "the pointer that a pure function gives");
    return step.world.answer(name, key, *call.getType(), step.layout);
}

/// Which objects a call may change, if it changes any.
std::function<Term(const Term&)> changeableBy(Step& step, const llvm::CallBase& call,
                                              const std::vector<Lanes>& arguments) {
    const llvm::MemoryEffects effects = call.getMemoryEffects();
    const bool changesAny = llvm::isModSet(effects.getWithoutLoc(llvm::IRMemLocation::ArgMem)
                                               .getWithoutLoc(llvm::IRMemLocation::InaccessibleMem)
                                               .getModRef());
    std::vector<Term> given;
    for (const auto [index, lanes] : llvm::enumerate(arguments)) {
        if (llvm::isModSet(effects.getModRef(llvm::IRMemLocation::ArgMem)) && !call.onlyReadsMemory(index))
            llvm::append_range(given, llvm::map_range(lanes, std::mem_fn(&Lane::object)));
    }
    return [&objects = step.objects(), changesAny, given](const Term& object) {
        Term isReached = both(truth(changesAny), either(no(Objects::isLocal(object)), Objects::isEscaping(object)));
        for (const Term& each : given)
            isReached = either(isReached, isSameObject(object, each));
        return both(isReached, objects.isWritable(object));
    };
}

/// Marks the allocas that the call is given, and tells which have been given to any so far.
std::function<Term(const Term&)> handOut(Step& step, const Lanes& arguments) {
    std::vector<std::pair<Term, Term>> known;
    for (auto& [value, held] : step.state.values) {
        const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(value);
        if (!slot || isPlainSlot(*slot))
            continue;
        Lanes lanes = *held;
        Term isOut = isSet(lanes.end()[-WasHandedOut].bits);
        for (const Lane& argument : arguments)
            isOut = either(isOut, both(no(argument.poison), isSameObject(argument.object, lanes.front().object)));
        lanes.end()[-WasHandedOut].bits = bitOf(isOut);
        known.emplace_back(lanes.front().object, both(isOut, isSet(lanes.end()[-IsAlive].bits)));
        held = std::make_shared<const Lanes>(std::move(lanes));
    }
    return [known, &world = step.world](const Term& object) {
        Term sees = no(either(Objects::isLocal(object), world.isInternal(object)));
        for (const auto& [own, isOut] : known)
            sees = either(sees, both(isSameObject(object, own), isOut));
        return sees;
    };
}

/// A function of the C library reads at least a byte of each string, which LLVM knows.
void noteLibraryCall(Step& step, const llvm::CallBase& call, const std::vector<Lanes>& arguments) {
    const llvm::Function* callee = call.getCalledFunction();
    if (!callee || !callee->isDeclaration() || !isInProgramLibraries(callee->getName()))
        return;
    step.doubt(truth(true), "what " + nameOf(*callee) + " of the library does");
    const LibraryFunction* known = findLibraryFunction(callee->getName());
    for (unsigned index = known ? known->strings.first : 0;
         known && index < std::min<std::size_t>(known->strings.end(), arguments.size()); ++index) {
        if (call.getArgOperand(index)->getType()->isPointerTy() && known->name != "system" && known->name != "perror")
            step.fault(
                either(arguments[index][0].poison,
                       no(isDereferenceable(step, arguments[index][0], number(1, step.objects().pointerBits())))),
                "passes no string");
    }
}

Lanes effectOf(Step& step, const llvm::CallBase& call, const Lane& callee, const std::vector<Lanes>& arguments,
               const Lanes& all) {
    State& state = step.state;
    const Term index = state.effectCount;
    const auto happens = [&](const char* what) { return unknown(what, index, smt().bool_sort()); };
    for (const Lane& lane : all)
        step.doubt(both(Objects::isLocal(lane.object), truth(!step.objects().pairsLocalsSurely())),
                   "which alloca stands for which");
    const auto surelySees = handOut(step, all);
    step.trace.effects.push_back({state.reached, index, &call, callee, all, state.heap, surelySees});
    state.effectCount = offsetBy(index, 1);
    if (!call.onlyReadsMemory()) {
        // In a counterexample, a callee changes only what it is sure to be able to.
        state.heap = state.heap.where(
            [mayChange = changeableBy(step, call, arguments), surelySees, &world = step.world,
             index](const Term& object) {
                const Term surelyMay =
                    both(world.calleesAreActive(),
                         both(surelySees(object), unknown("changes", {index, object}, smt().bool_sort())));
                return both(mayChange(object), either(no(world.isRealistic()), surelyMay));
            },
            step.world.heapAfterCall(index));
        if (!call.hasFnAttr(Attribute::NoFree))
            state.epoch = state.effectCount;
    }
    const Term returns = happens("returns");
    step.fault(both(no(returns), truth(call.hasFnAttr(Attribute::WillReturn) && call.doesNotThrow())),
               "calls a function that does not return, though it is `willreturn`");
    step.fault(both(returns, truth(call.doesNotReturn())), "calls a function that returns, though it is `noreturn`");
    if (step.function().willReturn() || call.hasFnAttr(Attribute::WillReturn) ||
        (step.function().mustProgress() && isRestricted(call)))
        step.world.addRealism(whenever(state.reached, returns));
    const Term halts = both(state.reached, no(returns));
    step.trace.haltedAfter = choose(halts, state.effectCount, step.trace.haltedAfter.value_or(state.effectCount));
    step.trace.halted = either(step.trace.halted, halts);
    state.reached = both(state.reached, returns);
    Lanes result = step.world.answer("result", index, *call.getType(), step.layout);
    if (isRestricted(call)) {
        step.world.addRealism(no(step.world.calleesAreActive()));
        const Lanes first = step.world.answer("result", number(0, World::countBits), *call.getType(), step.layout);
        step.world.addRealism(whenever(state.reached, both(refines(first, result), refines(result, first))));
        step.doubt(truth(call.hasRetAttr(Attribute::NoAlias) || call.getReturnedArgOperand()),
                   "what the attributes of a call promise");
    }
    return result;
}

Term isOnTheStack(Step& step, const Term& object) {
    Term isAlloca = truth(false);
    for (const auto& [own, known] : step.objects().known()) {
        if (llvm::isa_and_nonnull<llvm::AllocaInst>(known.origin))
            isAlloca = either(isAlloca, isSameObject(object, number(own, objectBits)));
    }
    return isAlloca;
}

Lanes resultOf(Step& step, const llvm::CallBase& call) {
    const llvm::Function* known = call.getCalledFunction();
    const auto* intrinsic = llvm::dyn_cast<llvm::IntrinsicInst>(&call);
    if (intrinsic && intrinsic->getIntrinsicID() != llvm::Intrinsic::trap)
        return intrinsicResult(step, *intrinsic);
    if (call.isInlineAsm() || call.hasOperandBundles() || call.hasFnAttr(Attribute::ReturnsTwice) ||
        call.isConvergent())
        step.unmodelled(call.isInlineAsm() ? "inline assembly" : "operand bundles, convergent or returns_twice");
    const auto* named = llvm::dyn_cast<llvm::Function>(call.getCalledOperand());
    if (named && (!known || known->getCallingConv() != call.getCallingConv()))
        step.unmodelled("a call that does not match its callee");
    std::vector<Lanes> arguments = argumentsOf(step, call);
    if (llvm::isa<llvm::FPMathOperator>(call) && call.getFastMathFlags().any())
        step.approximate("the fast-math flags of a call");
    Lanes all;
    for (const Lanes& lanes : arguments)
        llvm::append_range(all, lanes);
    if (llvm::cast<llvm::CallInst>(call).isTailCall()) {
        for (const Lane& lane : all)
            step.isSource() ? step.doubt(Objects::isLocal(lane.object), "what `tail` promises")
                            : step.gap(isOnTheStack(step, lane.object), "a `tail` call that is given an alloca");
    }
    // A call of any other than those listed is undefined, even if it never returns.
    if (call.hasMetadata(llvm::LLVMContext::MD_callees))
        step.approximate("the promise of !callees");
    if (canFollow(step, call))
        return followed(step, call, std::move(arguments));
    if (known && !known->isDeclaration()) {
        step.doubt(truth(true), "what " + nameOf(*known) + " does");
        step.world.trustedCallees.insert(nameOf(*known));
    }
    noteLibraryCall(step, call, arguments);
    const Lane callee = step.valueOf(*call.getCalledOperand()).front();
    step.world.noteAddressTaken(callee.object);
    if (!known)
        step.fault(either(callee.poison, callee.bits == 0), "calls null or poison");
    for (const auto [index, lanes] : llvm::enumerate(arguments)) {
        if (!call.doesNotCapture(index))
            capture(step, lanes);
    }
    if (call.doesNotAccessMemory() && call.doesNotThrow() && call.hasFnAttr(Attribute::WillReturn) && known &&
        known->doesNotAccessMemory() && known->willReturn() && known != &step.function())
        return pureResult(step, call, callee, all);
    return effectOf(step, call, callee, arguments, all);
}

} // namespace

Lanes encodeCall(Step& step, const llvm::CallBase& call) {
    Lanes result =
        underCallAttributes(step, call, llvm::AttributeList::ReturnIndex, resultOf(step, call), *call.getType());
    if (llvm::isa<llvm::IntrinsicInst>(call) || !call.doesNotReturn())
        return underMetadata(step, std::move(result), call);
    step.fault(truth(true), "calls a function that returns, though it is `noreturn`");
    return result;
}

} // namespace irloom::prove
