#include "model/catalogue/opcodes/Families.h"

namespace irloom {

using namespace rules;

namespace {

void startIntegers(Recipe& r) {
    r.operands.assign(infoOf(r.form.opcode).operands.least, r.hole(integer(r)));
}

void startFloats(Recipe& r) {
    r.operands.assign(infoOf(r.form.opcode).operands.least, r.hole(llvm::Type::getDoubleTy(r.context())));
}

llvm::Error requireAlike(const Recipe& r, unsigned first) {
    if (r.typeOf(first) == r.typeOf(first + 1))
        return llvm::Error::success();
    const auto shown = [&](unsigned i) { return r.isHole(i) ? "the empty slot" : nameOf(*r.operands[i]); };
    return refuse("{0} needs two operands of one type, but {1} is {2} and {3} is {4}.", infoOf(r.form.opcode).name(),
                  shown(first), nameOf(*r.typeOf(first)), shown(first + 1), nameOf(*r.typeOf(first + 1)));
}

/// The operands' one type, if it passes `test`.
Result commonType(const Recipe& r, llvm::function_ref<bool(const llvm::Type*)> test, llvm::StringRef wanted) {
    for (unsigned operand = 0; operand < r.operands.size(); ++operand)
        IRLOOM_TRY(require(test(r.typeOf(operand)), r, operand, wanted));
    if (r.operands.size() == 2)
        IRLOOM_TRY(requireAlike(r, 0));
    return r.typeOf(0);
}

Result checkIntegers(const Recipe& r) {
    return commonType(r, [](const llvm::Type* type) { return type->isIntOrIntVectorTy(); }, "an integer");
}

Result checkFloats(const Recipe& r) {
    return commonType(r, std::mem_fn(&llvm::Type::isFPOrFPVectorTy), "a floating-point number");
}

Result checkComparison(const Recipe& r) {
    const bool isFloat = r.form.opcode == Opcode::FCmp;
    if (isFloat ? !llvm::CmpInst::isFPPredicate(r.form.predicate) : !llvm::CmpInst::isIntPredicate(r.form.predicate))
        return refuse("{0} has no such predicate.", infoOf(r.form.opcode).name());
    const auto isOrdinal = [](const llvm::Type* type) { return type->getScalarType()->isIntOrPtrTy(); };
    IRLOOM_TRY(isFloat ? checkFloats(r) : commonType(r, isOrdinal, "an integer or a pointer"));
    return llvm::CmpInst::makeCmpResultType(r.typeOf(0));
}

Result checkSelect(const Recipe& r) {
    IRLOOM_TRY(require(r.typeOf(0)->isIntOrIntVectorTy(1), r, 0, "an i1"));
    IRLOOM_TRY(requireAlike(r, 1));
    IRLOOM_TRY(requireValueType(r.typeOf(1)));
    if (const char* why = llvm::SelectInst::areInvalidOperands(r.operands[0], r.operands[1], r.operands[2]))
        return refuse("This select cannot be: {0}.", why);
    return r.typeOf(1);
}

OpcodeInfo binary(Opcode opcode, Category category, std::string_view help) {
    return {.opcode = opcode,
            .category = category,
            .help = help,
            .operandNames = {"Left", "Right"},
            .operands = {2},
            .start = startIntegers,
            .check = checkIntegers,
            .build =
                [](Builder& b, const Recipe& r) {
                    return b.CreateBinOp(static_cast<llvm::Instruction::BinaryOps>(r.form.opcode), r.operands[0],
                                         r.operands[1]);
                },
            .adapt = followWire<0>,
            .setType = retypeFrom<0>};
}

OpcodeInfo floating(Opcode opcode, std::string_view help) {
    OpcodeInfo info = binary(opcode, Category::Arithmetic, help);
    info.start = startFloats;
    info.check = checkFloats;
    return info;
}

OpcodeInfo comparison(Opcode opcode, std::string_view help, void (*start)(Recipe&)) {
    OpcodeInfo info = binary(opcode, Category::Compare, help);
    info.resultName = "cmp";
    info.start = start;
    info.check = checkComparison;
    info.build = [](Builder& b, const Recipe& r) {
        return b.CreateCmp(r.form.predicate, r.operands[0], r.operands[1]);
    };
    return info;
}

} // namespace

std::vector<OpcodeInfo> arithmeticOpcodes() {
    using enum Category;
    return {
        binary(Opcode::Add, Arithmetic, "adds two integers; wraps on overflow"),
        binary(Opcode::Sub, Arithmetic, "subtracts the right integer from the left; wraps on overflow"),
        binary(Opcode::Mul, Arithmetic, "multiplies two integers; wraps on overflow"),
        binary(Opcode::SDiv, Arithmetic, "divides signed integers, rounding toward zero; dividing by 0 is undefined"),
        binary(Opcode::UDiv, Arithmetic, "divides unsigned integers, rounding down; dividing by 0 is undefined"),
        binary(Opcode::SRem, Arithmetic, "the remainder of a signed division; it has the left operand's sign"),
        binary(Opcode::URem, Arithmetic, "the remainder of an unsigned division"),
        floating(Opcode::FAdd, "adds two floating-point numbers"),
        floating(Opcode::FSub, "subtracts the right floating-point number from the left"),
        floating(Opcode::FMul, "multiplies two floating-point numbers"),
        floating(Opcode::FDiv, "divides floating-point numbers; dividing by 0 gives infinity or NaN"),
        floating(Opcode::FRem, "the remainder of a floating-point division, like C's fmod"),
        {.opcode = Opcode::FNeg,
         .category = Arithmetic,
         .help = "flips the sign of a floating-point number",
         .operandNames = {"Value"},
         .operands = {1},
         .start = startFloats,
         .check = checkFloats,
         .build = [](Builder& b, const Recipe& r) { return b.CreateFNeg(r.operands[0]); },
         .setType = retypeFrom<0>},
        binary(Opcode::And, Bitwise, "sets each bit that is set in both operands"),
        binary(Opcode::Or, Bitwise, "sets each bit that is set in either operand"),
        binary(Opcode::Xor, Bitwise, "sets each bit in which the operands differ; with -1 it inverts"),
        binary(Opcode::Shl, Bitwise, "shifts left, filling with zeros; shifting by the width or more is poison"),
        binary(Opcode::LShr, Bitwise, "shifts right, filling with zeros"),
        binary(Opcode::AShr, Bitwise, "shifts right, filling with copies of the sign bit"),
        comparison(Opcode::ICmp, "compares two integers or pointers and gives an i1",
                   [](Recipe& r) {
                       startIntegers(r);
                       r.form.predicate = llvm::CmpInst::ICMP_SLT;
                   }),
        comparison(Opcode::FCmp, "compares two floating-point numbers; o... is false on NaN, u... is true",
                   [](Recipe& r) {
                       startFloats(r);
                       r.form.predicate = llvm::CmpInst::FCMP_OLT;
                   }),
        {.opcode = Opcode::Select,
         .category = ControlFlow,
         .help = "picks one of two values by a condition, without branching",
         .operandNames = {"Condition", "If true", "If false"},
         .operands = {3},
         .start = [](Recipe& r) { r.operands = {r.hole(integer(r, 1)), r.hole(integer(r)), r.hole(integer(r))}; },
         .check = checkSelect,
         .build = [](Builder& b,
                     const Recipe& r) { return b.CreateSelect(r.operands[0], r.operands[1], r.operands[2]); },
         .adapt = followWire<1>,
         .setType = retypeFrom<1>},
        {.opcode = Opcode::Freeze,
         .category = Rare,
         .help = "turns poison or undef into some fixed value, and leaves any other value alone",
         .resultName = "frozen",
         .operandNames = {"Value"},
         .operands = {1},
         .start = startIntegers,
         .check = [](const Recipe& r) -> Result {
             IRLOOM_TRY(requireValueType(r.typeOf(0)));
             return r.typeOf(0);
         },
         .build = [](Builder& b, const Recipe& r) { return b.CreateFreeze(r.operands[0]); },
         .setType = retypeFrom<0>},
    };
}

} // namespace irloom
