#include "app/features/Features.h"
#include "app/files/Notices.h"
#include "views/help/KeyList.h"
#include "views/help/Manual.h"

#include <llvm/Config/llvm-config.h>

#include <QMenuBar>

namespace irloom {

void addHelpActions(Actions& actions) {
    actions.add(ActionId::Manual, Actions::tr("&Manual"), Actions::tr("Read the manual"), {Qt::Key_F1},
                [&actions] { (new Manual(actions.workspace().window()))->show(); });
    actions.add(ActionId::Keys, Actions::tr("&Keys"), Actions::tr("List the keys of all commands"),
                {Qt::SHIFT | Qt::Key_F1}, [&actions] {
                    QWidget* window = actions.workspace().window();
                    (new KeyList(*window->findChild<QMenuBar*>(), window))->show();
                });
    actions.add(ActionId::About, Actions::tr("&About irloom"), Actions::tr("Show the version"), {}, [&actions] {
        openMessage(actions.workspace().window(), QMessageBox::NoIcon, "irloom " IRLOOM_VERSION,
                    Actions::tr("A graph editor for LLVM IR, built on LLVM %1 and Qt %2.")
                        .arg(LLVM_VERSION_STRING, qVersion()));
    });
    actions.place(MenuId::Help, actions.list({ActionId::Manual, ActionId::Keys}));
    actions.place(MenuId::Help, actions.list({ActionId::About}));
}

} // namespace irloom
