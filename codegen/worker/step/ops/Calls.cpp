#include "codegen/worker/step/library/Library.h"
#include "codegen/worker/step/machine/Transfer.h"
#include "codegen/worker/step/ops/Families.h"

namespace irloom::step {

namespace {

/// As many bytes as are copied in the time that such a call takes.
constexpr std::uint64_t effortOfLibraryCall = 2048;

const llvm::Function& calleeOf(Machine& machine, const Op& op, Cell* cells) {
    const auto& call = op.instruction<llvm::CallBase>();
    if (const auto* direct = llvm::dyn_cast<llvm::Function>(call.getCalledOperand()))
        return *direct;
    const Address address =
        Execution(machine, op, cells).defined(call.getNumOperands() - 1, "the callee").getZExtValue();
    const Object* object = machine.memory().objectAt(address);
    if (!object || object->base != address || !llvm::isa_and_nonnull<llvm::Function>(object->source))
        undefinedBehaviour("this calls {0}.", address == 0 ? "a null pointer" : "an address that is no function");
    return *llvm::cast<llvm::Function>(object->source);
}

void checkAgreement(const llvm::CallBase& call, const llvm::Function& callee) {
    if (call.getCallingConv() != callee.getCallingConv())
        undefinedBehaviour("this call and {0} have different calling conventions.", nameOf(callee));
    if (call.getFunctionType() == callee.getFunctionType())
        return;
    const auto isPassed = [&](const llvm::Argument& parameter) {
        return parameter.getArgNo() < call.arg_size() &&
               call.getArgOperand(parameter.getArgNo())->getType() == parameter.getType();
    };
    if (!llvm::all_of(callee.args(), isPassed) ||
        !(call.getType()->isVoidTy() || call.getType() == callee.getReturnType()))
        undefinedBehaviour("{0} is {1}, but is called as {2}.", nameOf(callee), nameOf(*callee.getFunctionType()),
                           nameOf(*call.getFunctionType()));
}

/// Checks what the call reads by value while the caller is still the one to blame.
void checkByValue(Machine& machine, const Execution& run, const llvm::CallBase& call, const llvm::Function& callee) {
    for (unsigned index = 0; index < call.arg_size(); ++index) {
        llvm::Type* type = index < callee.arg_size() ? callee.getParamByValType(index) : call.getParamByValType(index);
        if (const std::uint64_t size = type ? machine.layout().getTypeAllocSize(type).getFixedValue() : 0)
            machine.memory().access(run.address(index), size, Access::Read);
    }
}

void copyByValue(Machine& machine, const Code& code) {
    for (const llvm::Argument& parameter : code.function->args()) {
        if (llvm::Type* type = parameter.getParamByValType()) {
            const std::uint64_t size = machine.layout().getTypeAllocSize(type);
            const Address copy = machine.allocateOnStack(
                size, parameter.getParamAlign().value_or(machine.layout().getABITypeAlign(type)).value(), &parameter);
            Cell& pointer = machine.cells()[code.parameters[parameter.getArgNo()].place];
            machine.memory().copy(copy, std::exchange(pointer.bits, copy), size);
        }
    }
}

Address packVariadic(Machine& machine, const Execution& run, const llvm::CallBase& call, unsigned first) {
    const llvm::DataLayout& layout = machine.layout();
    const auto typeOf = [&](unsigned index) {
        return call.isByValArgument(index) ? call.getParamByValType(index) : &run.typeOf(index);
    };
    std::vector<std::uint64_t> offsets;
    std::uint64_t size = 0;
    for (unsigned index = first; index < call.arg_size(); ++index)
        offsets.push_back(vaListOf(machine).place(size, layout.getTypeAllocSize(typeOf(index)),
                                                  layout.getABITypeAlign(typeOf(index))));
    const Address area = machine.allocateOnStack(size, 16, nullptr);
    for (const auto [position, offset] : llvm::enumerate(offsets)) {
        const unsigned index = first + position;
        if (call.isByValArgument(index))
            machine.memory().copy(area + offset, run.address(index), layout.getTypeAllocSize(typeOf(index)));
        else
            store(machine.memory(), layout, run.typeOf(index), area + offset, run.cellsOf(index));
    }
    return area;
}

const Op* callDefined(Machine& machine, const Op& op, const Code& code) {
    const auto& call = op.instruction<llvm::CallBase>();
    checkAgreement(call, *code.function);
    Cell* frame = machine.prepareFrame(code);
    const Execution run(machine, op, machine.cells());
    for (const auto [index, parameter] : llvm::enumerate(code.parameters)) {
        Cell* value = frame + parameter.place;
        run.copy(run.cellsOf(index), parameter.cells, value);
        op.detail->argumentContracts[index].enforce(value, machine.memory(), machine.now(), "an argument");
        parameter.contract.enforce(value, machine.memory(), machine.now(), "an argument");
    }
    if (code.hasByValue || code.function->isVarArg())
        checkByValue(machine, run, call, *code.function);
    if (call.isMustTailCall() && !code.hasByValue && !code.function->isVarArg())
        return machine.replaceFrame(code);
    const Op* first = machine.enter(code, &op);
    if (code.hasByValue)
        copyByValue(machine, code);
    // A variadic `musttail` call passes on what its caller got.
    if (std::vector<Frame>& frames = machine.state().frames; code.function->isVarArg())
        frames.back().variadicArguments = call.isMustTailCall()
                                              ? frames.end()[-2].variadicArguments
                                              : packVariadic(machine, run, call, code.parameters.size());
    return first;
}

const Op* generalCall(Machine& machine, const Op& op, Cell* cells) {
    const llvm::Function& callee = calleeOf(machine, op, cells);
    if (const Code* code = machine.program().codeOf(&callee))
        return callDefined(machine, op, *code);
    const LibraryHandler handler = op.detail->library ? op.detail->library : findInLibrary(callee.getName());
    if (!handler)
        unsupported("the function " + nameOf(callee));
    machine.memory().spendEffort(effortOfLibraryCall);
    LibraryCall call(machine, op, cells, callee);
    handler(call);
    return call.finish();
}

} // namespace

void decodeCall(Op&, Detail& detail) {
    const auto* call = llvm::dyn_cast<llvm::CallBase>(detail.instruction);
    if (!call || call->isInlineAsm() || llvm::isa<llvm::CallBrInst>(call))
        return;
    detail.general = generalCall;
    for (unsigned index = 0; index < call->arg_size(); ++index)
        detail.argumentContracts.emplace_back(call->getAttributes().getParamAttrs(index),
                                              *call->getArgOperand(index)->getType());
    detail.resultContract = {call->getAttributes().getRetAttrs(), *call->getType()};
    if (const auto* callee = llvm::dyn_cast<llvm::Function>(call->getCalledOperand()))
        detail.library = findInLibrary(callee->getName());
}

} // namespace irloom::step
