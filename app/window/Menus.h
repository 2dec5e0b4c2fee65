#pragma once

#include "app/window/Actions.h"

class QMenu;
class QToolBar;

namespace irloom {

/// Arranges the actions of the window and of the current canvas in the menu bar and the tool bar.
class Menus : public QObject {
    Q_OBJECT

public:
    Menus(QMainWindow& window, Workspace& workspace, const Actions& actions, Opener& opener, const QSettings& settings);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void fillFileMenu(QMenu& menu, Opener& opener, const QSettings& settings);
    void refill();
    void refillToolBar();
    std::vector<QList<QAction*>> tools() const;
    /// None while no document is open.
    QList<QAction*> ofCanvas(std::initializer_list<CanvasActions::Command> commands) const;
    QList<QAction*> overlayMenu() const;
    QList<QAction*> ofWindow(std::initializer_list<ActionId> ids) const;

    Workspace& m_workspace;
    const Actions& m_actions;
    QToolBar* m_toolBar;
    QAction* m_searchBox;
    QMenu* m_edit;
    QMenu* m_insert;
    QMenu* m_view;
    QMenu* m_panels;
    QMenu* m_run;
    QMenu* m_optimise;
};

} // namespace irloom
