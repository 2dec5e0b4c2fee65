#pragma once

#include "app/workspace/DocumentTab.h"

#include <QMainWindow>

class QStackedWidget;
class QTabBar;

namespace irloom {

class PalettePanel;

/// The open documents, as tabs amid one set of docks, which show the current one's panes.
class Workspace : public QMainWindow {
    Q_OBJECT

public:
    enum class Dock : std::uint8_t {
        Module,
        Palette,
        Inspector,
        Text,
        Assembly,
        Builder,
        Problems,
        Run,
        Step,
        Passes,
        Pins
    };

    explicit Workspace(const Theme& theme, QWidget* parent = nullptr);
    ~Workspace() override;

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
    /// Brings a dock to the front, even if it was closed.
    void showDock(Dock dock);
    QList<QAction*> dockToggles() const;
    void resetDocks();

Q_SIGNALS:
    void added(irloom::DocumentTab& tab);
    void removing(const irloom::DocumentTab& tab);
    void currentChanged();
    /// The current tab, or its state, is another.
    void stateChanged();
    void closeRequested(irloom::DocumentTab& tab);

private:
    QDockWidget* dock(Dock which) const { return m_docks.at(which); }
    void addDock(Dock which, const QString& name, const QString& title, QWidget* content);
    QWidget* makeCloseButton(DocumentTab& tab);
    void connectPalette();
    std::vector<std::pair<QStackedWidget*, QWidget*>> panesOf(const DocumentTab& tab) const;
    int indexOf(const DocumentTab& tab) const;
    void showCurrent();
    void showState();
    void showDockTitles();

    QTabBar* m_tabBar;
    QStackedWidget* m_canvases;
    PalettePanel* m_palette;
    std::map<Dock, QDockWidget*> m_docks;
    std::vector<std::unique_ptr<DocumentTab>> m_tabs;
};

} // namespace irloom
