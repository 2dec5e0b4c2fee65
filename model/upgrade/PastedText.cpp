#include "model/syntax/Rewrite.h"
#include "model/upgrade/Rules.h"

namespace irloom::syntax {
namespace {

std::optional<llvm::StringRef> fenceLanguage(llvm::StringRef line) {
    line = line.trim();
    return line.starts_with("```") || line.starts_with("~~~") ? std::optional(line.ltrim("`~ ")) : std::nullopt;
}

bool namesIr(llvm::StringRef line) {
    const std::string language = fenceLanguage(line).value_or("").lower();
    return language.starts_with("ll") || language == "ir";
}

/// Takes one of the spellings off the front of `text`.
bool take(llvm::StringRef& text, std::initializer_list<llvm::StringRef> spellings) {
    return llvm::any_of(spellings, [&](llvm::StringRef spelling) { return text.consume_front(spelling); });
}

// Lone bytes are those of Windows-1252.
bool takeOddSpace(llvm::StringRef& text) {
    return take(text,
                {"\u00A0", "\u2002", "\u2003", "\u2007", "\u2009", "\u200B", "\u202F", "\u3000", "\uFEFF", "\xA0"});
}

bool takeCurlyQuote(llvm::StringRef& text) {
    return take(text, {"\u201C", "\u201D", "\u201E", "\x93", "\x94"});
}

/// A byte that continues a UTF-8 character goes with it, so that it is not taken for a character of its own.
void skipCharacter(llvm::StringRef& text) {
    const bool isLead = static_cast<unsigned char>(text.front()) >= 0xC2;
    text = text.drop_front().drop_while([=](unsigned char byte) { return isLead && (byte & 0xC0) == 0x80; });
}

void skipPast(llvm::StringRef& text, llvm::StringRef end) {
    text = text.substr(text.find(end)).substr(end.size());
}

/// Goes by characters, because a curly quote hides from the scanner where a string is.
std::vector<TextChange> plainCharacters(llvm::StringRef text) {
    std::vector<TextChange> changes;
    bool isInCurlyString = false;
    for (llvm::StringRef rest = text; !rest.empty();) {
        const std::size_t offset = text.size() - rest.size();
        const auto becomes = [&](const char* plain) {
            changes.push_back({offset, text.size() - rest.size() - offset, plain});
        };
        if (takeCurlyQuote(rest)) {
            becomes("\"");
            isInCurlyString = !isInCurlyString;
        } else if (isInCurlyString) {
            isInCurlyString = rest.front() != '"' && rest.front() != '\n';
            skipCharacter(rest);
        } else if (takeOddSpace(rest)) {
            becomes(" ");
        } else if (take(rest, {"\u2212", "\u2013"})) {
            becomes("-");
        } else if (rest.consume_front(";")) {
            skipPast(rest, "\n");
        } else if (rest.consume_front("/*")) {
            skipPast(rest, "*/");
        } else if (rest.consume_front("\"")) {
            skipPast(rest, "\"");
        } else {
            skipCharacter(rest);
        }
    }
    return changes;
}

} // namespace

Findings findColours(const Layout& tokens) {
    // In a string or a comment alone, an escape is the author's.
    if (llvm::none_of(tokens.all().indices(), [&](Index at) { return tokens[at].is("\x1B"); }))
        return {};
    const llvm::StringRef text = tokens.text();
    std::vector<TextChange> changes;
    for (std::size_t at = text.find('\x1B'); at != llvm::StringRef::npos; at = text.find('\x1B', at + 1)) {
        llvm::StringRef rest = text.substr(at + 1);
        const bool isColour = rest.consume_front("[") && take(rest = rest.ltrim("0123456789;:"), {"m", "K"});
        if (isColour || take(rest, {"(B"}))
            changes.push_back({at, text.size() - rest.size() - at, ""});
    }
    if (changes.empty())
        return {};
    const Location first = Lines(text).locationOf(changes.front().offset);
    return {finding(Code::TextForm, first, "The text holds a terminal's colour escapes, which are not part of IR.",
                    "Remove the colour escapes", std::move(changes))};
}

Findings findBanners(const Layout& tokens) {
    std::vector<TextChange> changes;
    for (const Index at : tokens.all().indices())
        if (tokens.startsLine(at) && tokens.text().substr(tokens.offsetOf(at)).starts_with("*** IR "))
            changes.push_back({tokens.offsetOf(at), 0, "; "});
    if (changes.empty())
        return {};
    const Location first = Lines(tokens.text()).locationOf(changes.front().offset);
    return {finding(Code::TextForm, first, "This is the banner of a pass's dump, which is not part of IR.",
                    "Turn the banners into comments", std::move(changes))};
}

Findings findFences(const Layout& tokens) {
    llvm::SmallVector<llvm::StringRef> lines;
    tokens.text().split(lines, '\n');
    const auto* first = llvm::find_if(lines, fenceLanguage);
    if (first == lines.end())
        return {};
    const bool isIrNamed = llvm::any_of(lines, namesIr);
    const bool isLoneEnd = llvm::count_if(lines, fenceLanguage) == 1 && fenceLanguage(*first) == "";
    std::vector<TextChange> changes;
    bool isFenced = isLoneEnd;
    bool isCode = isLoneEnd;
    for (const llvm::StringRef line : lines) {
        const bool isFence = fenceLanguage(line).has_value();
        if (isFence) {
            isFenced = !isFenced;
            isCode = isFenced && (!isIrNamed || namesIr(line));
        }
        if ((isFence || !isCode) && !line.trim().empty())
            changes.push_back({static_cast<std::size_t>(line.data() - tokens.text().data()), 0, "; "});
    }
    return {finding(Code::TextForm, {static_cast<unsigned>(first - lines.begin() + 1), 1},
                    "This is a Markdown fence, which is not part of IR.",
                    "Turn the fences and the text around them into comments", std::move(changes))};
}

Findings findTypography(const Layout& tokens) {
    const Lines lines(tokens.text());
    Findings findings;
    for (TextChange& change : plainCharacters(tokens.text())) {
        const Location location = lines.locationOf(change.offset);
        if (findings.empty() || findings.back().location.line != location.line)
            findings.push_back(
                finding(Code::TextForm, location,
                        "This line has typographic spaces, quotes or dashes, as slides and web pages do.",
                        "Use plain characters", {}));
        findings.back().repairs.front().changes.push_back(std::move(change));
    }
    return findings;
}

} // namespace irloom::syntax
