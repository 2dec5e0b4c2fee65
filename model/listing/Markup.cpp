#include "model/listing/Markup.h"

#include "model/listing/TokenKinds.h"

#include <llvm/ADT/STLExtras.h>

namespace irloom {

namespace {

void extend(std::vector<SlotRange>& slots, std::optional<unsigned> index, TextRange range) {
    if (!index)
        return;
    if (!slots.empty() && slots.back().index == *index)
        slots.back().range.length = range.end() - slots.back().range.start;
    else
        slots.push_back({range, *index});
}

void append(Row& row, const MarkedToken& marked) {
    const auto start = static_cast<int>(row.text.size());
    if (marked.kind == TokenKind::Hole)
        row.text += QStringView(holeText);
    else if (!marked.shownAs.isEmpty())
        row.text += marked.shownAs;
    else
        row.text += QLatin1String(marked.token.text.begin(), marked.token.text.end());
    const TextRange range{start, static_cast<int>(row.text.size()) - start};
    if (marked.kind != TokenKind::Plain)
        row.spans.push_back({range, marked.kind, marked.value, marked.defines});
    extend(row.operands, marked.operand, range);
    extend(row.successors, marked.successor, range);
}

} // namespace

std::vector<MarkedToken> markUp(llvm::StringRef printed) {
    const std::vector<Token> tokens = scan(printed);
    std::vector<MarkedToken> marked;
    marked.reserve(tokens.size());
    for (const auto [index, token] : llvm::enumerate(tokens))
        marked.push_back({token, kindOf(tokens, index)});
    return marked;
}

std::vector<Row> toRows(const std::vector<MarkedToken>& tokens) {
    std::vector<Row> rows;
    const Token* previous = nullptr;
    for (const MarkedToken& marked : tokens) {
        if (marked.isHidden)
            continue;
        const Token& token = marked.token;
        if (!previous || previous->line != token.line)
            rows.push_back({previous && !token.is("]") ? "  " : ""});
        else if (token.text.begin()[-1] == ' ' && !previous->is("("))
            rows.back().text += ' ';
        append(rows.back(), marked);
        previous = &token;
    }
    return rows;
}

} // namespace irloom
