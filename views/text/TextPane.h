#pragma once

#include "views/editor/Editor.h"
#include "views/text/CodeView.h"

namespace irloom {

/// The document's text, as Save would write it. Its cursor and the selection follow each other.
class TextPane : public CodeView {
    Q_OBJECT

public:
    explicit TextPane(Editor& editor, QWidget* parent = nullptr);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void showDocument();
    void showSelection();
    void selectAtCursor();
    bool isCurrent() const { return m_shownRevision == m_editor.document().revision(); }

    Editor& m_editor;
    std::optional<std::uint64_t> m_shownRevision;
    bool m_isFollowing = false;
};

} // namespace irloom
