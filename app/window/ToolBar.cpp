#include "app/window/ToolBar.h"

#include "app/features/CommandSearch.h"
#include "views/theme/ApplicationStyle.h"

#include <QToolButton>
#include <QWidgetAction>

namespace irloom {

ToolBar::ToolBar(const Actions& actions)
    : QToolBar(tr("Tools")), m_actions(actions), m_searchBox(makeSearchBox(*actions[ActionId::Search], *this)) {
    setObjectName("toolBar");
    setMovable(false);
    toggleViewAction()->setVisible(false);
    connect(&actions.workspace(), &Workspace::currentChanged, this, &ToolBar::refill);
    connect(actions[ActionId::Present], &QAction::toggled, this, &ToolBar::refill);
    hide();
}

void ToolBar::refill() {
    const DocumentTab* tab = m_actions.workspace().current();
    clear();
    setVisible(tab != nullptr);
    if (!tab)
        return;
    addSections(*this, tools(*tab));
    for (QToolButton* button : findChildren<QToolButton*>()) {
        if (button->defaultAction() && button->defaultAction()->menu())
            button->setPopupMode(QToolButton::InstantPopup);
    }
    if (!m_actions[ActionId::Present]->isChecked())
        addAction(m_searchBox);
    setStyleRole(widgetForAction(m_actions[ActionId::Run]), StyleRole::Primary);
}

std::vector<Actions::List> ToolBar::tools(const DocumentTab& tab) const {
    using enum ActionId;
    using Command = CanvasActions::Command;
    const Actions::List running = m_actions.list({Run, Step}) << m_actions.menu(MenuId::Optimise).menuAction();
    QAction* overlays = tab.overlays().menu().menuAction();
    if (m_actions[Present]->isChecked())
        return {m_actions.list({Search, Inspect}),
                running,
                {overlays, &tab.overlays().hideAction()},
                {m_actions.menu(MenuId::Algorithms).menuAction()},
                m_actions.list({DarkTheme, Present})};
    return {m_actions.list({Open, Save}),
            m_actions.list({Undo, Redo}),
            m_actions.list({AddFunction}) + m_actions.ofCanvas({Command::AddBlock, Command::Tidy}),
            running,
            {overlays},
            m_actions.list({Export, ExportPicture})};
}

} // namespace irloom
