#include "model/reading/Failure.h"

namespace irloom::syntax {
namespace {

Explanation storeWithoutAddress(const Failure& failure) {
    const Layout& tokens = failure.tokens;
    const Run type = tokens.firstType({failure.statement->opcode, failure.statement->end});
    const std::vector<Run> operands = tokens.split({type.begin, failure.statement->end});
    if (operands.size() < 2)
        return std::nullopt;
    const std::string first = tokens.spelling(operands[0]).str();
    const std::string second = tokens.spelling(operands[1]).str();
    Diagnostic problem = failure.problem(
        Code::OperandType,
        sentence("A store takes the value first and the address second, but {0} is not a pointer.", second));
    if (tokens[type.begin].is("ptr") || tokens[type.end - 1].is("*"))
        problem.repairs = {
            {"Swap the operands", false, {tokens.replace(operands[0], second), tokens.replace(operands[1], first)}}};
    return problem;
}

/// Whether the failure is in brackets of arguments that follow the call's type at once.
bool lacksCallee(const Failure& failure) {
    const std::optional<Index> callee = failure.tokens.calleeOf(*failure.statement);
    if (!callee || *callee <= failure.at || !failure.tokens[*callee - 1].is(")"))
        return false;
    const Token& next = failure.tokens[*callee];
    return *callee >= failure.statement->end || next.is(",") || next.is("to") || next.kind == Lexeme::Hash;
}

} // namespace

Explanation explainOperands(const Failure& failure) {
    if (failure.message == "invalid use of function-local name")
        return failure.problem(
            Code::Syntax,
            sentence("{0} has a value only as the function runs, so it cannot be part of a constant. An operation "
                     "in brackets is a constant: make it an instruction on a line of its own.",
                     failure.token().text));
    if (!failure.statement)
        return std::nullopt;
    if (failure.message == "store operand must be a pointer")
        return storeWithoutAddress(failure);
    if (const Token& before = failure.tokens[failure.at - 1]; failure.message == "expected value token" &&
                                                              before.kind == Lexeme::Local &&
                                                              !failure.definitionsOf(before.text).empty())
        return failure.problem(Code::Syntax, sentence("{0} needs its type before it, as in i32 {0}.", before.text));
    if (lacksCallee(failure))
        return failure.problem(
            Code::Syntax,
            sentence("This {0} does not say which function to call. Its name belongs between the type and the "
                     "arguments, as in {0} i32 @f(i32 1).",
                     failure.opcode()));
    return std::nullopt;
}

} // namespace irloom::syntax
