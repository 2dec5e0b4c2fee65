#include "app/features/Features.h"

namespace irloom {

void addRunActions(Actions& actions) {
    actions
        .addForTab(
            ActionId::Run, Actions::tr("&Run"), Actions::tr("Run the function chosen in the Run panel"),
            {Qt::CTRL | Qt::Key_R, Qt::Key_F5},
            [&actions](DocumentTab& tab) {
                actions.workspace().showDock(Workspace::Dock::Run);
                tab.editor().typing().whenRead([&tab] { tab.runPanel().run(); });
            },
            [](DocumentTab& tab) { return tab.document().hasUnreadText() || showsFunction(tab); })
        ->setIconText(Actions::tr("▶  Run"));
    actions
        .addForTab(
            ActionId::Step, Actions::tr("S&tep from the Start"),
            Actions::tr("Go through the run one instruction at a time"), {Qt::Key_F7},
            [&actions](DocumentTab& tab) {
                actions.workspace().showDock(Workspace::Dock::Run);
                tab.editor().typing().whenRead([&tab] {
                    if (const std::optional<RunJob> job = tab.runPanel().chosenCall())
                        tab.startStepping(*job, tab.runPanel().input(), Stepper::Start::AtBeginning);
                });
            },
            [](DocumentTab& tab) { return tab.document().hasUnreadText() || showsFunction(tab); })
        ->setIconText(Actions::tr("Step"));
    actions.addForTab(
        ActionId::Stop, Actions::tr("&Stop"), Actions::tr("End the run"), {Qt::SHIFT | Qt::Key_F5},
        [](DocumentTab& tab) { tab.runPanel().stop(); }, [](DocumentTab& tab) { return tab.runPanel().isRunning(); });
    actions.place(MenuId::Run, actions.list({ActionId::Run, ActionId::Stop}));
    actions.place(MenuId::Run, actions.list({ActionId::Step}));
    actions.place(MenuId::Run, [](const DocumentTab* tab) {
        return tab ? std::vector{tab->stepActions().moves(), tab->stepActions().others()}
                   : std::vector<Actions::List>();
    });
}

void addOptimiseActions(Actions& actions) {
    QAction* opener = actions.menu(MenuId::Optimise).menuAction();
    opener->setIconText(Actions::tr("Optimise ▾"));
    opener->setToolTip(Actions::tr("Watch what LLVM's passes do to the module"));
    actions.place(MenuId::Optimise, [](const DocumentTab* tab) {
        return tab ? tab->passActions().sections() : std::vector<Actions::List>();
    });
}

} // namespace irloom
