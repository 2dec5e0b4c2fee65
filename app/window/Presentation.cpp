#include "app/window/Presentation.h"

#include <QDockWidget>
#include <QMenuBar>

namespace irloom {

Presentation::Presentation(QMainWindow& window, Workspace& workspace)
    : m_window(window), m_workspace(workspace), m_docks(workspace.saveState()), m_state(window.windowState()) {
    for (QDockWidget* dock : workspace.findChildren<QDockWidget*>())
        dock->hide();
    // A hidden menu bar would lose its shortcuts.
    window.menuBar()->setMaximumHeight(0);
    window.setStyleSheet("QWidget { font-size: 19px; }");
    window.setWindowState(m_state | Qt::WindowFullScreen);
}

Presentation::~Presentation() {
    m_window.setStyleSheet({});
    m_window.menuBar()->setMaximumHeight(QWIDGETSIZE_MAX);
    m_window.setWindowState(m_state);
    m_workspace.restoreState(m_docks);
}

} // namespace irloom
