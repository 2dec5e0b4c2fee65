#pragma once

#include "app/workspace/Actions.h"

#include <QToolBar>

namespace irloom {

/// The commands that are used most: for editing, or for a presentation. It is hidden while no document is open.
class ToolBar : public QToolBar {
public:
    explicit ToolBar(const Actions& actions);

private:
    void refill();
    std::vector<Actions::List> tools(const DocumentTab& tab) const;

    const Actions& m_actions;
    QAction* m_searchBox;
};

} // namespace irloom
