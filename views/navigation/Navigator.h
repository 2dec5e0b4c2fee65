#pragma once

#include "views/editor/Editor.h"
#include "views/navigation/Finder.h"

namespace irloom {

/// Jumps within one document, and remembers the way back. Showing another function by any means counts as a jump.
class Navigator : public QObject {
    Q_OBJECT

public:
    /// Lists of choices open over the window of `host`.
    Navigator(Editor& editor, QWidget& host);

    void jumpTo(ValueId value);
    /// To what the selected line calls, or else uses. It asks if there are several.
    void goToDefinition();
    void showUses(ValueId value);
    /// Every global, and the blocks of the function on show.
    std::vector<Finder::Entry> symbols();

    bool canGoBack() const;
    bool canGoForward() const;
    void goBack() { travel(m_behind, m_ahead); }
    void goForward() { travel(m_ahead, m_behind); }

Q_SIGNALS:
    void historyChanged();

private:
    /// What is selected in the function on show, or else that function.
    ValueId position() const;
    bool isElsewhere(ValueId place) const;
    void leave();
    void arrive(ValueId value);
    void travel(std::vector<ValueId>& from, std::vector<ValueId>& to);
    void offer(const QString& title, const std::vector<const llvm::Value*>& values);

    Editor& m_editor;
    QWidget& m_host;
    ValueId m_here;
    std::vector<ValueId> m_behind;
    std::vector<ValueId> m_ahead;
    bool m_isTravelling = false;
};

} // namespace irloom
