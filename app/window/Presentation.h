#pragma once

#include "app/workspace/Workspace.h"

namespace irloom {

/// While it lives, the window fills the screen, in large type, without its menu bar and docks.
/// A command that needs a dock, such as Run, still brings that one up.
class Presentation {
public:
    Presentation(QMainWindow& window, Workspace& workspace);
    ~Presentation();
    Q_DISABLE_COPY_MOVE(Presentation)

private:
    QMainWindow& m_window;
    /// Not a saved state: Qt 6.4 can crash on restoring one while a group of docks floats.
    QList<QDockWidget*> m_shown;
    QList<QDockWidget*> m_inFront;
    QList<QDockWidget*> m_docks;
    Qt::WindowStates m_state;
};

} // namespace irloom
