#include "model/catalogue/opcodes/Families.h"

namespace irloom {

using namespace rules;

namespace {

llvm::Value* vectorHole(Recipe& r) {
    return r.hole(llvm::FixedVectorType::get(integer(r), 4));
}

void startAggregate(Recipe& r) {
    r.operands = {r.hole(llvm::StructType::get(integer(r), integer(r)))};
    r.form.indices = {0};
}

std::vector<unsigned> pathOf(const Recipe& r) {
    return {r.form.indices.begin(), r.form.indices.end()};
}

/// Null if the path leads nowhere.
llvm::Type* fieldType(const Recipe& r) {
    return r.form.indices.empty() ? nullptr : llvm::ExtractValueInst::getIndexedType(r.typeOf(0), pathOf(r));
}

Result checkField(const Recipe& r) {
    IRLOOM_TRY(require(r.typeOf(0)->isAggregateType(), r, 0, "a struct or an array"));
    if (!fieldType(r))
        return refuse("{0} has no such element.", nameOf(*r.typeOf(0)));
    return fieldType(r);
}

void adaptField(Recipe& r, unsigned wired) {
    if (!fieldType(r))
        r.form.indices = {0};
    if (wired == 0 && fieldType(r))
        retypeFrom<1>(r, fieldType(r));
}

Result checkLane(const Recipe& r) {
    const auto last = static_cast<unsigned>(r.operands.size() - 1);
    IRLOOM_TRY(require(r.typeOf(0)->isVectorTy(), r, 0, "a vector"));
    IRLOOM_TRY(require(r.typeOf(last)->isIntegerTy(), r, last, "an integer"));
    return r.typeOf(0)->getScalarType();
}

void adaptInsertedLane(Recipe& r, unsigned wired) {
    if (wired == 0)
        r.retype(1, r.typeOf(0)->getScalarType());
    else if (wired == 1 && llvm::VectorType::isValidElementType(r.typeOf(1)))
        r.retype(0, r.typeOf(0)->getWithNewType(r.typeOf(1)));
}

Result checkShuffle(const Recipe& r) {
    IRLOOM_TRY(require(r.typeOf(0)->isVectorTy(), r, 0, "a vector"));
    IRLOOM_TRY(requireType(r, 1, r.typeOf(0)));
    if (r.form.indices.empty() || std::ranges::min(r.form.indices) < llvm::PoisonMaskElem ||
        !llvm::ShuffleVectorInst::isValidOperands(r.operands[0], r.operands[1], r.form.indices))
        return refuse("The mask must choose among the lanes of the two vectors, counted from 0 across both.");
    return llvm::VectorType::get(r.typeOf(0)->getScalarType(), r.form.indices.size(), r.typeOf(0)->isScalableTy());
}

void adaptShuffle(Recipe& r, unsigned wired) {
    followWire<0>(r, wired);
    if (!llvm::ShuffleVectorInst::isValidOperands(r.operands[0], r.operands[1], r.form.indices))
        std::ranges::fill(r.form.indices, 0);
}

/// Sets the first operand's type, and then does as if it had been wired.
void setWholeType(Recipe& r, llvm::Type* type) {
    r.retype(0, type);
    if (const auto adapt = infoOf(r.form.opcode).adapt)
        adapt(r, 0);
}

} // namespace

std::vector<OpcodeInfo> aggregateOpcodes() {
    return {
        {.opcode = Opcode::ExtractValue,
         .category = Category::Aggregates,
         .help = "takes one field out of a struct or array value",
         .resultName = "field",
         .operandNames = {"From"},
         .operands = {1},
         .start = startAggregate,
         .check = checkField,
         .build = [](Builder& b, const Recipe& r) { return b.CreateExtractValue(r.operands[0], pathOf(r)); },
         .adapt = adaptField,
         .setType = setWholeType},
        {.opcode = Opcode::InsertValue,
         .category = Category::Aggregates,
         .help = "gives a copy of a struct or array value with one field replaced",
         .resultName = "updated",
         .operandNames = {"Into", "Value"},
         .operands = {2},
         .start =
             [](Recipe& r) {
                 startAggregate(r);
                 r.operands.push_back(r.hole(integer(r)));
             },
         .check = [](const Recipe& r) -> Result {
             IRLOOM_TRY(checkField(r));
             IRLOOM_TRY(requireType(r, 1, fieldType(r)));
             return r.typeOf(0);
         },
         .build = [](Builder& b,
                     const Recipe& r) { return b.CreateInsertValue(r.operands[0], r.operands[1], pathOf(r)); },
         .adapt = adaptField,
         .setType = setWholeType},
        {.opcode = Opcode::ExtractElement,
         .category = Category::Aggregates,
         .help = "takes one lane out of a vector; a lane past the end is poison",
         .resultName = "lane",
         .operandNames = {"Vector", "Lane"},
         .operands = {2},
         .start = [](Recipe& r) { r.operands = {vectorHole(r), r.hole(integer(r))}; },
         .check = checkLane,
         .build = [](Builder& b, const Recipe& r) { return b.CreateExtractElement(r.operands[0], r.operands[1]); },
         .setType = setWholeType},
        {.opcode = Opcode::InsertElement,
         .category = Category::Aggregates,
         .help = "gives a copy of a vector with one lane replaced",
         .resultName = "vector",
         .operandNames = {"Vector", "Value", "Lane"},
         .operands = {3},
         .start = [](Recipe& r) { r.operands = {vectorHole(r), r.hole(integer(r)), r.hole(integer(r))}; },
         .check = [](const Recipe& r) -> Result {
             IRLOOM_TRY(checkLane(r));
             IRLOOM_TRY(requireType(r, 1, r.typeOf(0)->getScalarType()));
             return r.typeOf(0);
         },
         .build = [](Builder& b,
                     const Recipe& r) { return b.CreateInsertElement(r.operands[0], r.operands[1], r.operands[2]); },
         .adapt = adaptInsertedLane,
         .setType = setWholeType},
        {.opcode = Opcode::ShuffleVector,
         .category = Category::Aggregates,
         .help = "builds a vector from lanes of two others, chosen by a constant mask",
         .resultName = "shuffled",
         .operandNames = {"First", "Second"},
         .operands = {2},
         .start =
             [](Recipe& r) {
                 r.operands = {vectorHole(r), vectorHole(r)};
                 r.form.indices = {0, 1, 2, 3};
             },
         .check = checkShuffle,
         .build = [](Builder& b,
                     const Recipe& r) { return b.CreateShuffleVector(r.operands[0], r.operands[1], r.form.indices); },
         .adapt = adaptShuffle,
         .setType = setWholeType},
    };
}

} // namespace irloom
