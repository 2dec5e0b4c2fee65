#include "model/core/Names.h"
#include "model/syntax/Failure.h"

#include <llvm/ADT/APFloat.h>

namespace irloom::syntax {
namespace {

/// The inside of a string, with the escapes of C written as IR writes them.
std::string withHexEscapes(llvm::StringRef text) {
    static const llvm::StringMap<llvm::StringRef> escapes{
        {"\\n", "\\0A"}, {"\\t", "\\09"}, {"\\r", "\\0D"}, {"\\0", "\\00"}, {"\\\\", "\\\\"}};
    std::string result;
    while (!text.empty()) {
        const bool isHex = text.size() > 2 && llvm::isHexDigit(text[1]) && llvm::isHexDigit(text[2]);
        const llvm::StringRef escape = isHex ? "" : escapes.lookup(text.take_front(2));
        result += escape.empty() ? text.take_front() : escape;
        text = text.drop_front(escape.empty() ? 1 : 2);
    }
    return result;
}

Explanation wrongLength(const Failure& failure) {
    const Layout& tokens = failure.tokens;
    const Index count = failure.at - 4; // [ N x i8 ] c"..."
    std::size_t declared = 0;
    if (failure.token().text.size() < 3 || !tokens[failure.at - 2].is("i8") ||
        tokens[count].text.getAsInteger(10, declared))
        return std::nullopt;
    const llvm::StringRef written = failure.token().text.drop_front(2).drop_back();
    const std::string meant = withHexEscapes(written);
    const std::string bytes = unescape(meant);
    Diagnostic problem = failure.problem(
        Code::StringLength,
        sentence("This string has {0}, but its type says {1}. {2}", counted(unescape(written).size(), "byte"), declared,
                 meant != written ? "IR knows only hex escapes such as \\0A, so one like \\n counts as two bytes."
                                  : "An escape such as \\00 is one byte, and no zero is added for you."));
    const auto spelled = [&](const char* ending) { return tokens.replace(failure.at, "c\"" + meant + ending + "\""); };
    const bool isTerminated = bytes.ends_with('\0');
    if (bytes.size() + 1 == declared && !isTerminated)
        problem.repairs.push_back({"End the string with \\00", true, {spelled("\\00")}});
    if (bytes.size() == declared)
        problem.repairs.push_back({"Write the escapes in hex", true, {spelled("")}});
    else // A larger array may be a buffer, whose size matters.
        problem.repairs.push_back(
            {sentence("Make it [{0} x i8]{1}", bytes.size(), meant != written ? ", with hex escapes" : ""),
             bytes.size() > declared || (isTerminated && declared - bytes.size() <= 2 * written.count('\\')),
             {tokens.replace(count, std::to_string(bytes.size())), spelled("")}});
    return problem;
}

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
    llvm::APFloat value(type == "float"  ? llvm::APFloat::IEEEsingle()
                        : type == "half" ? llvm::APFloat::IEEEhalf()
                                         : llvm::APFloat::BFloat());
    const auto status = llvm::expectedToOptional(value.convertFromString(literal, llvm::APFloat::rmNearestTiesToEven));
    if (!status || !value.isFinite())
        return problem;
    const std::string bits = "0x" + llvm::utohexstr(std::bit_cast<std::uint64_t>(value.convertToDouble()), false, 16);
    problem.repairs = {
        {sentence("Use the nearest {0}, {1}", type, bits), true, {failure.tokens.replace(failure.at, bits)}}};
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

} // namespace

Explanation explainLiterals(const Failure& failure) {
    if (failure.message.starts_with("constant expression type mismatch") && failure.token().kind == Lexeme::String)
        return wrongLength(failure);
    if (failure.message == "floating point constant invalid for type")
        return inexactFloat(failure);
    if (failure.message == "integer constant must have integer type")
        return misplacedInteger(failure);
    return std::nullopt;
}

} // namespace irloom::syntax
