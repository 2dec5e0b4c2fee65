#pragma once

#include "app/window/Workspace.h"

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
    Workspace& m_workspace;
    QByteArray m_docks;
    Qt::WindowStates m_state;
};

} // namespace irloom
