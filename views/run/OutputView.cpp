#include "views/run/OutputView.h"

#include "views/theme/ApplicationStyle.h"

#include <QScrollBar>

namespace irloom {
namespace {

/// Qt lays a whole line out again whenever it grows, so longer ones are broken.
constexpr qsizetype longestLine = 2000;
/// How much is laid out between two turns of the event loop.
constexpr qsizetype longestPiece = 4000;

} // namespace

OutputView::OutputView(const Theme& theme, QWidget* parent) : QPlainTextEdit(parent), m_theme(theme) {
    setReadOnly(true);
    setUndoRedoEnabled(false);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    setTabChangesFocus(true);
    setFont(theme.codeFont);
    m_pacer.callOnTimeout(this, &OutputView::showNextPiece);
    afterThemeChange(*this, [this] { recolour(); });
}

void OutputView::startAfresh() {
    clear();
    m_pending.clear();
    m_stretches.clear();
    m_column = 0;
    m_outputDecoder.resetState();
    m_errorDecoder.resetState();
}

void OutputView::addOutput(const QByteArray& bytes, Stream stream) {
    if (stream == Stream::Output)
        enqueue(m_outputDecoder(bytes), &Theme::text);
    else
        enqueue(m_errorDecoder(bytes), &Theme::error);
}

void OutputView::addNote(const QString& note) {
    enqueue((m_column > 0 ? "\n" : "") + note + '\n', &Theme::mutedText);
}

void OutputView::enqueue(const QString& text, Ink ink) {
    for (const QChar character : text) {
        const bool mayBreak = !character.isLowSurrogate();
        if (m_pending.empty() || m_pending.back().ink != ink ||
            (mayBreak && m_pending.back().text.size() >= longestPiece))
            m_pending.push_back({{}, ink});
        if (mayBreak && m_column >= longestLine && character != '\n') {
            m_pending.back().text += '\n';
            m_column = 0;
        }
        m_pending.back().text += character;
        m_column = character == '\n' ? 0 : m_column + 1;
    }
    if (!m_pacer.isActive())
        showNextPiece();
}

void OutputView::showNextPiece() {
    if (m_pending.empty()) {
        m_pacer.stop();
        return;
    }
    QScrollBar* bar = verticalScrollBar();
    const bool followsEnd = bar->value() == bar->maximum();
    QTextCharFormat format;
    const Ink ink = m_pending.front().ink;
    // Plain output has the colour of the palette, which costs nothing to change.
    if (ink != &Theme::text)
        format.setForeground(m_theme.*ink);
    QTextCursor end(document());
    end.movePosition(QTextCursor::End);
    end.insertText(m_pending.front().text, format);
    m_pending.pop_front();
    if (m_stretches.empty() || m_stretches.back().ink != ink)
        m_stretches.push_back({0, ink});
    m_stretches.back().end = end.position();
    if (followsEnd)
        bar->setValue(bar->maximum());
    m_pacer.start(0);
}

void OutputView::recolour() {
    QTextCursor cursor(document());
    cursor.beginEditBlock();
    for (const Stretch& stretch : m_stretches) {
        cursor.setPosition(stretch.end, QTextCursor::KeepAnchor);
        if (stretch.ink != &Theme::text) {
            QTextCharFormat format;
            format.setForeground(m_theme.*stretch.ink);
            cursor.setCharFormat(format);
        }
        cursor.clearSelection();
    }
    cursor.endEditBlock();
}

} // namespace irloom
