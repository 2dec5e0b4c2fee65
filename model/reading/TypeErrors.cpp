#include "model/core/Names.h"
#include "model/reading/Failure.h"
#include "model/syntax/Parser.h"
#include "model/syntax/Rewrite.h"

namespace irloom::syntax {
namespace {

unsigned bitsOf(llvm::StringRef type) {
    if (isFloatType(type))
        return type == "double" ? 64 : type == "float" ? 32 : 16;
    unsigned bits = 0;
    return type.substr(1).getAsInteger(10, bits) ? 0 : bits;
}

std::vector<llvm::StringRef> castsBetween(llvm::StringRef from, llvm::StringRef to) {
    using Casts = std::vector<llvm::StringRef>;
    const bool widens = bitsOf(from) < bitsOf(to);
    if (from == to)
        return {};
    if (isIntegerType(from) && isIntegerType(to))
        return widens ? Casts{"sext", "zext"} : Casts{"trunc"};
    if (isFloatType(from) && isFloatType(to))
        return {widens ? "fpext" : "fptrunc"};
    if (from == "ptr" && isIntegerType(to))
        return {"ptrtoint"};
    if (isIntegerType(from) && to == "ptr")
        return {"inttoptr"};
    if (isIntegerType(from) && isFloatType(to))
        return {"sitofp", "uitofp"};
    return isFloatType(from) && isIntegerType(to) ? Casts{"fptosi", "fptoui"} : Casts{};
}

/// Computes a new value on the line before the statement, and puts `prefix` and its name in place of `operand`.
Repair computeFirst(const Failure& failure, Run operand, const std::string& prefix, llvm::StringRef suffix,
                    const std::string& instruction) {
    const Layout& tokens = failure.tokens;
    const std::string name = tokens.freshName(bareName(tokens[operand.end - 1].text) + "." + suffix.str());
    return {"Insert " + instruction,
            false,
            {tokens.lineBefore(failure.statement->begin, name + " = " + instruction),
             tokens.replace(operand, prefix + name)}};
}

std::vector<Repair> conversions(const Failure& failure, Run operand, const std::string& prefix, llvm::StringRef from,
                                llvm::StringRef to) {
    const llvm::StringRef value = failure.tokens[operand.end - 1].text;
    std::vector<Repair> repairs;
    if (failure.opcode() == "phi")
        return repairs;
    if (from == "ptr" && (isIntegerType(to) || isFloatType(to)))
        repairs.push_back(computeFirst(failure, operand, prefix, "value", sentence("load {0}, ptr {1}", to, value)));
    for (const llvm::StringRef cast : castsBetween(from, to))
        repairs.push_back(
            computeFirst(failure, operand, prefix, to, sentence("{0} {1} {2} to {3}", cast, from, value, to)));
    return repairs;
}

/// `operand` is the condition with its written type.
Diagnostic badCondition(const Failure& failure, Run operand, llvm::StringRef type) {
    const llvm::StringRef value = failure.tokens[operand.end - 1].text;
    Diagnostic problem = failure.problem(
        Code::ConditionType, sentence("The condition of a {0} must be an i1, but {1} has type {2}. Unlike C, IR never "
                                      "compares with zero unasked.",
                                      failure.opcode(), value, type));
    const bool isPointer = type == "ptr" || type.ends_with("*");
    if (isIntegerType(type) || isFloatType(type) || isPointer) {
        const char* test = isFloatType(type) ? "fcmp une {0} {1}, 0.0"
                           : isPointer       ? "icmp ne {0} {1}, null"
                                             : "icmp ne {0} {1}, 0";
        problem.repairs = {computeFirst(failure, operand, "i1 ", "set", sentence(test, type, value))};
        // A pointer may be the address of the condition, and a float has two kinds of inequality.
        // Where an i1 is written, or one lies unused, the wrong value may have been named.
        problem.repairs.front().isCertain =
            isIntegerType(type) && failure.tokens[operand.begin].is(type) &&
            llvm::none_of(failure.unusedValues(), [&](Index each) { return failure.isCondition(each); });
    }
    return problem;
}

Diagnostic wrongOperand(const Failure& failure) {
    const Layout& tokens = failure.tokens;
    const llvm::StringRef name = failure.token().text;
    const llvm::StringRef actual = failure.quoted(1);
    const llvm::StringRef wanted = failure.quoted(2);
    const bool hasOwnType = tokens[failure.at - 1].is(wanted);
    const bool isFirst = tokens.firstType({failure.statement->opcode, failure.statement->end}).end == failure.at;
    const bool isCondition = isFirst && (failure.opcode() == "br" || failure.opcode() == "select");
    Diagnostic problem =
        failure.problem(failure.opcode() == "ret" ? Code::ReturnType : Code::OperandType,
                        sentence("{0} has type {1}, but this {2} uses it as {3}. IR never converts a value unasked.",
                                 name, actual, failure.opcode(), wanted));
    problem.repairs = conversions(failure, {failure.at, failure.at + 1}, "", actual, wanted);
    if (hasOwnType && failure.opcode() != "ret" && actual != "label" && wanted != "label")
        problem.repairs.push_back(
            {sentence("Write {0} {1}", actual, name), false, {tokens.replace(failure.at - 1, actual.str())}});
    if (isCondition && actual == "i1" && hasOwnType && wanted != "label")
        problem.repairs = {{sentence("Write i1 {0}", name), true, {tokens.replace(failure.at - 1, "i1")}}};
    else if (isCondition && wanted == "i1")
        problem = badCondition(failure, {failure.at - 1, failure.at + 1}, actual);
    for (const Index definition : failure.definitionsOf(name))
        problem.related.push_back(failure.related(definition, sentence("{0} is defined here.", name)));
    return problem;
}

Diagnostic usedEarlierAsOther(const Failure& failure) {
    const llvm::StringRef name = failure.tokens[failure.statement->begin].text;
    Diagnostic problem =
        failure.problem(Code::OperandType, sentence("{0} is used above as {1}, but this {2} gives it another type.",
                                                    name, failure.quoted(0), failure.opcode()));
    if (const std::vector<Index> uses = failure.mentionsOf(name); !uses.empty())
        problem.related = {
            failure.related(uses.front(), sentence("{0} is used here as {1}.", name, failure.quoted(0)))};
    return problem;
}

Diagnostic wrongReturn(const Failure& failure, Run type) {
    const Layout& tokens = failure.tokens;
    const llvm::StringRef wanted = tokens.spelling(failure.function->returnType);
    const llvm::StringRef given = tokens.spelling(type);
    const llvm::StringRef function = tokens[failure.function->name].text;
    Diagnostic problem = failure.problem(
        Code::ReturnType, sentence("{0} is declared to return {1}, but this returns {2}.", function, wanted, given));
    problem.related = {failure.related(failure.function->returnType.begin, "The return type is declared here.")};
    if (wanted == "void")
        problem.repairs = {{"Write ret void", false, {tokens.replace({type.begin, failure.statement->end}, "void")}}};
    else if (tokens[type.end].kind == Lexeme::Number && given != "void")
        problem.repairs = {{sentence("Write ret {0}", wanted), false, {tokens.replace(type, wanted.str())}}};
    else
        problem.repairs = conversions(failure, {type.begin, type.end + 1}, wanted.str() + " ", given, wanted);
    problem.repairs.push_back({sentence("Let {0} return {1}", function, given),
                               false,
                               {tokens.replace(failure.function->returnType, given.str())}});
    return problem;
}

Diagnostic wrongFamily(const Failure& failure, llvm::StringRef type) {
    static const llvm::StringMap<std::vector<std::string>> counterparts{
        {"add", {"fadd"}},  {"sub", {"fsub"}},  {"mul", {"fmul"}},          {"sdiv", {"fdiv"}},
        {"udiv", {"fdiv"}}, {"srem", {"frem"}}, {"urem", {"frem"}},         {"fadd", {"add"}},
        {"fsub", {"sub"}},  {"fmul", {"mul"}},  {"fdiv", {"sdiv", "udiv"}}, {"frem", {"srem", "urem"}}};
    const bool wantsFloats = failure.opcode().starts_with("f");
    const bool isPointer = type == "ptr" || type.ends_with("*");
    Diagnostic problem = failure.problem(
        Code::OperandType, sentence("{0} works on {1}, not on {2}.{3}", failure.opcode(),
                                    wantsFloats ? "floating-point values" : "integers", type,
                                    isPointer ? " Load the value first, or move the address with getelementptr." : ""));
    const std::vector<std::string> others = counterparts.lookup(failure.opcode());
    if (wantsFloats ? isIntegerType(type) : isFloatType(type))
        for (const std::string& other : others)
            problem.repairs.push_back(
                {"Write " + other, others.size() == 1, {failure.tokens.replace(failure.statement->opcode, other)}});
    return problem;
}

Diagnostic wrongCast(const Failure& failure) {
    // The parser blames the opcode of a constant, and the operand of an instruction.
    const bool isConstant = !failure.statement || failure.tokens[failure.at + 1].is("(");
    const Index opcode = isConstant ? failure.at : failure.statement->opcode;
    const std::vector<llvm::StringRef> casts = castsBetween(failure.quoted(0), failure.quoted(1));
    Diagnostic problem = failure.problem(
        Code::OperandType,
        sentence("{0} cannot turn {1} into {2}.{3}", failure.tokens[opcode].text, failure.quoted(0), failure.quoted(1),
                 casts.empty() ? "" : " That takes " + llvm::join(casts, " or ") + "."));
    for (const llvm::StringRef cast : casts)
        problem.repairs.push_back({"Write " + cast.str(), false, {failure.tokens.replace(opcode, cast.str())}});
    return problem;
}

/// Whether the parser gets past the failure's line once the changes are made.
bool getsFurther(const Failure& failure, const std::vector<TextChange>& changes) {
    Rewrite copy(failure.tokens.text().str());
    copy.apply(changes);
    const std::optional<Diagnostic> error = parserErrorOf(copy.text());
    return !error || error->location.line != failure.token().line;
}

Diagnostic wrongIndices(const Failure& failure) {
    const Layout& tokens = failure.tokens;
    Diagnostic problem = failure.problem(
        Code::IndexType,
        "These indices do not fit the type. The first steps over whole objects, and each further one goes one "
        "level in: any integer for an array, and for a struct an i32 constant that names one of its fields.");
    Repair repair{"Write the constant indices as i32", true};
    const std::vector<Run> parts = tokens.split(*failure.statement);
    for (const Run index : llvm::drop_begin(parts, std::min<std::size_t>(parts.size(), 3))) {
        std::int32_t value = 0;
        if (tokens[index.begin].is("i64") && !tokens[index.begin + 1].text.getAsInteger(10, value))
            repair.changes.push_back(tokens.replace(index.begin, "i32"));
    }
    if (!repair.changes.empty() && getsFurther(failure, repair.changes))
        problem.repairs = {repair};
    return problem;
}

} // namespace

Explanation explainTypes(const Failure& failure) {
    if (failure.message.starts_with("invalid cast opcode"))
        return wrongCast(failure);
    if (!failure.statement)
        return std::nullopt;
    const llvm::StringRef message = failure.message;
    const Run type = failure.tokens.firstType({failure.statement->opcode, failure.statement->end});
    if (message.contains("' defined with type '"))
        return wrongOperand(failure);
    if (message.starts_with("instruction forward referenced with type"))
        return usedEarlierAsOther(failure);
    if (message.starts_with("branch condition must") || message.starts_with("select condition must"))
        return badCondition(failure, {type.begin, type.end + 1}, failure.tokens.spelling(type));
    if (message.starts_with("value doesn't match function result type"))
        return wrongReturn(failure, type);
    if (message == "invalid operand type for instruction" || message.contains("cmp requires") ||
        message.starts_with("instruction requires integer"))
        return wrongFamily(failure, failure.tokens.spelling(type));
    if (message == "invalid getelementptr indices" || message.starts_with("getelementptr index must"))
        return wrongIndices(failure);
    return std::nullopt;
}

} // namespace irloom::syntax
