#include "model/text/Directives.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/text/Scanner.h"

#include <llvm/ADT/StringExtras.h>

#include <set>

namespace irloom {

namespace {

/// Keeps a mistyped place within reach of the scroll bars.
constexpr int farthestPlace = 10'000'000;

/// What word processors and web pages put for a space, in UTF-8, and the no-break space of Latin-1.
constexpr std::array<llvm::StringRef, 9> wideBlanks{"\u00A0", "\u2002", "\u2003", "\u2007", "\u2009",
                                                    "\u200B", "\u202F", "\u3000", "\xA0"};

bool readsLikeGoal(llvm::StringRef text) {
    while (text.consume_front("hidden") || text.consume_front("worth"))
        text = trimBlanks(trimBlanks(text).ltrim("0123456789."));
    const llvm::StringRef word = text.take_while(llvm::isAlpha);
    const bool namesFunction = trimBlanks(text.drop_front(word.size())).starts_with("@");
    return word == "forbid" || word == "require" ||
           ((word == "expect" || word == "solve" || word == "refines") && namesFunction);
}

llvm::Function* findFunction(llvm::Module& module, llvm::StringRef spelled) {
    if (llvm::Function* named = module.getFunction(bareName(spelled)))
        return named;
    const auto found =
        llvm::find_if(module, [&](const llvm::Function& each) { return !each.hasName() && nameOf(each) == spelled; });
    return found == module.end() ? nullptr : &*found;
}

/// False if the directive is not a well-formed `place`.
bool readPlace(Snapshot& snapshot, llvm::StringRef directive) {
    const std::vector<Token> words = scan(directive);
    Place place;
    if (words.size() < 5 || !words[0].is("place") || words[3].text.getAsInteger(10, place.x) ||
        words[4].text.getAsInteger(10, place.y))
        return false;
    const llvm::Function* function = findFunction(snapshot.module(), words[1].text);
    const llvm::Value* local = function ? findLocal(*function, words[2].text) : nullptr;
    if (const auto* block = llvm::dyn_cast_or_null<llvm::BasicBlock>(local))
        snapshot.annotations().places[snapshot.idOf(block)] = {std::clamp(place.x, -farthestPlace, farthestPlace),
                                                               std::clamp(place.y, -farthestPlace, farthestPlace)};
    return true;
}

void appendPlaces(const Snapshot& snapshot, const llvm::Function& function, std::vector<std::string>& directives) {
    const auto& places = snapshot.annotations().places;
    std::optional<LocalNames> names;
    for (const llvm::BasicBlock& block : function) {
        const auto found = places.find(snapshot.idOf(&block));
        if (found == places.end())
            continue;
        if (!names)
            names.emplace(function);
        directives.push_back(
            sentence("place {0} {1} {2} {3}", nameOf(function), (*names)(block), found->second.x, found->second.y));
    }
}

} // namespace

llvm::StringRef trimBlanks(llvm::StringRef text) {
    text = text.trim();
    while (llvm::any_of(wideBlanks, [&](llvm::StringRef blank) { return text.consume_front(blank); }))
        text = text.ltrim();
    return text;
}

std::optional<llvm::StringRef> directiveIn(llvm::StringRef comment) {
    if (!comment.starts_with(";"))
        return std::nullopt;
    comment = trimBlanks(comment.ltrim(';'));
    const llvm::StringRef name = comment.take_while(llvm::isAlpha);
    if (name.size() < 4 || name.size() > 8 || name.edit_distance_insensitive("irloom", true, 2) > 2)
        return std::nullopt;
    llvm::StringRef rest = trimBlanks(comment.drop_front(name.size()));
    const bool hasColon = rest.consume_front(":") || rest.consume_front("：");
    rest = trimBlanks(rest);
    const bool isExact = name.equals_insensitive("irloom");
    if (isExact && hasColon)
        return rest;
    // With a slip in the name or no colon, only what reads like a goal is one, and prose about irloom is not.
    return (isExact || hasColon) && readsLikeGoal(rest) ? std::optional(rest) : std::nullopt;
}

std::string withPlainBlanks(llvm::StringRef directive) {
    std::string plain;
    for (bool isInString = false; !directive.empty();) {
        if (!isInString &&
            llvm::any_of(wideBlanks, [&](llvm::StringRef blank) { return directive.consume_front(blank); })) {
            plain += ' ';
            continue;
        }
        const llvm::StringRef next = directive.take_front(isInString && directive.starts_with("\\") ? 2 : 1);
        isInString ^= next == "\"";
        plain += next;
        directive = directive.drop_front(next.size());
    }
    return plain;
}

std::string withDirectivesChanged(llvm::StringRef text,
                                  llvm::function_ref<std::optional<std::string>(llvm::StringRef)> change) {
    std::string kept;
    std::size_t from = 0;
    Scanner scanner(text);
    while (const Token token = scanner.next()) {
        const std::optional<llvm::StringRef> directive =
            token.kind == Lexeme::Comment ? directiveIn(token.text) : std::nullopt;
        if (!directive)
            continue;
        if (const std::optional<std::string> changed = change(*directive)) {
            kept += text.slice(from, directive->begin() - text.begin()).str() + *changed;
            from = directive->end() - text.begin();
            continue;
        }
        const std::size_t start = token.text.begin() - text.begin();
        kept += text.slice(from, start).rtrim(" \t");
        llvm::StringRef rest = text.substr(start + token.text.size());
        const auto dropLineEnd = [&rest] { return rest.consume_front("\r\n") || rest.consume_front("\n"); };
        if (kept.empty() || kept.ends_with('\n'))
            dropLineEnd();
        // A paragraph of directives takes its blank line with it.
        if (kept.empty() || kept.ends_with("\n\n") || kept.ends_with("\n\r\n"))
            dropLineEnd();
        from = text.size() - rest.size();
    }
    return kept + text.substr(from).str();
}

std::string withoutDirectives(llvm::StringRef text) {
    return withDirectivesChanged(text, [](llvm::StringRef) { return std::nullopt; });
}

std::vector<std::string> directivesIn(const SourceText& text) {
    std::vector<std::string> directives;
    for (const TextItem& item : llvm::make_filter_range(text.items(), std::mem_fn(&TextItem::hasDirectives))) {
        for (const Token& token : scan(item.text)) {
            if (const auto directive = token.kind == Lexeme::Comment ? directiveIn(token.text) : std::nullopt)
                directives.push_back(directive->str());
        }
    }
    return directives;
}

void readDirectives(Snapshot& snapshot) {
    for (const std::string& directive : directivesIn(snapshot.text())) {
        if (directive != currentFormat && !readPlace(snapshot, directive))
            snapshot.annotations().directives.push_back(directive);
    }
}

std::vector<std::string> directivesOf(const Snapshot& snapshot) {
    std::vector<std::string> directives = snapshot.annotations().directives;
    std::set<FunctionId> functions;
    for (const auto& [block, place] : snapshot.annotations().places)
        functions.insert(snapshot.functionOf(block));
    for (const FunctionId id : functions) {
        if (const llvm::Function* function = snapshot.find(id))
            appendPlaces(snapshot, *function, directives);
    }
    return directives;
}

} // namespace irloom
