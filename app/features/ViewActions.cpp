#include "app/features/Features.h"

namespace irloom {

namespace {

void addGraphActions(Actions& actions) {
    actions.addForTab(ActionId::SwitchGraph, Actions::tr("Call &Graph or Control Flow"),
                      Actions::tr("Switch between the two graphs"), {Qt::CTRL | Qt::Key_G}, [](DocumentTab& tab) {
                          const bool showsCalls = tab.canvas().graphKind() == GraphKind::Calls;
                          tab.canvas().showGraph(showsCalls ? GraphKind::ControlFlow : GraphKind::Calls);
                          tab.canvas().setFocus();
                      });
    const auto apply = [&actions] {
        const Detail detail = actions[ActionId::Fold]->isChecked() ? Detail::Folded : Detail::Full;
        if (DocumentTab* tab = actions.workspace().current()) {
            tab->canvas().setDetail(detail);
            tab->passes().setDetail(detail);
        }
    };
    actions
        .add(ActionId::Fold, Actions::tr("Fold &Attributes and Debug Info"),
             Actions::tr(
                 "Hide attributes, metadata attachments and debug records on the canvas, and demangle its names"),
             {Qt::CTRL | Qt::SHIFT | Qt::Key_H}, apply)
        ->setCheckable(true);
    QObject::connect(&actions.workspace(), &Workspace::currentChanged, &actions, apply);
    actions.place(MenuId::View, [&actions](const DocumentTab* tab) -> std::vector<Actions::List> {
        using enum CanvasActions::Command;
        Actions::List graphs = actions.list({ActionId::SwitchGraph, ActionId::Fold});
        if (tab)
            graphs << tab->overlays().menu().menuAction();
        return {actions.ofCanvas({ZoomIn, ZoomOut, ActualSize, Fit, Tidy}),
                actions.ofCanvas({Collapse, CollapseAll, ExpandAll}), graphs};
    });
}

} // namespace

void addViewActions(Actions& actions) {
    addGraphActions(actions);
    const auto hasSeveral = [&actions](DocumentTab&) { return actions.workspace().tabs().size() > 1; };
    actions.addForTab(
        ActionId::NextTab, Actions::tr("&Next Document"), Actions::tr("Go to the next tab"),
        {Qt::CTRL | Qt::Key_PageDown}, [&actions](DocumentTab&) { actions.workspace().cycle(1); }, hasSeveral);
    actions.addForTab(
        ActionId::PreviousTab, Actions::tr("&Previous Document"), Actions::tr("Go to the previous tab"),
        {Qt::CTRL | Qt::Key_PageUp}, [&actions](DocumentTab&) { actions.workspace().cycle(-1); }, hasSeveral);
    actions.addForTab(ActionId::ResetDocks, Actions::tr("&Reset Panels"),
                      Actions::tr("Put the panels for what you are doing now back in their first places"), {},
                      [&actions](DocumentTab&) { actions.workspace().docks().reset(); });
    actions
        .addForTab(ActionId::Inspect, Actions::tr("Show or Hide the Inspector"),
                   Actions::tr("Show or hide the details of the selection, such as how an address is worked out"),
                   {Qt::CTRL | Qt::SHIFT | Qt::Key_I},
                   [&docks = actions.workspace().docks()](DocumentTab&) {
                       docks.isInSight(Dock::Inspector) ? docks[Dock::Inspector].hide() : docks.show(Dock::Inspector);
                   })
        ->setIconText(Actions::tr("Inspect"));
    // The window follows these two.
    actions
        .add(ActionId::Present, Actions::tr("Pr&esentation Mode"),
             Actions::tr("Show only the graph, in large type on the whole screen"), {Qt::CTRL | Qt::Key_F5}, [] {})
        ->setCheckable(true);
    actions[ActionId::Present]->setIconText(Actions::tr("End"));
    actions.enableFor(ActionId::Present, {});
    actions
        .add(ActionId::DarkTheme, Actions::tr("Dar&k Theme"), Actions::tr("Switch between light and dark colours"), {},
             [] {})
        ->setCheckable(true);
    actions[ActionId::DarkTheme]->setIconText(Actions::tr("Dark"));
    auto* panels = new QMenu(Actions::tr("Pane&ls"), &actions.menu(MenuId::View));
    panels->addActions(actions.workspace().docks().toggles());
    actions.place(MenuId::View, actions.list({ActionId::NextTab, ActionId::PreviousTab}));
    actions.place(MenuId::View, [&actions, panels](const DocumentTab* tab) -> std::vector<Actions::List> {
        panels->setEnabled(tab != nullptr);
        return {{actions[ActionId::Inspect], actions[ActionId::ResetDocks], panels->menuAction()}};
    });
    actions.place(MenuId::View, actions.list({ActionId::Present, ActionId::DarkTheme}));
}

} // namespace irloom
