#include "codegen/common/builder/Spelling.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/raw_ostream.h>

namespace irloom::cpp {
namespace {

constexpr std::size_t longestIdentifier = 40;

/// Keywords, macros, and the names that the written code uses. `camelCase` gives none with an underscore.
bool isReserved(llvm::StringRef word) {
    static const llvm::StringSet<> reserved(
        llvm::from_range,
        llvm::split("alignas alignof and asm auto bitand bitor bool break case catch char class compl concept const "
                    "consteval constexpr constinit continue decltype default delete do double else enum explicit "
                    "export extern false float for friend goto if import inline int long module mutable namespace new "
                    "noexcept not nullptr operator or private protected public register requires return short signed "
                    "sizeof static struct switch template this throw true try typedef typeid typename typeof union "
                    "unsigned using virtual void volatile while xor "
                    "errno i386 linux stderr stdin stdout unix builder cast context theModule",
                    ' '));
    return reserved.contains(word);
}

std::string joined(const Pieces& pieces) {
    return llvm::join(llvm::make_filter_range(pieces, [](const std::string& each) { return !each.empty(); }), ", ");
}

/// The length of `code` up to and including its first comma and space outside a string.
std::size_t firstClauseOf(llvm::StringRef code) {
    bool isInString = false;
    for (std::size_t at = 0; at < code.size(); ++at) {
        if (code[at] == '\\')
            ++at;
        else if (code[at] == '"')
            isInString = !isInString;
        else if (!isInString && code.substr(at).starts_with(", "))
            return at + 2;
    }
    return code.size();
}

void appendWrapped(std::string& text, llvm::StringRef statement, llvm::StringRef indent, std::size_t width) {
    std::string line = indent.str();
    for (llvm::StringRef rest = statement; !rest.empty();) {
        const llvm::StringRef clause = rest.take_front(firstClauseOf(rest));
        if (line.size() + clause.size() > width && rest.size() < statement.size()) {
            line.back() = '\n';
            text += std::exchange(line, indent.str() + "    ");
        }
        line += clause;
        rest = rest.drop_front(clause.size());
    }
    text += line + ";\n";
}

} // namespace

std::string call(const std::string& function, const Pieces& arguments) {
    return function + "(" + joined(arguments) + ")";
}

std::string braced(const Pieces& elements) {
    return "{" + joined(elements) + "}";
}

std::string literal(llvm::StringRef bytes) {
    std::string escaped;
    llvm::raw_string_ostream(escaped).write_escaped(bytes);
    for (std::size_t trigraph = 0; (trigraph = escaped.find("??", trigraph)) != std::string::npos;)
        escaped.insert(++trigraph, "\\");
    const std::string quoted = '"' + escaped + '"';
    return bytes.contains('\0') ? call("StringRef", {quoted, std::to_string(bytes.size())}) : quoted;
}

std::string literal(std::int64_t number) {
    return number == INT64_MIN ? "INT64_MIN" : std::to_string(number);
}

std::string flag(llvm::StringRef parameter, bool value) {
    return ("/*" + parameter + "=*/" + llvm::toStringRef(value)).str();
}

std::string declaration(llvm::StringRef pointee, llvm::StringRef variable, llvm::StringRef value) {
    return (pointee + " *" + variable + " = " + value).str();
}

std::string layOut(const Pieces& statements, llvm::StringRef indent, std::size_t width) {
    std::string text;
    for (const std::string& statement : statements) {
        if (statement.empty())
            text += text.empty() ? "" : "\n";
        else if (statement.starts_with("//"))
            text += indent.str() + statement + "\n";
        else
            appendWrapped(text, statement, indent, width);
    }
    return text;
}

std::string camelCase(llvm::StringRef name, llvm::StringRef fallback) {
    std::string result;
    while (!(name = name.drop_until(llvm::isAlnum)).empty() && result.size() < longestIdentifier) {
        const llvm::StringRef part = name.take_while(llvm::isAlnum);
        std::string word = llvm::any_of(part, llvm::isLower) ? part.str() : part.lower();
        word[0] = result.empty() ? llvm::toLower(word[0]) : llvm::toUpper(word[0]);
        result += word;
        name = name.drop_front(part.size());
    }
    result.resize(std::min(result.size(), longestIdentifier));
    return result.empty() || llvm::isDigit(result[0]) ? fallback.str() + result : result;
}

std::string Identifiers::claim(std::string wish, Taken& taken) {
    if (isReserved(wish))
        wish += "Value";
    std::string identifier = wish;
    while (m_shared.contains(identifier) || m_local.contains(identifier))
        identifier = wish + "_" + std::to_string(++taken[wish] + 1);
    taken.try_emplace(identifier);
    return identifier;
}

} // namespace irloom::cpp
