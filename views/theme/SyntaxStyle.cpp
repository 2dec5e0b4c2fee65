#include "views/theme/SyntaxStyle.h"

namespace irloom {

QColor colourOf(TokenKind kind, const Theme& theme) {
    switch (kind) {
    case TokenKind::Plain:
        break;
    case TokenKind::Keyword:
        return theme.syntax.keyword;
    case TokenKind::Type:
        return theme.syntax.type;
    case TokenKind::Local:
    case TokenKind::Label:
        return theme.syntax.local;
    case TokenKind::Global:
        return theme.syntax.global;
    case TokenKind::Literal:
        return theme.syntax.constant;
    case TokenKind::String:
        return theme.syntax.string;
    case TokenKind::Metadata:
    case TokenKind::Comment:
        return theme.syntax.comment;
    case TokenKind::Hole:
        return theme.warning;
    }
    return theme.text;
}

bool isBold(TokenKind kind) {
    return kind == TokenKind::Keyword;
}

QTextCharFormat formatOf(TokenKind kind, const Theme& theme) {
    QTextCharFormat format;
    format.setForeground(colourOf(kind, theme));
    format.setFontWeight(isBold(kind) ? QFont::Bold : QFont::Normal);
    return format;
}

} // namespace irloom
