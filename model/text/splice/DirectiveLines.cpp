#include "model/text/splice/DirectiveLines.h"

#include "model/text/Directives.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace irloom {
namespace {

/// Equal for two spellings of one `place`.
std::string keyOf(llvm::StringRef directive) {
    if (!directive.starts_with("place"))
        return directive.str();
    std::string key;
    const std::vector<Token> tokens = scan(directive);
    for (const Token& token : llvm::ArrayRef(tokens).take_front(5))
        key += (key.empty() ? "" : " ") + token.text.str();
    return key;
}

std::vector<std::string> without(std::vector<std::string> directives, const std::vector<std::string>& others) {
    std::multiset<std::string> taken(others.begin(), others.end());
    std::erase_if(directives, [&taken](const std::string& each) { return !taken.extract(each).empty(); });
    return directives;
}

/// Takes the directive that is to stand in the place of `gone`: the next of its kind.
std::optional<std::string> takeSuccessor(std::vector<std::string>& added, llvm::StringRef gone) {
    const auto found =
        llvm::find_if(added, [&](llvm::StringRef each) { return each.split(' ').first == gone.split(' ').first; });
    if (found == added.end())
        return std::nullopt;
    std::string successor = std::move(*found);
    added.erase(found);
    return successor;
}

/// The end of the line of the last directive in a text.
std::optional<std::size_t> afterLastDirective(llvm::StringRef text) {
    std::optional<std::size_t> offset;
    for (const Token& token : scan(text)) {
        if (token.kind == Lexeme::Comment && directiveIn(token.text))
            offset = std::min(text.find('\n', token.text.end() - text.begin()), text.size() - 1) + 1;
    }
    return offset;
}

void addLines(const TextWriter& writer, const std::vector<std::string>& directives) {
    const std::string& lineEnd = writer.text().habits().lineEnd;
    std::string lines;
    for (const std::string& directive : directives)
        lines += "; irloom: " + directive + lineEnd;
    const auto holder = std::ranges::find_if(writer.items(), &TextItem::hasDirectives);
    const std::size_t index = holder == writer.items().end() ? 0 : holder - writer.items().begin();
    std::string text = writer.items()[index].text;
    // The first ones follow the comments that open the file, since a test's first line can have a meaning.
    const std::size_t offset = afterLastDirective(text).value_or(text.size());
    const llvm::StringRef above = llvm::StringRef(text).take_front(offset);
    const bool startsParagraph = above.empty() || above.ends_with("\n" + lineEnd);
    writer.replace(index, text.insert(offset, (above.empty() || above.ends_with("\n") ? "" : lineEnd) + lines +
                                                  (startsParagraph ? lineEnd : "")));
}

} // namespace

void updateDirectiveLines(const TextWriter& writer, const std::vector<std::string>& before) {
    const std::vector<std::string> after = directivesOf(writer.snapshot());
    if (after == before)
        return;
    std::vector<std::string> written;
    for (const std::string& directive : directivesIn(writer.text()))
        written.push_back(keyOf(directive));
    std::vector<std::string> removed = without(before, after);
    std::vector<std::string> added = without(after, written);
    // A place may stand twice.
    for (const std::string& line : without(written, before)) {
        if (line.starts_with("place") && llvm::is_contained(removed, line))
            removed.push_back(line);
    }
    if (after.empty())
        removed.push_back(currentFormat.str());

    for (std::size_t index = 0; index < writer.items().size() && !removed.empty(); ++index) {
        if (!writer.items()[index].hasDirectives)
            continue;
        writer.replace(index, withDirectivesChanged(writer.items()[index].text,
                                                    [&](llvm::StringRef directive) -> std::optional<std::string> {
                                                        const auto found = llvm::find(removed, keyOf(directive));
                                                        if (found == removed.end())
                                                            return directive.str();
                                                        removed.erase(found);
                                                        return takeSuccessor(added, directive);
                                                    }));
    }
    if (written.empty() && !added.empty() && !added.front().starts_with("format "))
        added.insert(added.begin(), currentFormat.str());
    if (!added.empty())
        addLines(writer, added);
}

} // namespace irloom
