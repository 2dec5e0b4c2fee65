#include "app/features/Features.h"
#include "views/program/LinkList.h"

namespace irloom {

void addRunActions(Actions& actions) {
    actions
        .addForTab(
            ActionId::Run, Actions::tr("&Run"), Actions::tr("Run the function chosen in the Run panel"),
            {Qt::CTRL | Qt::Key_R, Qt::Key_F5},
            [&actions](DocumentTab& tab) {
                actions.workspace().docks().show(Dock::Run);
                tab.runPanel().run();
            },
            [](DocumentTab& tab) { return tab.document().hasUnreadText() || showsFunction(tab); })
        ->setIconText(Actions::tr("▶  Run"));
    actions
        .addForTab(
            ActionId::Step, Actions::tr("S&tep from the Start"),
            Actions::tr("Go through the run one instruction at a time"), {Qt::Key_F7},
            [](DocumentTab& tab) {
                tab.links().whenReady([&tab] {
                    // The panel says what the call lacks.
                    if (!tab.runPanel().chosenCall())
                        Q_EMIT tab.dockWanted(Dock::Run);
                    if (const std::optional<RunJob> job = tab.runPanel().chosenCall())
                        tab.startStepping(*job, tab.runPanel().input(), Stepper::Start::AtBeginning);
                });
            },
            [](DocumentTab& tab) { return tab.document().hasUnreadText() || showsFunction(tab); })
        ->setIconText(Actions::tr("Step"));
    actions.addForTab(
        ActionId::Stop, Actions::tr("&Stop"), Actions::tr("End the run"), {Qt::SHIFT | Qt::Key_F5},
        [](DocumentTab& tab) { tab.runPanel().stop(); }, [](DocumentTab& tab) { return tab.runPanel().isRunning(); });
    actions.addForTab(
        ActionId::LinkFile, Actions::tr("&Link a File…"),
        Actions::tr("Run this module together with another file of IR, C or C++"), {},
        [&actions](DocumentTab& tab) {
            actions.workspace().docks().show(Dock::Run);
            askToLink(tab.links(), actions.workspace());
        },
        isEditable);
    actions.place(MenuId::Run, actions.list({ActionId::Run, ActionId::Stop, ActionId::LinkFile}));
    actions.place(MenuId::Run, actions.list({ActionId::Step}));
    actions.place(MenuId::Run, [](const DocumentTab* tab) {
        return tab ? std::vector{tab->stepActions().moves(), tab->stepActions().others(), tab->stepActions().options()}
                   : std::vector<Actions::List>();
    });
}

} // namespace irloom
