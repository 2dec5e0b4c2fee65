#include "views/text/TextPane.h"

#include "model/core/Names.h"
#include "model/query/TextNames.h"
#include "views/navigation/Finder.h"
#include "views/text/ShownText.h"
#include "views/theme/ApplicationStyle.h"

#include <QMenu>
#include <QScopedValueRollback>
#include <QTextBlock>

namespace irloom {

namespace {

/// More than this is compared on another thread.
constexpr qsizetype mostSplicedAtOnce = 1'000'000;

bool movesCursor(const QKeyEvent& key) {
    return key.key() >= Qt::Key_Home && key.key() <= Qt::Key_PageDown;
}

QString indentAfter(const QString& line) {
    static const QRegularExpression opensBlock(R"(^[^;]*[:{]\s*(;.*)?$)");
    static const QRegularExpression indent(R"(^[ \t]*)");
    const QString same = indent.match(line).captured();
    return same.isEmpty() && opensBlock.match(line).hasMatch() ? "  " : same;
}

} // namespace

TextPane::TextPane(Editor& editor, QWidget* parent) : CodeView(editor.theme(), parent), m_editor(editor) {
    setObjectName("textPane");
    setAccessibleName(tr("The module as text"));
    setPlaceholderText(tr("Type or paste LLVM IR here."));
    setAcceptDrops(false);
    afterThemeChange(*this, [this] { showMarks(); });
    connect(&m_follower, &TextFollower::caughtUp, this, &TextPane::finishShowing);
    connect(&editor.document(), &Document::changed, this, &TextPane::follow);
    connect(&editor.selection(), &Selection::changed, this, [this] {
        showMarks();
        if (!hasFocus() && !m_justSpliced.isActive())
            goToSelection();
    });
    m_justSpliced.setSingleShot(true);
    connect(&editor.selection(), &Selection::revealed, this, &TextPane::goToSelection);
    connect(this, &QPlainTextEdit::textChanged, this, &TextPane::passOnTyping);
    // Queued, so that a cursor which moved by typing is seen after that typing.
    connect(this, &QPlainTextEdit::cursorPositionChanged, this, [this] {
        if (!m_isFollowing && !m_follower.isWriting())
            QMetaObject::invokeMethod(this, &TextPane::selectAtCursor, Qt::QueuedConnection);
    });
}

std::string TextPane::nameAtCursor() const {
    const QString line = textCursor().block().text();
    return nameAt(line.toStdString(), line.left(textCursor().positionInBlock()).toUtf8().size());
}

ValueId TextPane::valueAtCursor() const {
    const std::string name = nameAtCursor();
    const Snapshot& snapshot = m_editor.snapshot();
    if (name.starts_with('@')) {
        for (const llvm::GlobalValue& global : snapshot.module().global_values()) {
            if (global.hasName() ? global.getName() == bareName(name) : nameOf(global) == name)
                return snapshot.idOf(&global);
        }
    }
    const llvm::Function* function =
        snapshot.find(snapshot.functionOf(m_editor.document().sourceMap().idAt(currentLine())));
    return function && name.starts_with('%') ? snapshot.idOf(findLocal(*function, name)) : ValueId();
}

void TextPane::goToDefinitionOf(const std::string& name) {
    if (const std::optional<unsigned> line = mentionsOf(name, m_editor.document().text()).definition)
        goToLine(static_cast<int>(*line));
    else
        m_editor.report(tr("No definition of %1 was found.").arg(QString::fromStdString(name)));
}

void TextPane::showUsesOf(const std::string& name) {
    std::vector<Finder::Entry> entries;
    for (const unsigned use : mentionsOf(name, m_editor.document().text()).uses) {
        const int line = static_cast<int>(use);
        entries.push_back(
            {document()->findBlockByNumber(line - 1).text().trimmed(), tr("line %1").arg(line), {}, true, [this, line] {
                 goToLine(line);
             }});
    }
    if (entries.empty())
        m_editor.report(tr("Nothing uses %1.").arg(QString::fromStdString(name)));
    else
        new Finder(tr("Uses of %1").arg(QString::fromStdString(name)), std::move(entries), theme(), *this);
}

void TextPane::goToError() {
    if (const auto& error = m_editor.document().textError(); error && error->location)
        setTextCursor(cursorAt(error->location));
}

void TextPane::showEvent(QShowEvent* event) {
    CodeView::showEvent(event);
    showDocument();
}

void TextPane::focusInEvent(QFocusEvent* event) {
    CodeView::focusInEvent(event);
    showDocument();
}

void TextPane::focusOutEvent(QFocusEvent* event) {
    CodeView::focusOutEvent(event);
    m_editor.document().endTyping();
    m_editor.typing().readNow();
}

void TextPane::keyPressEvent(QKeyEvent* event) {
    if (isReadOnly())
        return CodeView::keyPressEvent(event);
    if (movesCursor(*event))
        m_editor.document().endTyping();
    if (event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter)
        breakLine();
    else if (event->key() == Qt::Key_Tab && event->modifiers() == Qt::NoModifier && !textCursor().hasSelection())
        insertPlainText("  ");
    else if (event->key() == Qt::Key_Tab || event->key() == Qt::Key_Backtab)
        focusNextPrevChild(event->key() == Qt::Key_Tab);
    else
        CodeView::keyPressEvent(event);
}

void TextPane::mousePressEvent(QMouseEvent* event) {
    m_editor.document().endTyping();
    CodeView::mousePressEvent(event);
}

void TextPane::mouseReleaseEvent(QMouseEvent* event) {
    CodeView::mouseReleaseEvent(event);
    if (event->button() != Qt::LeftButton || event->modifiers() != Qt::ControlModifier)
        return;
    if (const ValueId value = valueAtCursor())
        Q_EMIT nameClicked(value);
    else if (const std::string name = nameAtCursor(); !name.empty())
        goToDefinitionOf(name);
}

void TextPane::contextMenuEvent(QContextMenuEvent* event) {
    QMenu* menu = createStandardContextMenu();
    menu->setAttribute(Qt::WA_DeleteOnClose);
    // Qt's own undo is off.
    qDeleteAll(menu->findChildren<QAction*>(QRegularExpression("^edit-(un|re)do$")));
    menu->addSeparator();
    menu->addActions(actions());
    if (!textCursor().hasSelection() && event->reason() == QContextMenuEvent::Mouse)
        setTextCursor(cursorForPosition(event->pos()));
    menu->popup(event->globalPos());
}

void TextPane::passOnTyping() {
    if (m_isFollowing || m_follower.isWriting() || m_follower.isBehind())
        return;
    Document& source = m_editor.document();
    if (std::optional<std::string> typed = m_follower.withTyping(source.text())) {
        source.type(std::move(*typed));
        m_shownRevision = source.revision();
    }
}

void TextPane::breakLine() {
    QTextCursor start = textCursor();
    start.setPosition(start.selectionStart());
    insertPlainText('\n' + indentAfter(start.block().text().left(start.positionInBlock())));
    ensureCursorVisible();
}

void TextPane::follow(const Change& change) {
    const std::uint64_t revision = m_editor.document().revision();
    qsizetype size = 0;
    for (const Splice& splice : change.splices)
        size += std::ssize(splice.added);
    if (change.extent == Change::Extent::Module || m_follower.isBehind() || m_shownRevision != revision - 1 ||
        size > mostSplicedAtOnce)
        return showDocument();
    m_shownRevision = revision;
    if (!change.splices.empty()) {
        m_justSpliced.start(0);
        for (const Splice& splice : change.splices)
            m_follower.replaceLines(static_cast<int>(splice.firstLine), splice.removed, splice.added);
    }
    showMarks();
}

void TextPane::showDocument() {
    if (!isVisible() || m_shownRevision == m_editor.document().revision())
        return;
    m_shownRevision = m_editor.document().revision();
    m_follower.show(m_editor.document().text());
}

void TextPane::finishShowing() {
    showMarks();
    if (hasFocus())
        QMetaObject::invokeMethod(this, &TextPane::selectAtCursor, Qt::QueuedConnection);
    else
        goToSelection();
}

void TextPane::showMarks() {
    if (!isCurrent())
        return;
    const bool hasError = m_editor.document().textError().has_value();
    QList<QTextEdit::ExtraSelection> marks;
    if (const Location place = selectedPlace()) {
        QTextEdit::ExtraSelection line{cursorAt(place)};
        line.format.setBackground(hasError ? translucent(theme().error, 0.1F) : theme().selection);
        line.format.setProperty(QTextFormat::FullWidthSelection, true);
        marks << line;
        if (hasError)
            marks << underlineAt(place);
    }
    setExtraSelections(marks);
}

void TextPane::goToSelection() {
    if (m_isFollowing || !isCurrent())
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    if (const Location place = selectedPlace())
        goToLine(static_cast<int>(place.line));
}

void TextPane::selectAtCursor() {
    if (!isCurrent() || !hasFocus())
        return;
    const QScopedValueRollback following(m_isFollowing, true);
    if (const ValueId value = m_editor.document().sourceMap().idAt(currentLine()))
        m_editor.selection().reveal(value);
}

/// While the text has an error, that is all there is to point at.
Location TextPane::selectedPlace() const {
    const Document& source = m_editor.document();
    if (const auto& error = source.textError())
        return error->location;
    const ValueId value = m_editor.selection().current();
    const Location place = source.sourceMap().locationOf(value);
    return place ? place : source.sourceMap().locationOf(source.snapshot().functionOf(value));
}

QTextCursor TextPane::cursorAt(Location place) const {
    const QTextBlock line = document()->findBlockByNumber(std::min(static_cast<int>(place.line), blockCount()) - 1);
    const std::string bytes = m_editor.document().line(place.line);
    const auto column = static_cast<int>(shownText(bytes.substr(0, std::max(place.column, 1U) - 1)).size());
    QTextCursor cursor(line);
    cursor.setPosition(line.position() + std::min(column, line.length() - 1));
    return cursor;
}

QTextEdit::ExtraSelection TextPane::underlineAt(Location place) const {
    static const QRegularExpression wordEnd(R"([\s,()]|$)");
    QTextEdit::ExtraSelection mark{cursorAt(place)};
    const QTextBlock line = mark.cursor.block();
    if (mark.cursor.atBlockEnd())
        mark.cursor.movePosition(QTextCursor::PreviousWord, QTextCursor::KeepAnchor);
    else
        mark.cursor.setPosition(line.position() +
                                    static_cast<int>(line.text().indexOf(wordEnd, mark.cursor.positionInBlock() + 1)),
                                QTextCursor::KeepAnchor);
    mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
    mark.format.setForeground(theme().error);
    mark.format.setUnderlineColor(theme().error);
    return mark;
}

} // namespace irloom
