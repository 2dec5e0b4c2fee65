#pragma once

#include "views/editor/Editor.h"
#include "views/program/LinkedFiles.h"
#include "views/source/CompiledSource.h"

#include <QWidget>

class QLabel;
class QLineEdit;

namespace irloom {

class MessageList;
class SourceView;

/// The C or C++ that a document is compiled from, to edit; or else, to read, the file that the debug info of the
/// function on show names. Its lines and the selection follow each other.
class SourcePane : public QWidget {
    Q_OBJECT

public:
    SourcePane(Editor& editor, CompiledSource& compiled, LinkedFiles& links);

    /// Whether the document has a source, at least for some function.
    bool hasSource() const { return m_compiled.isSet() || m_hasFoundSource; }
    bool isBeingEdited() const;

Q_SIGNALS:
    void reloadRequested();
    void sourceFound();

private:
    QWidget* makeFlagsRow();
    void showCompiled();
    void showMessages();
    void followFunction();
    void showFunction();
    void showBytes(const std::string& bytes);
    void passOnTyping();
    void passOnFlags();
    void showFlags();
    bool isLinked() const;
    void showSelection();
    void selectAtCursor();
    void selectLineAgain();
    std::vector<ValueId> valuesAtCursor() const;

    Editor& m_editor;
    CompiledSource& m_compiled;
    LinkedFiles& m_links;
    QLineEdit* m_flags;
    QWidget* m_flagsRow;
    QLabel* m_name;
    SourceView* m_code;
    MessageList* m_messages;
    /// What the view holds.
    QString m_shown;
    /// As debug info names it. Empty for the file that is compiled.
    std::string m_file;
    bool m_hasFoundSource = false;
    /// From the start of compiling until the selection has been made anew in the module that came of it.
    bool m_isSelectionStale = false;
    /// Whether the selection was from a line, when source and module last agreed.
    bool m_isLineSelected = false;
    bool m_isShowing = false;
};

} // namespace irloom
