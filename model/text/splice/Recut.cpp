#include "model/text/splice/Recut.h"

#include "model/text/Items.h"

#include <llvm/ADT/STLExtras.h>

namespace irloom {
namespace {

constexpr llvm::StringLiteral standInHead = "define {\n";

/// Without its id, and further on by so many bytes and lines, which may have wrapped around.
TextPart shifted(const TextPart& part, std::uint32_t bytes, std::uint32_t lines) {
    return {part.kind, {}, part.code + bytes, part.codeEnd + bytes, part.end + bytes, part.line + lines};
}

bool standAlike(const TextPart& first, const TextPart& second) {
    return std::tie(first.kind, first.code, first.codeEnd, first.end) ==
           std::tie(second.kind, second.code, second.codeEnd, second.end);
}

/// The parts around all that differs, which are themselves the same in both texts. None if one would be the head or
/// the closing brace.
std::optional<std::pair<std::size_t, std::size_t>> partsAround(const TextItem& former, llvm::StringRef text) {
    const llvm::StringRef old = former.text;
    const std::size_t front = std::ranges::mismatch(old, text).in1 - old.begin();
    const std::size_t back =
        std::ranges::mismatch(llvm::reverse(old.drop_front(front)), llvm::reverse(text.drop_front(front))).in1.base() -
        old.begin();
    const auto partAt = [&](std::size_t offset) -> std::size_t {
        return std::ranges::upper_bound(former.body, offset, {}, &TextPart::end) - former.body.begin() + 1;
    };
    std::size_t first = partAt(front) - 1;
    std::size_t last = partAt(back) + 1;
    while (first > 0 && former.codeOf(first).empty())
        --first;
    while (last < former.body.size() && former.codeOf(last).empty())
        ++last;
    return first > 0 && last < former.body.size() ? std::optional(std::pair(first, last)) : std::nullopt;
}

} // namespace

TextItem recut(const TextItem& former, std::string text) {
    const auto around = former.hasDirectives ? std::nullopt : partsAround(former, text);
    if (!around)
        return itemFrom(std::move(text));
    const auto [first, last] = *around;
    const auto growth = static_cast<std::uint32_t>(text.size() - former.text.size());
    const std::uint32_t start = former.part(first - 1).end;
    const std::uint32_t end = former.part(last).end + growth;
    const TextItem piece = itemFrom((standInHead + llvm::StringRef(text).slice(start, end) + "}").str());
    if (piece.body.size() < 3)
        return itemFrom(std::move(text));
    const std::uint32_t bytesAbove = start - standInHead.size();
    const std::uint32_t linesAbove = former.part(first).line - piece.body.front().line;
    const TextPart lastCut = shifted(piece.body.end()[-2], bytesAbove, linesAbove);
    if (!standAlike(shifted(piece.body.front(), bytesAbove, 0), former.part(first)) ||
        !standAlike(lastCut, shifted(former.part(last), growth, 0)))
        return itemFrom(std::move(text));
    const std::uint32_t newLines = lastCut.line - former.part(last).line;
    TextItem item{.key = former.key,
                  .text = std::move(text),
                  .head = shifted(former.head, 0, 0),
                  .lineEnds = former.lineEnds + newLines,
                  .hasDirectives = piece.hasDirectives};
    item.body.reserve(former.body.size() + piece.body.size());
    // A label that is left out has a part only once the item is bound.
    const auto append = [&](llvm::ArrayRef<TextPart> parts, std::uint32_t bytes, std::uint32_t lines) {
        for (const TextPart& part : parts) {
            if (part.code != part.codeEnd)
                item.body.push_back(shifted(part, bytes, lines));
        }
    };
    append(llvm::ArrayRef(former.body).take_front(first - 1), 0, 0);
    append(llvm::ArrayRef(piece.body).drop_back(), bytesAbove, linesAbove);
    append(llvm::ArrayRef(former.body).drop_front(last), growth, newLines);
    return item;
}

} // namespace irloom
