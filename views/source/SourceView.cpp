#include "views/source/SourceView.h"

#include "views/theme/ApplicationStyle.h"

#include <QKeyEvent>
#include <QRegularExpression>
#include <QScrollBar>
#include <QTextBlock>

namespace irloom {

SourceView::SourceView(const Theme& theme) : CodeView(theme) {
    setObjectName("sourceCode");
    setAccessibleName(tr("Source file"));
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] { m_topLine = 0; });
    connect(verticalScrollBar(), &QScrollBar::actionTriggered, this, [this] { m_topLine = 0; });
    afterThemeChange(*this, [this] { showMarks(); });
}

void SourceView::setLitLine(int line) {
    m_litLine = line;
    showMarks();
    if (line > 0 && !hasFocus())
        goToLine(line);
}

void SourceView::setMessages(const std::vector<ClangMessage>& messages) {
    m_underlines.clear();
    for (const ClangMessage& message : messages) {
        if (!message.place)
            continue;
        const QColor colour = message.severity == Severity::Error ? theme().error : theme().warning;
        QTextEdit::ExtraSelection line{cursorAt(message.place)};
        line.format.setBackground(translucent(colour, 0.1F));
        line.format.setProperty(QTextFormat::FullWidthSelection, true);
        QTextEdit::ExtraSelection word{line.cursor};
        word.cursor.movePosition(word.cursor.atBlockEnd() ? QTextCursor::PreviousWord : QTextCursor::NextWord,
                                 QTextCursor::KeepAnchor);
        word.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
        word.format.setUnderlineColor(colour);
        m_underlines << line << word;
    }
    showMarks();
}

void SourceView::goTo(Location place) {
    setTextCursor(cursorAt(place));
    setFocus();
}

void SourceView::showFrom(int line) {
    goToLine(line);
    m_topLine = line;
    verticalScrollBar()->setValue(line - 1);
}

void SourceView::resizeEvent(QResizeEvent* event) {
    const int top = cursorRect().top();
    CodeView::resizeEvent(event);
    if (m_topLine > 0)
        verticalScrollBar()->setValue(m_topLine - 1);
    else if (top >= 0 && top < event->oldSize().height() && cursorRect().bottom() >= viewport()->height())
        revealLines(currentLine(), currentLine());
}

void SourceView::keyPressEvent(QKeyEvent* event) {
    if (isReadOnly() || (event->key() != Qt::Key_Return && event->key() != Qt::Key_Enter))
        return CodeView::keyPressEvent(event);
    static const QRegularExpression indent(R"(^\s*)");
    insertPlainText('\n' + indent.match(textCursor().block().text().left(textCursor().positionInBlock())).captured());
    ensureCursorVisible();
}

std::vector<Span> SourceView::spansOf(const QString& line) const {
    static const QRegularExpression token(
        R"re((//.*|/\*.*?(?:\*/|$)|^\s*\* .*)|("(?:\\.|[^"])*"|'(?:\\.|[^'])*')|(^\s*#\s*\w+)|\b(\d[\w.]*))re"
        R"re(|\b(void|bool|char|short|int|long|float|double|signed|unsigned|auto|\w+_t)\b)re"
        R"re(|\b(if|else|for|while|do|switch|case|default|break|continue|return|goto|struct|class|union|enum|typedef|static|const|extern|sizeof|template|namespace|new|delete|try|catch|throw|fn|let|mut|pub|impl|match|loop|func|var)\b)re");
    static constexpr std::array kinds{TokenKind::Comment, TokenKind::String, TokenKind::Global,
                                      TokenKind::Literal, TokenKind::Type,   TokenKind::Keyword};
    std::vector<Span> spans;
    for (const QRegularExpressionMatch& match : token.globalMatch(line))
        spans.push_back({{static_cast<int>(match.capturedStart()), static_cast<int>(match.capturedLength())},
                         kinds.at(match.lastCapturedIndex() - 1)});
    return spans;
}

/// clang counts columns in bytes.
QTextCursor SourceView::cursorAt(Location place) const {
    const QTextBlock line = document()->findBlockByNumber(std::min(static_cast<int>(place.line), blockCount()) - 1);
    QTextCursor cursor(line);
    const QByteArray before = line.text().toUtf8().left(std::max(place.column, 1U) - 1);
    cursor.setPosition(line.position() +
                       static_cast<int>(std::min(QString::fromUtf8(before).size(), line.text().size())));
    return cursor;
}

void SourceView::showMarks() {
    QList<QTextEdit::ExtraSelection> marks = m_underlines;
    if (m_litLine > 0 && m_litLine <= blockCount()) {
        marks << QTextEdit::ExtraSelection{cursorAt({static_cast<unsigned>(m_litLine)})};
        marks.back().format.setBackground(theme().selection);
        marks.back().format.setProperty(QTextFormat::FullWidthSelection, true);
    }
    setExtraSelections(marks);
}

} // namespace irloom
