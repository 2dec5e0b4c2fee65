#include "model/text/Directives.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/text/Scanner.h"

namespace irloom {

namespace {

constexpr llvm::StringLiteral currentFormat = "format 1";
/// Keeps a mistyped place within reach of the scroll bars.
constexpr int farthestPlace = 10'000'000;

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

std::optional<llvm::StringRef> directiveIn(llvm::StringRef comment) {
    if (!comment.consume_front(";"))
        return std::nullopt;
    comment = comment.ltrim();
    return comment.consume_front("irloom:") ? std::optional(comment.trim()) : std::nullopt;
}

void readDirectives(Snapshot& snapshot, llvm::ArrayRef<llvm::StringRef> directives) {
    for (const llvm::StringRef directive : directives) {
        if (directive != currentFormat && !readPlace(snapshot, directive))
            snapshot.annotations().directives.push_back(directive.str());
    }
}

std::vector<std::string> directiveLines(const Snapshot& snapshot) {
    std::vector<std::string> lines = snapshot.annotations().directives;
    for (const llvm::Function& function : snapshot.module())
        appendPlaces(snapshot, function, lines);
    const bool namesFormat = llvm::any_of(lines, [](const std::string& line) { return line.starts_with("format "); });
    if (!lines.empty() && !namesFormat)
        lines.insert(lines.begin(), currentFormat.str());
    for (std::string& line : lines)
        line.insert(0, "; irloom: ");
    return lines;
}

} // namespace irloom
