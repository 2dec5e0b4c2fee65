#include "codegen/common/builder/Expressions.h"
#include "model/core/Names.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/ConstantRange.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Operator.h>

#include <charconv>

namespace irloom::cpp {
namespace {

using llvm::cast;
using llvm::Constant;
using llvm::dyn_cast;
using llvm::Instruction;
using llvm::isa;

std::string spellBits(const llvm::APInt& bits) {
    if (bits.isIntN(32))
        return call("APInt", {literal(bits.getBitWidth()), literal(bits.getZExtValue())});
    return call("APInt", {literal(bits.getBitWidth()), literal(llvm::toString(bits, 16, false)), "16"});
}

std::string spellInteger(Script& script, const llvm::ConstantInt& integer) {
    const unsigned width = integer.getBitWidth();
    if (width == 1)
        return integer.isOne() ? "builder.getTrue()" : "builder.getFalse()";
    if (!integer.getValue().isSignedIntN(64))
        return call("builder.getInt", {spellBits(integer.getValue())});
    if (llvm::is_contained({8U, 16U, 32U, 64U}, width))
        return call("builder.getInt" + literal(width), {literal(integer.getSExtValue())});
    return call("ConstantInt::getSigned", {spellType(script, integer.getType()), literal(integer.getSExtValue())});
}

template <class Number>
std::string shortestDecimal(Number number) {
    std::array<char, 32> buffer{};
    const std::string digits(buffer.data(), std::to_chars(buffer.begin(), buffer.end(), number).ptr);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

/// A C++ literal that converts to exactly this number, if there is one.
std::optional<std::string> decimalOf(const llvm::APFloat& number) {
    if (!number.isFinite())
        return std::nullopt;
    if (&number.getSemantics() == &llvm::APFloat::IEEEsingle())
        return shortestDecimal(number.convertToFloat()) + "f";
    bool isInexact = false;
    llvm::APFloat asDouble = number;
    asDouble.convert(llvm::APFloat::IEEEdouble(), llvm::APFloat::rmNearestTiesToEven, &isInexact);
    llvm::APFloat back = asDouble;
    back.convert(number.getSemantics(), llvm::APFloat::rmNearestTiesToEven, &isInexact);
    if (back.bitcastToAPInt() != number.bitcastToAPInt())
        return std::nullopt;
    return shortestDecimal(asDouble.convertToDouble());
}

std::string spellFloat(Script& script, const llvm::ConstantFP& number) {
    const std::string type = spellType(script, number.getType());
    if (number.isInfinity())
        return call("ConstantFP::getInfinity", {type, number.isNegative() ? flag("Negative", true) : ""});
    if (const std::optional<std::string> decimal = decimalOf(number.getValue()))
        return call("ConstantFP::get", {type, *decimal});
    const std::string bits = spellBits(number.getValue().bitcastToAPInt());
    return call("ConstantFP::get", {"context", call("APFloat", {type + "->getFltSemantics()", bits})});
}

std::string spellString(llvm::StringRef bytes) {
    const bool isTerminated = bytes.consume_back(llvm::StringRef("\0", 1));
    return call("ConstantDataArray::getString",
                {"context", literal(bytes), isTerminated ? "" : flag("AddNull", false)});
}

std::string spellIntegerArray(const llvm::ConstantDataArray& array) {
    const Pieces numbers = spellEach(llvm::seq(array.getNumElements()), [&](std::uint64_t index) {
        return literal(array.getElementAsAPInt(index).getSExtValue());
    });
    const std::string element = "int" + literal(array.getElementType()->getIntegerBitWidth()) + "_t";
    return call("ConstantDataArray::get", {"context", "ArrayRef<" + element + ">" + braced(numbers)});
}

std::string spellAggregate(Script& script, const Constant& aggregate) {
    const auto* data = dyn_cast<llvm::ConstantDataArray>(&aggregate);
    if (data && data->getElementType()->isIntegerTy())
        return data->isString() ? spellString(data->getAsString()) : spellIntegerArray(*data);
    Pieces elements;
    while (const Constant* element = aggregate.getAggregateElement(elements.size()))
        elements.push_back(spellConstant(script, element));
    if (aggregate.getType()->isVectorTy())
        return call("ConstantVector::get", {braced(elements)});
    return call(aggregate.getType()->isArrayTy() ? "ConstantArray::get" : "ConstantStruct::get",
                {spellType(script, aggregate.getType()), braced(elements)});
}

std::string spellSplat(Script& script, llvm::ElementCount lanes, const Constant& lane) {
    return call("ConstantVector::getSplat",
                {call(lanes.isScalable() ? "ElementCount::getScalable" : "ElementCount::getFixed",
                      {literal(lanes.getKnownMinValue())}),
                 spellConstant(script, &lane)});
}

Pieces spellOperands(Script& script, const Constant& constant) {
    return spellEach(constant.operand_values(),
                     [&](const llvm::Value* each) { return spellConstant(script, cast<Constant>(each)); });
}

std::string spellAddress(Script& script, const llvm::GEPOperator& address, const Pieces& operands) {
    const std::optional<llvm::ConstantRange> range = address.getInRange();
    const bool hasFlags = range || address.getNoWrapFlags() != llvm::GEPNoWrapFlags::none();
    return call("ConstantExpr::getGetElementPtr",
                {spellType(script, address.getSourceElementType()), operands.front(),
                 "ArrayRef<Constant *>" + braced({operands.begin() + 1, operands.end()}),
                 hasFlags ? spellWrapping(address.getNoWrapFlags()) : "", range ? spellRange(*range) : ""});
}

std::string spellExpression(Script& script, const llvm::ConstantExpr& expression) {
    static const std::map<unsigned, std::string> makers{
#define HANDLE_INST(number, Opcode, Class) {number, "ConstantExpr::get" #Opcode},
#include <llvm/IR/Instruction.def>
    };
    Pieces arguments = spellOperands(script, expression);
    if (const auto* address = dyn_cast<llvm::GEPOperator>(&expression))
        return spellAddress(script, *address, arguments);
    const auto* wrapping = dyn_cast<llvm::OverflowingBinaryOperator>(&expression);
    if (expression.isCast())
        arguments.push_back(spellType(script, expression.getType()));
    else if (expression.getOpcode() == Instruction::ShuffleVector)
        arguments.push_back(braced(spellEach(expression.getShuffleMask(), [](int lane) { return literal(lane); })));
    else if (wrapping && wrapping->getNoWrapKind() != 0)
        llvm::append_values(arguments, flag("HasNUW", wrapping->hasNoUnsignedWrap()),
                            flag("HasNSW", wrapping->hasNoSignedWrap()));
    return call(makers.at(expression.getOpcode()), arguments);
}

std::string spellByKind(Script& script, const Constant& constant) {
    const auto ofType = [&](const char* maker) { return call(maker, {spellType(script, constant.getType())}); };
    if (isa<llvm::UndefValue>(constant))
        return ofType(isa<llvm::PoisonValue>(constant) ? "PoisonValue::get" : "UndefValue::get");
    if (isa<llvm::ConstantPointerNull>(constant))
        return ofType("ConstantPointerNull::get");
    if (isa<llvm::ConstantAggregateZero, llvm::ConstantTokenNone, llvm::ConstantTargetNone>(constant))
        return ofType("Constant::getNullValue");
    if (const auto* vector = dyn_cast<llvm::VectorType>(constant.getType()); vector && constant.getSplatValue())
        return spellSplat(script, vector->getElementCount(), *constant.getSplatValue());
    if (const auto* integer = dyn_cast<llvm::ConstantInt>(&constant))
        return spellInteger(script, *integer);
    if (const auto* number = dyn_cast<llvm::ConstantFP>(&constant))
        return spellFloat(script, *number);
    if (isa<llvm::ConstantAggregate, llvm::ConstantDataSequential>(constant))
        return spellAggregate(script, constant);
    if (const auto* global = dyn_cast<llvm::GlobalValue>(&constant))
        return spellGlobal(script, *global);
    if (const auto* expression = dyn_cast<llvm::ConstantExpr>(&constant))
        return spellExpression(script, *expression);
    if (const auto* address = dyn_cast<llvm::BlockAddress>(&constant))
        return call("BlockAddress::get",
                    {spellType(script, address->getType()), spellAddressedBlock(script, *address->getBasicBlock())});
    if (isa<llvm::DSOLocalEquivalent>(constant))
        return call("DSOLocalEquivalent::get", spellOperands(script, constant));
    if (isa<llvm::NoCFIValue>(constant))
        return call("NoCFIValue::get", spellOperands(script, constant));
    if (isa<llvm::ConstantPtrAuth>(constant))
        return call("ConstantPtrAuth::get", spellOperands(script, constant));
    return script.refuse("the constant " + nameOf(constant));
}

} // namespace

std::string spellConstant(Script& script, const llvm::Constant* constant) {
    return script.nested([&] { return spellByKind(script, *constant); });
}

std::string spellRange(const llvm::ConstantRange& range) {
    return call("ConstantRange", {spellBits(range.getLower()), spellBits(range.getUpper())});
}

std::string spellWrapping(llvm::GEPNoWrapFlags flags) {
    Pieces parts;
    if (flags.hasNoUnsignedSignedWrap())
        parts.emplace_back(flags.isInBounds() ? "GEPNoWrapFlags::inBounds()"
                                              : "GEPNoWrapFlags::noUnsignedSignedWrap()");
    if (flags.hasNoUnsignedWrap())
        parts.emplace_back("GEPNoWrapFlags::noUnsignedWrap()");
    return parts.empty() ? "GEPNoWrapFlags::none()" : llvm::join(parts, " | ");
}

std::string spellAlignment(llvm::Align alignment) {
    return call("Align", {literal(alignment.value())});
}

} // namespace irloom::cpp
