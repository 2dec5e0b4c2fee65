#include "app/features/Features.h"

namespace irloom {

void addOptimiseActions(Actions& actions) {
    QAction* opener = actions.menu(MenuId::Optimise).menuAction();
    opener->setIconText(Actions::tr("Optimise ▾"));
    opener->setToolTip(Actions::tr("Watch what LLVM's passes do to the module"));
    actions.place(MenuId::Optimise, [](const DocumentTab* tab) {
        return tab ? tab->passActions().sections() : std::vector<Actions::List>();
    });
}

} // namespace irloom
