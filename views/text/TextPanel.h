#pragma once

#include "views/text/FindBar.h"
#include "views/text/TextPane.h"

namespace irloom {

/// The text pane, with its search above it and its error below.
class TextPanel : public QWidget {
public:
    explicit TextPanel(Editor& editor, QWidget* parent = nullptr);

    TextPane& pane() const { return *m_pane; }
    FindBar& findBar() const { return *m_findBar; }

private:
    void showError(const std::optional<Diagnostic>& error);

    TextPane* m_pane;
    FindBar* m_findBar;
    QLabel* m_error;
};

} // namespace irloom
