#include "views/text/TextPane.h"

#include <QScopedValueRollback>
#include <QTextBlock>

namespace irloom {

TextPane::TextPane(Editor& editor, QWidget* parent) : CodeView(editor.theme(), parent), m_editor(editor) {
    setObjectName("textPane");
    setAccessibleName(tr("The module as text"));
    setPlaceholderText(tr("The module's text appears here."));
    setStyleSheet("#textPane { margin: 0 6px 6px 6px; }");
    setReadOnly(true);
    setTextInteractionFlags(Qt::TextSelectableByMouse | Qt::TextSelectableByKeyboard);
    connect(&editor, &Editor::textSettled, this, &TextPane::showDocument);
    connect(&editor.selection(), &Selection::changed, this, &TextPane::showSelection);
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, &TextPane::selectAtCursor);
}

void TextPane::showEvent(QShowEvent* event) {
    CodeView::showEvent(event);
    showDocument();
}

void TextPane::showDocument() {
    if (!isVisible() || isCurrent())
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    showText(QString::fromStdString(m_editor.document().text()).replace("\r\n", "\n"));
    m_shownRevision = m_editor.document().revision();
    showSelection();
}

void TextPane::showSelection() {
    if (!isCurrent())
        return;
    const Document& source = m_editor.document();
    const Location place = source.textError() ? source.textError()->location
                                              : source.sourceMap().locationOf(m_editor.selection().current());
    QList<QTextEdit::ExtraSelection> marks;
    if (place) {
        QTextEdit::ExtraSelection mark{QTextCursor(document()->findBlockByNumber(static_cast<int>(place.line) - 1))};
        mark.format.setBackground(source.textError() ? translucent(theme().error, 0.12F) : theme().selection);
        mark.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks << mark;
    }
    setExtraSelections(marks);
    const QScopedValueRollback following(m_isFollowing, true);
    if (place && !hasFocus())
        goToLine(static_cast<int>(place.line));
}

void TextPane::selectAtCursor() {
    if (m_isFollowing || !isCurrent() || !hasFocus())
        return;
    if (const ValueId value = m_editor.document().sourceMap().idAt(currentLine()))
        m_editor.selection().reveal(value);
}

} // namespace irloom
