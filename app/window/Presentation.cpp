#include "app/window/Presentation.h"

#include <QMenuBar>

namespace irloom {

namespace {

constexpr int largeType = 19;

} // namespace

Presentation::Presentation(QMainWindow& window, Workspace& workspace)
    : m_window(window), m_workspace(workspace), m_state(window.windowState()) {
    workspace.setPresenting(true);
    // A hidden menu bar would lose its shortcuts.
    window.menuBar()->setMaximumHeight(0);
    // The tools must fit a projector of 1024 pixels.
    window.setStyleSheet(
        QString("QWidget { font-size: %1px; } QToolBar { spacing: 0; } QToolBar QToolButton { padding: 4px; }")
            .arg(largeType));
    window.setWindowState(m_state | Qt::WindowFullScreen);
}

Presentation::~Presentation() {
    m_window.setStyleSheet({});
    // Qt gives a widget back the font that it had when the sheet reached it, which may have been inherited and large.
    for (QWidget* each : m_window.findChildren<QWidget*>()) {
        if (each->font().pixelSize() == largeType)
            each->setFont(each->parentWidget()->font());
    }
    m_window.menuBar()->setMaximumHeight(QWIDGETSIZE_MAX);
    m_window.setWindowState(m_state);
    m_workspace.setPresenting(false);
}

} // namespace irloom
