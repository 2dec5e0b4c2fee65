#pragma once

#include "app/workspace/Workspace.h"

namespace irloom {

/// While it lives, the window fills the screen, in large type and without its menu bar.
class Presentation {
public:
    Presentation(QMainWindow& window, Workspace& workspace);
    ~Presentation();
    Q_DISABLE_COPY_MOVE(Presentation)

private:
    QMainWindow& m_window;
    Workspace& m_workspace;
    Qt::WindowStates m_state;
};

} // namespace irloom
