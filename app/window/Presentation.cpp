#include "app/window/Presentation.h"

#include <QDockWidget>
#include <QMenuBar>

namespace irloom {

Presentation::Presentation(QMainWindow& window, Workspace& workspace)
    : m_window(window), m_docks(workspace.findChildren<QDockWidget*>()), m_state(window.windowState()) {
    for (QDockWidget* dock : m_docks) {
        if (!dock->isHidden())
            m_shown << dock;
        if (!dock->visibleRegion().isEmpty())
            m_inFront << dock;
    }
    for (QDockWidget* dock : m_docks)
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
    for (QDockWidget* dock : m_docks)
        dock->setVisible(m_shown.contains(dock));
    for (QDockWidget* dock : m_inFront)
        dock->raise();
}

} // namespace irloom
