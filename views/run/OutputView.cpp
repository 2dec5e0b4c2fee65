#include "views/run/OutputView.h"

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
}

void OutputView::startAfresh() {
    clear();
    m_pending.clear();
    m_column = 0;
    m_outputDecoder.resetState();
    m_errorDecoder.resetState();
}

void OutputView::addOutput(const QByteArray& bytes, Stream stream) {
    if (stream == Stream::Output)
        enqueue(m_outputDecoder(bytes), m_theme.text);
    else
        enqueue(m_errorDecoder(bytes), m_theme.error);
}

void OutputView::addNote(const QString& note) {
    enqueue((m_column > 0 ? "\n" : "") + note + '\n', m_theme.mutedText);
}

void OutputView::enqueue(const QString& text, const QColor& colour) {
    for (const QChar character : text) {
        const bool mayBreak = !character.isLowSurrogate();
        if (m_pending.empty() || m_pending.back().colour != colour ||
            (mayBreak && m_pending.back().text.size() >= longestPiece))
            m_pending.push_back({{}, colour});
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
    format.setForeground(m_pending.front().colour);
    QTextCursor end(document());
    end.movePosition(QTextCursor::End);
    end.insertText(m_pending.front().text, format);
    m_pending.pop_front();
    if (followsEnd)
        bar->setValue(bar->maximum());
    m_pacer.start(0);
}

} // namespace irloom
