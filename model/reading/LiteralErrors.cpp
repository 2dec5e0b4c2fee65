#include "model/reading/Failure.h"
#include "model/syntax/FloatText.h"

#include <llvm/ADT/APFloat.h>

namespace irloom::syntax {
namespace {

/// The type written nearest before the literal.
llvm::StringRef typeOfLiteral(const Failure& failure) {
    Index at = failure.at;
    while (at > 0 && !failure.tokens[at].isTypeWord())
        --at;
    return failure.tokens[at].text;
}

Diagnostic inexactFloat(const Failure& failure) {
    const llvm::StringRef literal = failure.token().text;
    const llvm::StringRef type = typeOfLiteral(failure);
    if (!isFloatType(type))
        return failure.problem(Code::OperandType,
                               sentence("{0} is not a way to write a constant of type {1}.", literal, type));
    Diagnostic problem = failure.problem(
        Code::InexactFloat, sentence("No {1} is exactly {0}, and LLVM will not round it for you.", literal, type));
    llvm::APFloat value(*floatSemanticsOf(type));
    const auto status = llvm::expectedToOptional(value.convertFromString(literal, llvm::APFloat::rmNearestTiesToEven));
    if (!status || !value.isFinite())
        return problem;
    const std::string bits = spellFloat(value);
    problem.repairs = {{sentence("Use the nearest {0}, {1}", type, bits),
                        !value.isZero(),
                        {failure.tokens.replace(failure.at, bits)}}};
    return problem;
}

Diagnostic misplacedInteger(const Failure& failure) {
    const llvm::StringRef literal = failure.token().text;
    const llvm::StringRef type = typeOfLiteral(failure);
    Diagnostic problem = failure.problem(
        Code::OperandType, sentence("{0} is an integer, and the type here is not an integer type.", literal));
    const bool isPointer = type == "ptr" || failure.tokens[failure.at - 1].is("*");
    std::string meant = literal == "0" ? (isPointer ? "null" : "zeroinitializer") : "";
    if (isFloatType(type) && !isPointer && failure.tokens[failure.at - 1].nesting() >= 0)
        meant = literal.str() + ".0";
    if (!meant.empty())
        problem.repairs = {{"Write " + meant, true, {failure.tokens.replace(failure.at, meant)}}};
    return problem;
}

Explanation floatAsWord(const Failure& failure) {
    const std::string word = failure.token().text.lower();
    const bool isNan = word == "nan" || word == "qnan";
    const llvm::fltSemantics* semantics = floatSemanticsOf(typeOfLiteral(failure));
    if (!semantics || (!isNan && word != "inf" && word != "infinity"))
        return std::nullopt;
    const std::string bits = spellFloat(isNan ? llvm::APFloat::getQNaN(*semantics) : llvm::APFloat::getInf(*semantics));
    Diagnostic problem = failure.problem(
        Code::Syntax, sentence("LLVM 22 has no word for {0}. It is written as its bits in hex, such as {1}.",
                               isNan ? "a NaN" : "infinity", bits));
    problem.repairs = {{"Write " + bits, !isNan, {failure.tokens.replace(failure.at, bits)}}};
    return problem;
}

} // namespace

Explanation explainLiterals(const Failure& failure) {
    if (failure.message == "expected value token")
        return floatAsWord(failure);
    if (failure.message == "floating point constant invalid for type")
        return inexactFloat(failure);
    if (failure.message == "integer constant must have integer type")
        return misplacedInteger(failure);
    return std::nullopt;
}

} // namespace irloom::syntax
