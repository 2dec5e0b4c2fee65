#pragma once

#include "views/editor/Editor.h"
#include "views/text/CodeView.h"
#include "views/text/TextFollower.h"

namespace irloom {

/// The document's text, as Save would write it. Each keystroke changes that text at once, and the document undoes it.
/// The cursor and the selection follow each other.
class TextPane : public CodeView {
    Q_OBJECT

public:
    explicit TextPane(Editor& editor, QWidget* parent = nullptr);

    /// As `nameAt` gives it.
    std::string nameAtCursor() const;
    /// What that name stands for, if it is a value or a block.
    ValueId valueAtCursor() const;
    /// For a name that is neither: metadata, an attribute group, a type or a comdat.
    void goToDefinitionOf(const std::string& name);
    void showUsesOf(const std::string& name);
    void goToError();

Q_SIGNALS:
    /// A name was clicked with Ctrl held.
    void nameClicked(irloom::ValueId value);

protected:
    void showEvent(QShowEvent* event) override;
    void focusInEvent(QFocusEvent* event) override;
    void focusOutEvent(QFocusEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    void passOnTyping();
    void breakLine();
    void follow(const Change& change);
    void showDocument();
    void finishShowing();
    void showMarks();
    void goToSelection();
    void selectAtCursor();
    Location selectedPlace() const;
    QTextCursor cursorAt(Location place) const;
    QTextEdit::ExtraSelection underlineAt(Location place) const;
    bool isCurrent() const { return !m_follower.isBehind() && m_shownRevision == m_editor.document().revision(); }

    Editor& m_editor;
    TextFollower m_follower{*this};
    std::optional<std::uint64_t> m_shownRevision;
    bool m_isFollowing = false;
    /// Runs until the next turn of the event loop. What an edit goes on to select does not move the cursor.
    QTimer m_justSpliced;
};

} // namespace irloom
