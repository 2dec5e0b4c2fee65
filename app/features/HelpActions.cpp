#include "app/features/Features.h"
#include "app/files/Notices.h"

#include <llvm/Config/llvm-config.h>

namespace irloom {

void addHelpActions(Actions& actions) {
    actions.add(ActionId::About, Actions::tr("&About irloom"), Actions::tr("Show the version"), {}, [&actions] {
        openMessage(actions.workspace().window(), QMessageBox::NoIcon, "irloom " IRLOOM_VERSION,
                    Actions::tr("A graph editor for LLVM IR, built on LLVM %1 and Qt %2.")
                        .arg(LLVM_VERSION_STRING, qVersion()));
    });
    actions.place(MenuId::Help, actions.list({ActionId::About}));
}

} // namespace irloom
