#include "model/catalogue/opcodes/Families.h"

namespace irloom {

using namespace rules;

namespace {

Result checkBranch(const Recipe& r) {
    if (r.blocks.size() != r.operands.size() + 1)
        return refuse("A br has one target, or a condition and two.");
    if (!r.operands.empty())
        IRLOOM_TRY(requireType(r, 0, integer(r, 1)));
    return nothing(r);
}

llvm::Value* buildBranch(Builder& b, const Recipe& r) {
    return r.operands.empty() ? b.CreateBr(r.blocks[0]) : b.CreateCondBr(r.operands[0], r.blocks[0], r.blocks[1]);
}

Result checkSwitch(const Recipe& r) {
    IRLOOM_TRY(require(r.typeOf(0)->isIntegerTy(), r, 0, "an integer"));
    if (r.blocks.size() != r.operands.size())
        return refuse("Each case of a switch needs one value and one target.");
    llvm::SmallPtrSet<llvm::Value*, 16> seen;
    for (unsigned operand = 1; operand < r.operands.size(); ++operand) {
        IRLOOM_TRY(requireType(r, operand, r.typeOf(0)));
        if (!llvm::isa<llvm::ConstantInt>(r.operands[operand]))
            return refuse("A case of a switch must be a constant.");
        if (!seen.insert(r.operands[operand]).second)
            return refuse("This switch already has a case for {0}.", nameOf(*r.operands[operand]));
    }
    return nothing(r);
}

llvm::Value* buildSwitch(Builder& b, const Recipe& r) {
    llvm::SwitchInst* dispatch = b.CreateSwitch(r.operands[0], r.blocks[0], r.blocks.size() - 1);
    for (unsigned index = 1; index < r.blocks.size(); ++index)
        dispatch->addCase(llvm::cast<llvm::ConstantInt>(r.operands[index]), r.blocks[index]);
    return dispatch;
}

/// With the lowest value not taken. If all are, the check says so.
void addCase(Recipe& r) {
    const llvm::SmallPtrSet<llvm::Value*, 16> taken(r.operands.begin() + 1, r.operands.end());
    llvm::APInt value(r.typeOf(0)->getIntegerBitWidth(), 0);
    while (taken.contains(llvm::ConstantInt::get(r.context(), value)) && !value.isMaxValue())
        ++value;
    r.operands.push_back(llvm::ConstantInt::get(r.context(), value));
    r.blocks.push_back(nullptr);
}

Result checkReturn(const Recipe& r) {
    llvm::Type* wanted = r.host->getReturnType();
    if (wanted->isVoidTy() != r.operands.empty())
        return refuse("{0} returns {1}, and its ret must agree.", nameOf(*r.host), nameOf(*wanted));
    if (!r.operands.empty())
        IRLOOM_TRY(requireType(r, 0, wanted));
    return nothing(r);
}

Result checkPhi(const Recipe& r) {
    IRLOOM_TRY(requireValueType(r.form.type));
    if (r.blocks.size() != r.operands.size() || llvm::is_contained(r.blocks, nullptr))
        return refuse("Each entry of a phi needs one value and one block.");
    for (unsigned operand = 0; operand < r.operands.size(); ++operand)
        IRLOOM_TRY(requireType(r, operand, r.form.type));
    return r.form.type;
}

llvm::Value* buildPhi(Builder& b, const Recipe& r) {
    llvm::PHINode* phi = b.CreatePHI(r.form.type, r.operands.size());
    for (const auto [value, block] : llvm::zip_equal(r.operands, r.blocks))
        phi->addIncoming(value, block);
    return phi;
}

void setPhiType(Recipe& r, llvm::Type* type) {
    r.form.type = type;
    retypeFrom<0>(r, type);
}

llvm::Value* buildIndirectBranch(Builder& b, const Recipe& r) {
    llvm::IndirectBrInst* branch = b.CreateIndirectBr(r.operands[0], r.blocks.size());
    for (llvm::BasicBlock* target : r.blocks)
        branch->addDestination(target);
    return branch;
}

} // namespace

std::vector<OpcodeInfo> controlOpcodes() {
    return {
        {.opcode = Opcode::Br,
         .category = Category::ControlFlow,
         .help = "goes to another block, or to one of two by a condition",
         .operandNames = {"Condition"},
         .operands = {0, 1},
         .blocks = {1, 2},
         .start = addSuccessor,
         .check = checkBranch,
         .build = buildBranch,
         .grow =
             [](Recipe& r) {
                 r.operands.push_back(r.hole(integer(r, 1)));
                 addSuccessor(r);
             }},
        {.opcode = Opcode::Switch,
         .category = Category::ControlFlow,
         .help = "goes to the block of the case that equals an integer, or to the default",
         .operandNames = {"Value", "Case"},
         .operands = {1, Count::any},
         .blocks = {1, Count::any},
         .start =
             [](Recipe& r) {
                 r.operands = {r.hole(integer(r))};
                 addSuccessor(r);
                 addCase(r);
             },
         .check = checkSwitch,
         .build = buildSwitch,
         .adapt =
             [](Recipe& r, unsigned wired) {
                 if (wired == 0)
                     retypeFrom<1>(r, r.typeOf(0));
             },
         .setType = retypeFrom<0>,
         .grow = addCase},
        {.opcode = Opcode::Ret,
         .category = Category::ControlFlow,
         .help = "leaves the function, with its result if it has one",
         .operandNames = {"Value"},
         .operands = {0, 1},
         .start =
             [](Recipe& r) {
                 if (!r.host->getReturnType()->isVoidTy())
                     r.operands = {r.hole(r.host->getReturnType())};
             },
         .check = checkReturn,
         .build = [](Builder& b, const Recipe& r) -> llvm::Value* {
             return r.operands.empty() ? b.CreateRetVoid() : b.CreateRet(r.operands[0]);
         }},
        {.opcode = Opcode::PHI,
         .category = Category::ControlFlow,
         .help = "takes the value listed for the block that control came from",
         .operandNames = {"Entry"},
         .operands = {0, Count::any},
         .blocks = {0, Count::any},
         .start = [](Recipe& r) { r.form.type = integer(r); },
         .check = checkPhi,
         .build = buildPhi,
         .adapt = [](Recipe& r, unsigned wired) { setPhiType(r, r.typeOf(wired)); },
         .setType = setPhiType},
        {.opcode = Opcode::Unreachable,
         .category = Category::ControlFlow,
         .help = "promises that control never gets here; getting here is undefined",
         .start = [](Recipe&) {},
         .check = [](const Recipe& r) -> Result { return nothing(r); },
         .build = [](Builder& b, const Recipe&) -> llvm::Value* { return b.CreateUnreachable(); }},
        {.opcode = Opcode::IndirectBr,
         .category = Category::Rare,
         .help = "goes to the block whose blockaddress it is given, which must be one of those listed",
         .operandNames = {"Address"},
         .operands = {1},
         .blocks = {0, Count::any},
         .start =
             [](Recipe& r) {
                 r.operands = {r.hole(pointer(r))};
                 addSuccessor(r);
             },
         .check = [](const Recipe& r) -> Result {
             IRLOOM_TRY(requirePointer(r, 0));
             return nothing(r);
         },
         .build = buildIndirectBranch,
         .grow = addSuccessor},
    };
}

} // namespace irloom
