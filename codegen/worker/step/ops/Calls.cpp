#include "codegen/worker/step/library/Library.h"
#include "codegen/worker/step/machine/Transfer.h"
#include "codegen/worker/step/ops/Families.h"

#include <llvm/IR/InlineAsm.h>

namespace irloom::step {

namespace {

/// As many bytes as are copied in the time that such a call takes.
constexpr std::uint64_t effortOfLibraryCall = 2048;

const llvm::Function& calleeOf(Machine& machine, const Op& op, Cell* cells) {
    const auto& call = op.instruction<llvm::CallBase>();
    if (const auto* direct = llvm::dyn_cast<llvm::Function>(call.getCalledOperand()))
        return *direct;
    const Address address = Execution(machine, op, cells).pointer(call.getNumOperands() - 1, "the callee").address;
    const Object* object = machine.memory().ownerOf({address});
    if (!object || object->base != address || !llvm::isa_and_nonnull<llvm::Function>(object->source))
        undefinedBehaviour("this calls {0}.", address == 0 ? "a null pointer" : "an address that is no function");
    return *llvm::cast<llvm::Function>(object->source);
}

/// Why the call cannot be one of this function, if it cannot.
std::optional<std::string> disagreementOf(const llvm::CallBase& call, const llvm::Function& callee) {
    if (call.getCallingConv() != callee.getCallingConv())
        return sentence("this call and {0} have different calling conventions.", nameOf(callee));
    const auto isPassed = [&](const llvm::Argument& parameter) {
        return parameter.getArgNo() < call.arg_size() &&
               call.getArgOperand(parameter.getArgNo())->getType() == parameter.getType();
    };
    if (!llvm::all_of(callee.args(), isPassed) ||
        !(call.getType()->isVoidTy() || call.getType() == callee.getReturnType()))
        return sentence("{0} is {1}, but is called as {2}.", nameOf(callee), nameOf(*callee.getFunctionType()),
                        nameOf(*call.getFunctionType()));
    for (const llvm::Argument& parameter : callee.args()) {
        // A direct call takes the attribute over from its callee.
        const bool isCopied = call.isByValArgument(parameter.getArgNo());
        if (isCopied != parameter.hasByValAttr())
            return sentence("{0} of {1} is byval only at the {2}, and must be so on both sides.", nameOf(parameter),
                            nameOf(callee), isCopied ? "call" : "function");
    }
    return std::nullopt;
}

/// Checks what the call reads by value while the caller is still the one to blame.
void checkByValue(Machine& machine, const Execution& run, const llvm::CallBase& call) {
    for (unsigned index = 0; index < call.arg_size(); ++index) {
        llvm::Type* type = call.getParamByValType(index);
        if (const std::uint64_t size = type ? machine.layout().getTypeAllocSize(type).getFixedValue() : 0)
            machine.memory().access(run.pointer(index), size, Access::Read);
    }
}

void copyByValue(Machine& machine, const Code& code) {
    for (const llvm::Argument& parameter : code.function->args()) {
        if (llvm::Type* type = parameter.getParamByValType()) {
            const std::uint64_t size = machine.layout().getTypeAllocSize(type);
            const Pointer copy = machine.allocateOnStack(
                size, parameter.getParamAlign().value_or(machine.layout().getABITypeAlign(type)).value(), &parameter);
            Cell& pointer = machine.cells()[code.parameters[parameter.getArgNo()].place];
            machine.memory().copy(copy, std::exchange(pointer, Cell::of(copy)).pointer(), size);
        }
    }
}

Pointer packVariadic(Machine& machine, const Execution& run, const llvm::CallBase& call, unsigned first) {
    const llvm::DataLayout& layout = machine.layout();
    const VaList& list = vaListOf(machine);
    const auto typeOf = [&](unsigned index) {
        return call.isByValArgument(index) ? call.getParamByValType(index) : &run.typeOf(index);
    };
    std::vector<std::uint64_t> offsets;
    std::uint64_t size = 0;
    llvm::Align alignment(16);
    for (unsigned index = first; index < call.arg_size(); ++index) {
        const llvm::MaybeAlign stated = call.isByValArgument(index) ? call.getParamAlign(index) : std::nullopt;
        const llvm::Align own = stated.value_or(layout.getABITypeAlign(typeOf(index)));
        offsets.push_back(list.place(size, layout.getTypeAllocSize(typeOf(index)), own));
        alignment = std::max(alignment, list.alignmentOf(own));
    }
    const Pointer area = machine.allocateOnStack(size, alignment.value(), nullptr);
    for (const auto [position, offset] : llvm::enumerate(offsets)) {
        const unsigned index = first + position;
        if (call.isByValArgument(index))
            machine.memory().copy(area + offset, run.pointer(index), layout.getTypeAllocSize(typeOf(index)));
        else
            store(machine.memory(), *machine.memory().ownerOf(area), layout, run.typeOf(index), area.address + offset,
                  run.cellsOf(index));
    }
    return area;
}

/// Whether the call is promised to take no more stack.
bool isTailCall(const llvm::CallBase& call) {
    const bool guarantees =
        call.getCallingConv() == llvm::CallingConv::Tail || call.getCallingConv() == llvm::CallingConv::SwiftTail;
    const auto* exit = llvm::dyn_cast_or_null<llvm::ReturnInst>(call.getNextNode());
    return call.isMustTailCall() ||
           (guarantees && call.isTailCall() && call.getCaller()->getCallingConv() == call.getCallingConv() && exit &&
            call.getType() == call.getCaller()->getReturnType() &&
            (!exit->getReturnValue() || exit->getReturnValue() == &call));
}

void passArguments(Machine& machine, const Op& op, const Code& code) {
    Cell* frame = machine.prepareFrame(code);
    const Detail& detail = *op.detail;
    for (std::size_t index = 0; index < code.parameters.size(); ++index) {
        const Code::Parameter& parameter = code.parameters[index];
        const Cell* given = machine.cells() + detail.operands[index];
        Cell* value = frame + parameter.place;
        if (parameter.cells == 1 && !given->taint) [[likely]]
            *value = *given;
        else
            Execution(machine, op, machine.cells()).copy(given, parameter.cells, value);
        detail.argumentContracts[index].enforce(value, machine.memory(), machine.now(), "an argument");
        parameter.contract.enforce(value, machine.memory(), machine.now(), "an argument");
    }
}

void holdToPromises(Machine& machine, const Op& op, const Code& code, std::uint32_t firstSerial) {
    if (code.makesPromises || !op.detail->argumentTerms.empty() || op.detail->effects != llvm::MemoryEffects::unknown())
        machine.holdToPromises(op.detail, firstSerial);
}

/// Direct, to a function that agrees with it, and with nothing to copy.
const Op* plainCall(Machine& machine, const Op& op, Cell*) {
    const Code& code = *op.detail->callee;
    passArguments(machine, op, code);
    const Op* first = machine.enter(code, &op);
    holdToPromises(machine, op, code, machine.memory().nextSerial());
    return first;
}

const Op* callDefined(Machine& machine, const Op& op, const Code& code) {
    const auto& call = op.instruction<llvm::CallBase>();
    if (const std::optional<std::string> disagreement = disagreementOf(call, *code.function))
        undefinedBehaviour("{0}", *disagreement);
    passArguments(machine, op, code);
    const Execution run(machine, op, machine.cells());
    if (code.hasByValue || code.function->isVarArg())
        checkByValue(machine, run, call);
    const std::uint32_t firstSerial = machine.memory().nextSerial();
    const Op* first = machine.enter(code, &op);
    if (code.hasByValue)
        copyByValue(machine, code);
    // A variadic `musttail` call passes on what its caller got.
    if (std::vector<Frame>& frames = machine.state().frames; code.function->isVarArg())
        frames.back().variadicArguments = call.isMustTailCall()
                                              ? frames.end()[-2].variadicArguments
                                              : packVariadic(machine, run, call, code.parameters.size());
    if (isTailCall(call))
        machine.dropCaller();
    holdToPromises(machine, op, code, firstSerial);
    return first;
}

/// Front ends spell out the C convention of some machines.
bool callsAsC(llvm::CallingConv::ID convention) {
    using namespace llvm::CallingConv;
    return llvm::is_contained({C, ARM_APCS, ARM_AAPCS, ARM_AAPCS_VFP, X86_64_SysV}, convention);
}

/// The library uses all that it is given, so an argument that its contract makes poison is at fault at once.
void checkLibraryArguments(Machine& machine, const Op& op, Cell* cells) {
    const Execution run(machine, op, cells);
    for (const auto [index, contract] : llvm::enumerate(op.detail->argumentContracts)) {
        Cell value;
        if (!contract.asksForAnything() || cellCount(run.typeOf(index)) != 1)
            continue;
        run.copy(run.cellsOf(index), 1, &value);
        contract.enforce(&value, machine.memory(), machine.now(), "an argument");
        if (value.taint && !run.cellsOf(index)->taint)
            misuse(value.taint, "an argument for the C library");
    }
}

const Op* generalCall(Machine& machine, const Op& op, Cell* cells) {
    const llvm::Function& callee = calleeOf(machine, op, cells);
    if (const Code* code = machine.program().codeOf(&callee))
        return callDefined(machine, op, *code);
    if (callee.hasExternalWeakLinkage() && !machine.program().knownAddressOf(&callee))
        undefinedBehaviour("this calls {0}, which is weak and which nothing defines.", nameOf(callee));
    const LibraryHandler handler = op.detail->library ? op.detail->library : findInLibrary(callee.getName());
    if (!handler)
        unsupported("the function " + nameOf(callee));
    if (!callsAsC(op.instruction<llvm::CallBase>().getCallingConv()))
        undefinedBehaviour("this call has another calling convention than {0}, which has that of C.", nameOf(callee));
    checkLibraryArguments(machine, op, cells);
    machine.memory().spendEffort(effortOfLibraryCall);
    LibraryCall call(machine, op, cells, callee);
    handler(call);
    return call.finish();
}

} // namespace

void decodeContracts(Detail& detail) {
    const auto& call = llvm::cast<llvm::CallBase>(*detail.instruction);
    const llvm::AttributeList own = call.getAttributes();
    const llvm::Function* callee = call.getCalledFunction();
    const llvm::FastMathFlags flags =
        llvm::isa<llvm::FPMathOperator>(call) ? call.getFastMathFlags() : llvm::FastMathFlags();
    // A definition enforces its own attributes, and a declaration has only the call to do so.
    const auto combined = [&](unsigned index) {
        const llvm::AttributeSet stated = own.getAttributes(index);
        const llvm::AttributeSet declared =
            callee ? callee->getAttributes().getAttributes(index) : llvm::AttributeSet();
        if (detail.callee)
            return stated == declared ? llvm::AttributeSet() : stated;
        return declared.addAttributes(call.getContext(), stated);
    };
    for (unsigned index = 0; index < call.arg_size(); ++index)
        detail.argumentContracts.emplace_back(combined(llvm::AttributeList::FirstArgIndex + index),
                                              *call.getArgOperand(index)->getType(), flags);
    detail.resultContract = {combined(llvm::AttributeList::ReturnIndex), *call.getType(), flags};
}

/// `first` says whether the call promises not to return, and `second` whether it takes a result.
void decodeCall(Op& op, Detail& detail) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(detail.instruction);
    if (!call || llvm::isa<llvm::CallBrInst>(call))
        return;
    if (const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(call->getCalledOperand())) {
        if (assembly->getAsmString().empty() && call->getType()->isVoidTy())
            detail.general = afterCall;
        return;
    }
    detail.general = generalCall;
    decodeContracts(detail);
    op.first = call->getAttributes().hasFnAttr(llvm::Attribute::NoReturn) ? 1 : 0;
    op.second = call->getType()->isVoidTy() ? 0 : 1;
    detail.effects = call->getAttributes().getMemoryEffects();
    for (unsigned index = 0; index < call->arg_size(); ++index)
        detail.argumentTerms.push_back(Terms::of(call->getAttributes().getParamAttrs(index)));
    if (llvm::none_of(detail.argumentTerms, std::mem_fn(&Terms::promisesAnything)))
        detail.argumentTerms.clear();
    const auto* callee = llvm::dyn_cast<llvm::Function>(call->getCalledOperand());
    if (callee && !detail.callee)
        detail.library = findInLibrary(callee->getName());
    if (detail.callee && !disagreementOf(*call, *callee) && !callee->isVarArg() && !isTailCall(*call) &&
        llvm::none_of(callee->args(), std::mem_fn(&llvm::Argument::hasByValAttr)))
        op.run = plainCall;
}

} // namespace irloom::step
