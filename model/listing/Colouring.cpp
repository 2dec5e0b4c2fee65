#include "model/listing/Colouring.h"

#include "model/catalogue/Catalogue.h"
#include "model/listing/TokenKinds.h"

#include <llvm/ADT/StringSet.h>

namespace irloom {

namespace {

TokenKind kindOfWord(const Token& word) {
    static const llvm::StringSet<> keywords = [] {
        llvm::StringSet<> words{"define", "declare", "global",     "constant", "type",
                                "alias",  "ifunc",   "attributes", "target"};
        for (const OpcodeInfo& info : catalogue())
            words.insert(info.name());
        return words;
    }();
    if (word.isTypeWord())
        return TokenKind::Type;
    if (llvm::is_contained({"true", "false", "null", "poison", "undef", "zeroinitializer", "none"}, word.text))
        return TokenKind::Literal;
    return keywords.contains(word.text) ? TokenKind::Keyword : TokenKind::Plain;
}

TokenKind kindOfLocal(llvm::ArrayRef<Token> tokens, std::size_t index) {
    const auto at = [&](std::size_t place) { return place < tokens.size() ? tokens[place] : Token(); };
    const Token before = at(index - 1);
    const Token after = at(index + 1);
    if (before.is("label") || at(index - 4).is("blockaddress") || (before.is(",") && after.is("]")))
        return TokenKind::Label;
    const bool isType =
        after.kind == Lexeme::Local || after.kind == Lexeme::Global || at(index + 2).is("type") ||
        llvm::is_contained({"alloca", "load", "getelementptr", "inbounds", "nuw", "x", "global", "constant"},
                           before.text);
    return isType ? TokenKind::Type : TokenKind::Local;
}

} // namespace

TokenKind kindOf(llvm::ArrayRef<Token> tokens, std::size_t index) {
    switch (tokens[index].kind) {
    case Lexeme::Comment:
        return TokenKind::Comment;
    case Lexeme::Local:
        return kindOfLocal(tokens, index);
    case Lexeme::Global:
    case Lexeme::Comdat:
        return TokenKind::Global;
    case Lexeme::Metadata:
    case Lexeme::Hash:
        return TokenKind::Metadata;
    case Lexeme::Label:
        return index == 0 ? TokenKind::Label : TokenKind::Plain;
    case Lexeme::Word:
        return kindOfWord(tokens[index]);
    case Lexeme::Number:
        return TokenKind::Literal;
    case Lexeme::String:
        return TokenKind::String;
    case Lexeme::End:
    case Lexeme::Punctuation:
        break;
    }
    return TokenKind::Plain;
}

std::vector<Span> colour(const QString& line) {
    // Latin-1 has one byte for each QChar, so offsets carry over.
    const QByteArray bytes = line.toLatin1();
    const std::vector<Token> tokens = scan({bytes.constData(), static_cast<std::size_t>(bytes.size())});
    std::vector<Span> spans;
    for (const auto [index, token] : llvm::enumerate(tokens)) {
        if (const TokenKind kind = kindOf(tokens, index); kind != TokenKind::Plain)
            spans.push_back(
                {{static_cast<int>(token.text.data() - bytes.constData()), static_cast<int>(token.text.size())}, kind});
    }
    return spans;
}

} // namespace irloom
