#pragma once

#include "app/workspace/Docks.h"
#include "app/workspace/DocumentTab.h"

#include <QMainWindow>

class QStackedWidget;
class QTabBar;

namespace irloom {

class PalettePanel;

/// The open documents, as tabs amid one set of docks, which show the current one's panes and follow what it is doing.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    explicit Workspace(const Theme& theme, QWidget* parent = nullptr);

    /// Makes it the current one.
    DocumentTab& add(std::unique_ptr<DocumentTab> tab);
    void remove(const DocumentTab& tab);
    void setCurrent(const DocumentTab& tab);
    /// Null if no document is open.
    DocumentTab* current() const;
    const std::vector<std::unique_ptr<DocumentTab>>& tabs() const { return m_tabs; }
    /// Goes to the tab so many places further, round the end.
    void cycle(int steps);

    PalettePanel& instructionPalette() const { return *m_palette; }
    Docks& docks() { return m_docks; }
    void setPresenting(bool isPresenting);

Q_SIGNALS:
    void added(irloom::DocumentTab& tab);
    void removing(const irloom::DocumentTab& tab);
    void currentChanged();
    /// The current tab, or its state, is another.
    void stateChanged();
    void closeRequested(irloom::DocumentTab& tab);

protected:
    void showEvent(QShowEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    QWidget* makeCloseButton(DocumentTab& tab);
    void connectPalette();
    std::vector<std::pair<QStackedWidget*, QWidget*>> panesOf(const DocumentTab& tab) const;
    int indexOf(const DocumentTab& tab) const;
    void showCurrent();
    void showState();
    void arrange();
    void fitTask();
    void closeDock(Dock which);

    QTabBar* m_tabBar;
    QStackedWidget* m_canvases;
    PalettePanel* m_palette;
    Docks m_docks{*this};
    bool m_isPresenting = false;
    std::vector<std::unique_ptr<DocumentTab>> m_tabs;
};

} // namespace irloom
