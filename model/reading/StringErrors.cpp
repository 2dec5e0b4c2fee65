#include "model/core/Names.h"
#include "model/reading/Failure.h"

namespace irloom::syntax {
namespace {

constexpr std::size_t mostAddedZeros = 4096;

/// The inside of a string, with the escapes of C written as IR writes them. `\012` is octal only if asked for.
std::string withHexEscapes(llvm::StringRef text, bool readsOctal) {
    static const llvm::StringMap<llvm::StringRef> escapes{
        {"\\n", "\\0A"}, {"\\t", "\\09"}, {"\\r", "\\0D"}, {"\\0", "\\00"}, {"\\\\", "\\\\"}};
    std::string result;
    while (!text.empty()) {
        const bool isHex = text.size() > 2 && llvm::isHexDigit(text[1]) && llvm::isHexDigit(text[2]);
        std::uint8_t byte = 0;
        if ((readsOctal && text.starts_with("\\") && text.size() > 3 && !text.substr(1, 3).getAsInteger(8, byte)) ||
            (text.starts_with("\\x") && text.size() > 3 && !text.substr(2, 2).getAsInteger(16, byte))) {
            result += "\\" + llvm::utohexstr(byte, false, 2);
            text = text.drop_front(4);
            continue;
        }
        const llvm::StringRef escape = isHex ? "" : escapes.lookup(text.take_front(2));
        result += escape.empty() ? text.take_front() : escape;
        text = text.drop_front(escape.empty() ? 1 : 2);
    }
    return result;
}

/// Whether a backslash begins neither `\\` nor two hex digits.
bool hasStrayBackslash(llvm::StringRef text) {
    for (std::size_t at = text.find('\\'); at != llvm::StringRef::npos; at = text.find('\\', at + 2))
        if (const llvm::StringRef next = text.substr(at + 1, 2);
            !next.starts_with("\\") && (next.size() < 2 || !llvm::all_of(next, llvm::isHexDigit)))
            return true;
    return false;
}

Explanation wrongLength(const Failure& failure) {
    const Layout& tokens = failure.tokens;
    const Index count = failure.at - 4; // [ N x i8 ] c"..."
    std::size_t declared = 0;
    if (failure.token().text.size() < 3 || !tokens[failure.at - 2].is("i8") ||
        tokens[count].text.getAsInteger(10, declared))
        return std::nullopt;
    const llvm::StringRef written = failure.token().text.drop_front(2).drop_back();
    const std::string meant = withHexEscapes(written, false);
    const std::string octal = withHexEscapes(written, true);
    const std::string bytes = unescape(meant);
    Diagnostic problem = failure.problem(
        Code::StringLength,
        sentence("This string has {0}, but its type says {1}. {2}", counted(unescape(written).size(), "byte"), declared,
                 octal != written
                     ? "IR knows only escapes of two hex digits, such as \\0A, so \\n or \\012 counts as two bytes."
                     : "An escape such as \\00 is one byte, and no zero is added for you."));
    const auto offer = [&](std::string title, bool isCertain, const std::string& inside) -> Repair& {
        return problem.repairs.emplace_back(
            Repair{std::move(title), isCertain, {tokens.replace(failure.at, "c\"" + inside + "\"")}});
    };
    const bool isPlain = octal == meant && !hasStrayBackslash(meant);
    const bool isTerminated = bytes.ends_with('\0');
    if (octal != meant && unescape(octal).size() == declared)
        offer("Write the octal escapes in hex", false, octal);
    if (bytes.size() == declared) {
        offer("Write the escapes in hex", !hasStrayBackslash(meant), meant);
        return problem;
    }
    // A larger array may be a buffer, so zeros are always safe where a shorter type is not.
    if (bytes.size() < declared && declared - bytes.size() <= mostAddedZeros) {
        const std::size_t missing = declared - bytes.size();
        offer(missing == 1 && !isTerminated ? "End the string with \\00"
                                            : sentence("Fill it with zeros to {0} bytes", declared),
              isPlain && (isTerminated || missing == 1),
              meant + llvm::join(std::vector<llvm::StringRef>(missing, "\\00"), ""));
    }
    const bool isWholeValue = tokens[count - 2].is("constant") || tokens[count - 2].is("global");
    offer(sentence("Make it [{0} x i8]{1}", bytes.size(), meant != written ? ", with hex escapes" : ""),
          isPlain && isTerminated && isWholeValue && bytes.size() > declared, meant)
        .changes.push_back(tokens.replace(count, std::to_string(bytes.size())));
    return problem;
}

} // namespace

Explanation explainStrings(const Failure& failure) {
    if (failure.message.starts_with("constant expression type mismatch") && failure.token().kind == Lexeme::String)
        return wrongLength(failure);
    return std::nullopt;
}

} // namespace irloom::syntax
