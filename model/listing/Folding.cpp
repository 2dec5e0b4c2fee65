#include "model/listing/Folding.h"

#include "model/core/Names.h"
#include "model/listing/Demangle.h"

#include <llvm/IR/Attributes.h>

#include <QRegularExpression>

namespace irloom {

namespace {

using Tokens = llvm::MutableArrayRef<MarkedToken>;

Token at(Tokens tokens, std::size_t index) {
    return index < tokens.size() ? tokens[index].token : Token();
}

/// How many tokens the attribute at the front has; 0 if none stands there.
std::size_t attributeLength(Tokens rest) {
    const Token first = at(rest, 0);
    if (first.kind == Lexeme::Hash)
        return 1;
    if (first.kind == Lexeme::String && at(rest, 1).is("="))
        return 3;
    if (first.kind != Lexeme::Word || rest.front().operand || !llvm::Attribute::isExistingAttribute(first.text))
        return 0;
    if (first.is("align"))
        return 2;
    if (!at(rest, 1).is("("))
        return 1;
    std::size_t length = 2;
    for (int depth = 1; depth > 0 && length < rest.size(); ++length)
        depth += at(rest, length).nesting();
    return length;
}

std::size_t attachmentLength(Tokens rest) {
    const std::size_t comma = at(rest, 0).is(",") ? 1 : 0;
    const bool isPair = at(rest, comma).kind == Lexeme::Metadata && at(rest, comma + 1).kind == Lexeme::Metadata;
    const bool isEmptyNode = at(rest, comma + 1).is("!") && at(rest, comma + 2).is("{") && at(rest, comma + 3).is("}");
    return isPair ? comma + (isEmptyNode ? 4 : 2) : 0;
}

void hideEach(Tokens tokens, std::size_t (*lengthOf)(Tokens)) {
    for (; !tokens.empty(); tokens = tokens.drop_front()) {
        for (MarkedToken& marked : tokens.take_front(lengthOf(tokens)))
            marked.isHidden = true;
    }
}

/// Empty if it is not mangled.
QString foldedSymbol(llvm::StringRef symbol) {
    constexpr qsizetype longestName = 56;
    const QString name = sourceNameOf(symbol).brief;
    // Both ends tell: the namespace and the function.
    return name.size() > longestName ? name.first(longestName / 2) + u'…' + name.last(longestName / 2) : name;
}

} // namespace

void foldAttributes(std::vector<MarkedToken>& tokens) {
    hideEach(tokens, attributeLength);
}

void foldAttachments(std::vector<MarkedToken>& tokens) {
    hideEach(tokens, attachmentLength);
}

void foldMangling(std::vector<MarkedToken>& tokens) {
    for (MarkedToken& marked : tokens) {
        const llvm::StringRef text = marked.token.text;
        if (marked.token.kind == Lexeme::Global) {
            if (const QString name = foldedSymbol(bareName(text)); !name.isEmpty())
                marked.shownAs = '@' + name;
        } else if (marked.token.kind == Lexeme::Local && text.contains(".exit")) {
            marked.shownAs = '%' + foldedLabel(QString::fromStdString(text.drop_front().str()));
        }
    }
}

QString foldedLabel(const QString& label) {
    static const QRegularExpression callee(R"((?<![\w$])(?:_[ZR][\w$.]+?|\?.+?)(?=\.exit))");
    if (!label.contains(u".exit"))
        return label;
    QString folded;
    qsizetype done = 0;
    for (const QRegularExpressionMatch& match : callee.globalMatch(label)) {
        if (const QString name = foldedSymbol(match.captured().toStdString()); !name.isEmpty()) {
            folded += label.sliced(done, match.capturedStart() - done) + name;
            done = match.capturedEnd();
        }
    }
    return done == 0 ? label : folded.append(label.sliced(done)).remove('"');
}

} // namespace irloom
