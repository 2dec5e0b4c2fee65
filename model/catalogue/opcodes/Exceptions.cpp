#include "model/catalogue/opcodes/Families.h"

#include <llvm/IR/InstIterator.h>

namespace irloom {

using namespace rules;

namespace {

llvm::Type* token(const Recipe& r) {
    return llvm::Type::getTokenTy(r.context());
}

/// What the Itanium ABI gives a landing pad: the exception and its selector.
llvm::Type* exceptionType(const Recipe& r) {
    return llvm::StructType::get(pointer(r), integer(r));
}

llvm::ArrayRef<llvm::Value*> padArguments(const Recipe& r) {
    return llvm::ArrayRef(r.operands).drop_front();
}

/// Starts with the function's last `Pad`, since a token cannot be a hole.
template <class Pad>
void startWithin(Recipe& r) {
    r.operands = {r.hole(token(r))};
    for (llvm::Instruction& instruction : llvm::instructions(r.host)) {
        if (llvm::isa<Pad>(instruction))
            r.operands = {&instruction};
    }
    r.blocks.resize(infoOf(r.form.opcode).blocks.least);
}

template <class Pad>
llvm::Error requirePad(const Recipe& r, Opcode pad) {
    if (llvm::isa<Pad>(r.operands[0]))
        return llvm::Error::success();
    return refuse("A {0} must name a {1} of its function.", infoOf(r.form.opcode).name(), infoOf(pad).name());
}

Result checkNested(const Recipe& r) {
    if (!llvm::isa<llvm::ConstantTokenNone, llvm::FuncletPadInst>(r.operands[0]))
        return refuse("A {0} is within a catchpad, a cleanuppad or none.", infoOf(r.form.opcode).name());
    return token(r);
}

Result checkLandingPad(const Recipe& r) {
    IRLOOM_TRY(requireValueType(r.form.type));
    if (!llvm::all_of(r.operands, llvm::IsaPred<llvm::Constant>))
        return refuse("A landingpad's clause must be a constant: a type's descriptor to catch, or an array to filter.");
    return r.form.type;
}

llvm::Value* buildLandingPad(Builder& b, const Recipe& r) {
    llvm::LandingPadInst* pad = b.CreateLandingPad(r.form.type, r.operands.size());
    for (llvm::Value* clause : r.operands)
        pad->addClause(llvm::cast<llvm::Constant>(clause));
    return pad;
}

llvm::Value* buildCatchSwitch(Builder& b, const Recipe& r) {
    const auto handlers = llvm::ArrayRef(r.blocks).drop_front(r.form.hasUnwindBlock ? 1 : 0);
    auto* dispatch = b.CreateCatchSwitch(r.operands[0], r.form.hasUnwindBlock ? r.blocks[0] : nullptr, handlers.size());
    for (llvm::BasicBlock* handler : handlers)
        dispatch->addHandler(handler);
    return dispatch;
}

void addNull(Recipe& r) {
    r.operands.push_back(llvm::Constant::getNullValue(pointer(r)));
}

} // namespace

std::vector<OpcodeInfo> exceptionOpcodes() {
    return {
        {.opcode = Opcode::LandingPad,
         .category = Category::Exceptions,
         .help = "begins the block where an invoke lands on a throw, and says what it catches",
         .resultName = "exception",
         .operandNames = {"Clause"},
         .operands = {0, Count::any},
         .start =
             [](Recipe& r) {
                 r.form.type = exceptionType(r);
                 r.form.flags = Flag::Cleanup;
             },
         .check = checkLandingPad,
         .build = buildLandingPad,
         .setType = setFormType,
         .grow = addNull},
        {.opcode = Opcode::Resume,
         .category = Category::Exceptions,
         .help = "passes the exception from a landingpad on to the caller",
         .operandNames = {"Exception"},
         .operands = {1},
         .start = [](Recipe& r) { r.operands = {r.hole(exceptionType(r))}; },
         .check = [](const Recipe& r) -> Result {
             IRLOOM_TRY(requireValueType(r.typeOf(0)));
             return nothing(r);
         },
         .build = [](Builder& b, const Recipe& r) -> llvm::Value* { return b.CreateResume(r.operands[0]); },
         .setType = retypeFrom<0>},
        {.opcode = Opcode::CatchSwitch,
         .category = Category::Exceptions,
         .help = "lists the handlers that an exception is offered to, in Windows and WebAssembly code",
         .resultName = "dispatch",
         .operandNames = {"Within"},
         .operands = {1},
         .blocks = {1, Count::any},
         .start =
             [](Recipe& r) {
                 r.operands = {r.hole(token(r))};
                 addSuccessor(r);
             },
         .check = [](const Recipe& r) -> Result {
             if (r.form.hasUnwindBlock && r.blocks.size() < 2)
                 return refuse("A catchswitch needs a handler.");
             return checkNested(r);
         },
         .build = buildCatchSwitch,
         .grow = addSuccessor},
        {.opcode = Opcode::CatchPad,
         .category = Category::Exceptions,
         .help = "begins one handler of a catchswitch; its arguments say what it catches",
         .resultName = "handler",
         .operandNames = {"Within", "Argument"},
         .operands = {1, Count::any},
         .start = startWithin<llvm::CatchSwitchInst>,
         .check = [](const Recipe& r) -> Result {
             IRLOOM_TRY(requirePad<llvm::CatchSwitchInst>(r, Opcode::CatchSwitch));
             return token(r);
         },
         .build = [](Builder& b, const Recipe& r) -> llvm::Value* {
             return b.CreateCatchPad(r.operands[0], padArguments(r));
         },
         .grow = addNull},
        {.opcode = Opcode::CatchRet,
         .category = Category::Exceptions,
         .help = "ends a catchpad's handler, and goes back to ordinary code",
         .operandNames = {"From"},
         .operands = {1},
         .blocks = {1},
         .start = startWithin<llvm::CatchPadInst>,
         .check = [](const Recipe& r) -> Result {
             IRLOOM_TRY(requirePad<llvm::CatchPadInst>(r, Opcode::CatchPad));
             return nothing(r);
         },
         .build = [](Builder& b, const Recipe& r) -> llvm::Value* {
             return b.CreateCatchRet(llvm::cast<llvm::CatchPadInst>(r.operands[0]), r.blocks[0]);
         }},
        {.opcode = Opcode::CleanupPad,
         .category = Category::Exceptions,
         .help = "begins code that runs as an exception passes, such as destructors",
         .resultName = "cleanup",
         .operandNames = {"Within", "Argument"},
         .operands = {1, Count::any},
         .start = [](Recipe& r) { r.operands = {r.hole(token(r))}; },
         .check = checkNested,
         .build = [](Builder& b, const Recipe& r) -> llvm::Value* {
             return b.CreateCleanupPad(r.operands[0], padArguments(r));
         },
         .grow = addNull},
        {.opcode = Opcode::CleanupRet,
         .category = Category::Exceptions,
         .help = "ends a cleanuppad's code, and lets the exception go on",
         .operandNames = {"From"},
         .operands = {1},
         .blocks = {0, 1},
         .start = startWithin<llvm::CleanupPadInst>,
         .check = [](const Recipe& r) -> Result {
             IRLOOM_TRY(requirePad<llvm::CleanupPadInst>(r, Opcode::CleanupPad));
             return nothing(r);
         },
         .build = [](Builder& b, const Recipe& r) -> llvm::Value* {
             return b.CreateCleanupRet(llvm::cast<llvm::CleanupPadInst>(r.operands[0]),
                                       r.blocks.empty() ? nullptr : r.blocks[0]);
         },
         .grow = addSuccessor},
    };
}

} // namespace irloom
