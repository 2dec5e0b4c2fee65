#include "model/catalogue/opcodes/Families.h"

#include <llvm/IR/InlineAsm.h>

namespace irloom {

using namespace rules;

namespace {

llvm::FunctionType* signatureOf(const Recipe& r) {
    return llvm::cast<llvm::FunctionType>(r.form.type);
}

unsigned bundleInputs(const Recipe& r) {
    unsigned count = 0;
    for (const Bundle& bundle : r.form.bundles)
        count += bundle.inputs;
    return count;
}

llvm::ArrayRef<llvm::Value*> argumentsOf(const Recipe& r) {
    return llvm::ArrayRef(r.operands).drop_front().drop_back(bundleInputs(r));
}

std::vector<llvm::OperandBundleDef> bundlesOf(const Recipe& r) {
    std::vector<llvm::OperandBundleDef> bundles;
    llvm::ArrayRef<llvm::Value*> inputs = llvm::ArrayRef(r.operands).take_back(bundleInputs(r));
    for (const Bundle& bundle : r.form.bundles) {
        bundles.emplace_back(bundle.tag, inputs.take_front(bundle.inputs));
        inputs = inputs.drop_front(bundle.inputs);
    }
    return bundles;
}

void startCall(Recipe& r) {
    r.form.type = llvm::FunctionType::get(nothing(r), false);
    r.operands = {r.hole(pointer(r))};
}

Result checkCall(const Recipe& r) {
    if (!llvm::isa_and_nonnull<llvm::FunctionType>(r.form.type) || bundleInputs(r) >= r.operands.size())
        return refuse("A call needs a function type and a callee.");
    IRLOOM_TRY(require(r.typeOf(0)->isPointerTy(), r, 0, "a function or a pointer to one"));
    const llvm::FunctionType* signature = signatureOf(r);
    const std::size_t given = argumentsOf(r).size();
    if (given < signature->getNumParams() || (given > signature->getNumParams() && !signature->isVarArg()))
        return refuse("This callee takes {0}, not {1}.", counted(signature->getNumParams(), "argument"), given);
    for (unsigned index = 0; index < signature->getNumParams(); ++index)
        IRLOOM_TRY(requireType(r, index + 1, signature->getParamType(index)));
    for (const auto [index, operand] : llvm::enumerate(r.operands)) {
        const auto* assembly = llvm::dyn_cast<llvm::InlineAsm>(operand);
        if (assembly && (index != 0 || assembly->getFunctionType() != signature))
            return refuse("Inline assembly can only be called, and only with its own type.");
    }
    return signature->getReturnType();
}

/// Without the attributes of arguments that are gone, which LLVM would keep unseen.
llvm::Value* finish(llvm::CallBase* call, const Recipe& r) {
    const llvm::AttributeList& given = r.form.attributes;
    std::vector<llvm::AttributeSet> parameters(call->arg_size());
    for (unsigned index = 0; index < parameters.size(); ++index)
        parameters[index] = given.getParamAttrs(index);
    call->setAttributes(llvm::AttributeList::get(r.context(), given.getFnAttrs(), given.getRetAttrs(), parameters));
    call->setCallingConv(r.form.convention);
    return call;
}

llvm::Value* buildCall(Builder& b, const Recipe& r) {
    llvm::CallInst* call = b.CreateCall(signatureOf(r), r.operands[0], argumentsOf(r), bundlesOf(r));
    call->setTailCallKind(r.form.tail);
    return finish(call, r);
}

/// Keeps the arguments that still fit, and leaves holes for the rest.
void adoptSignature(Recipe& r, llvm::FunctionType* signature) {
    const llvm::ArrayRef<llvm::Value*> former = argumentsOf(r);
    std::vector<llvm::Value*> operands{r.operands[0]};
    for (const auto [index, type] : llvm::enumerate(signature->params()))
        operands.push_back(index < former.size() && former[index]->getType() == type ? former[index] : r.hole(type));
    if (signature->isVarArg() && former.size() > signature->getNumParams())
        llvm::append_range(operands, former.drop_front(signature->getNumParams()));
    llvm::append_range(operands, llvm::ArrayRef(r.operands).take_back(bundleInputs(r)));
    r.operands = std::move(operands);
    r.form.type = signature;
}

/// Takes on the callee's type, convention and parameter attributes.
void followCallee(Recipe& r, unsigned wired) {
    const auto* callee = llvm::dyn_cast<llvm::Function>(r.operands[0]);
    if (wired != 0 || !callee)
        return;
    adoptSignature(r, callee->getFunctionType());
    for (const llvm::Argument& parameter : callee->args()) {
        if (parameter.hasAttribute(llvm::Attribute::ImmArg) && r.isHole(parameter.getArgNo() + 1))
            r.operands[parameter.getArgNo() + 1] = llvm::Constant::getNullValue(parameter.getType());
    }
    r.form.convention = callee->getCallingConv();
    r.form.attributes =
        callee->isIntrinsic() ? llvm::AttributeList() : callee->getAttributes().removeFnAttributes(r.context());
}

/// `type` is a function type, or only the type to return.
void setSignature(Recipe& r, llvm::Type* type) {
    if (auto* signature = llvm::dyn_cast<llvm::FunctionType>(type))
        adoptSignature(r, signature);
    else if (llvm::FunctionType::isValidReturnType(type))
        r.form.type = llvm::FunctionType::get(type, signatureOf(r)->params(), signatureOf(r)->isVarArg());
    else
        r.form.type = nullptr;
}

void addArgument(Recipe& r) {
    r.operands.insert(r.operands.end() - bundleInputs(r), r.hole(integer(r)));
}

OpcodeInfo calling(Opcode opcode, Category category, std::string_view help, Count blocks,
                   llvm::Value* (*build)(Builder&, const Recipe&)) {
    return {.opcode = opcode,
            .category = category,
            .help = help,
            .resultName = "call",
            .operandNames = {"Callee", "Argument"},
            .operands = {1, Count::any},
            .blocks = blocks,
            .start =
                [](Recipe& r) {
                    startCall(r);
                    r.blocks.resize(infoOf(r.form.opcode).blocks.least);
                },
            .check = checkCall,
            .build = build,
            .adapt = followCallee,
            .setType = setSignature,
            .grow = addArgument};
}

OpcodeInfo callBranch() {
    OpcodeInfo info = calling(
        Opcode::CallBr, Category::Rare, "runs inline assembly that may jump to other blocks, as in C's asm goto",
        {1, Count::any}, [](Builder& b, const Recipe& r) {
            return finish(b.CreateCallBr(signatureOf(r), r.operands[0], r.blocks[0],
                                         llvm::ArrayRef(r.blocks).drop_front(), argumentsOf(r), bundlesOf(r)),
                          r);
        });
    info.start = [](Recipe& r) {
        startCall(r);
        r.operands = {llvm::InlineAsm::get(signatureOf(r), "", "!i", true)};
        r.blocks.resize(2);
    };
    // LLVM's verifier takes any function here for an intrinsic, and crashes on one that is not.
    info.check = [](const Recipe& r) -> Result {
        const auto* callee = llvm::dyn_cast<llvm::Function>(r.operands[0]);
        if (callee && !callee->isIntrinsic())
            return refuse("callbr runs inline assembly and cannot call a function. Use call or invoke.");
        return checkCall(r);
    };
    return info;
}

} // namespace

std::vector<OpcodeInfo> callOpcodes() {
    return {
        calling(Opcode::Call, Category::ControlFlow, "calls a function, and gives what it returns", {}, buildCall),
        calling(Opcode::Invoke, Category::Exceptions,
                "calls a function, and goes to one block if it returns and to another if it throws", {2},
                [](Builder& b, const Recipe& r) {
                    return finish(b.CreateInvoke(signatureOf(r), r.operands[0], r.blocks[0], r.blocks[1],
                                                 argumentsOf(r), bundlesOf(r)),
                                  r);
                }),
        callBranch(),
        {.opcode = Opcode::VAArg,
         .category = Category::Rare,
         .help = "takes the next argument from the va_list of a variadic function",
         .resultName = "next",
         .operandNames = {"List"},
         .operands = {1},
         .start =
             [](Recipe& r) {
                 r.form.type = integer(r);
                 r.operands = {r.hole(pointer(r))};
             },
         .check = [](const Recipe& r) -> Result {
             IRLOOM_TRY(requireValueType(r.form.type));
             IRLOOM_TRY(requirePointer(r, 0));
             return r.form.type;
         },
         .build = [](Builder& b, const Recipe& r) -> llvm::Value* { return b.CreateVAArg(r.operands[0], r.form.type); },
         .setType = setFormType},
    };
}

} // namespace irloom
