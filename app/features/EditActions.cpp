#include "app/features/Features.h"
#include "views/dialogs/SignatureDialog.h"
#include "views/dialogs/StringDialog.h"
#include "views/panels/PalettePanel.h"

namespace irloom {

void addEditActions(Actions& actions) {
    actions
        .addForTab(
            ActionId::Undo, {}, Actions::tr("Take back the last edit"), {QKeySequence::Undo},
            [](DocumentTab& tab) { tab.history().undo(); }, [](DocumentTab& tab) { return tab.history().canUndo(); })
        ->setIconText(Actions::tr("Undo"));
    actions
        .addForTab(
            ActionId::Redo, {}, Actions::tr("Make the edit again"),
            {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y}, [](DocumentTab& tab) { tab.history().redo(); },
            [](DocumentTab& tab) { return tab.history().canRedo(); })
        ->setIconText(Actions::tr("Redo"));
    actions.addForTab(
        ActionId::ChangeSignature, Actions::tr("Change Si&gnature…"),
        Actions::tr("Change the name, result and parameters of the function on show"), {},
        [&actions](DocumentTab& tab) {
            SignatureDialog::change(tab.editor(), tab.editor().selection().function(), actions.workspace().window());
        },
        showsFunction);
    const auto nameSteps = [&actions] {
        DocumentTab* tab = actions.workspace().current();
        actions[ActionId::Undo]->setText(
            Actions::tr("&Undo %1").arg(tab ? tab->history().undoLabel() : QString()).trimmed());
        actions[ActionId::Redo]->setText(
            Actions::tr("&Redo %1").arg(tab ? tab->history().redoLabel() : QString()).trimmed());
    };
    QObject::connect(&actions.workspace(), &Workspace::stateChanged, &actions, nameSteps);
    nameSteps();
    actions.place(MenuId::Edit, actions.list({ActionId::Undo, ActionId::Redo}));
    actions.place(MenuId::Edit, [](const DocumentTab* tab) {
        return tab ? tab->canvas().commands().editSections() : std::vector<Actions::List>();
    });
    actions.place(MenuId::Edit, actions.list({ActionId::ChangeSignature}));
}

void addInsertActions(Actions& actions) {
    actions
        .addForTab(
            ActionId::AddFunction, Actions::tr("Add &Function…"), Actions::tr("Add a function with a body"),
            {Qt::CTRL | Qt::SHIFT | Qt::Key_F},
            [&actions](DocumentTab& tab) { SignatureDialog::define(tab.editor(), actions.workspace().window()); },
            isEditable)
        ->setIconText(Actions::tr("+ Function"));
    actions.addForTab(
        ActionId::DeclareFunction, Actions::tr("&Declare Function…"),
        Actions::tr("Declare a function such as printf, to call it"), {Qt::CTRL | Qt::SHIFT | Qt::Key_D},
        [&actions](DocumentTab& tab) { SignatureDialog::declare(tab.editor(), actions.workspace().window()); },
        isEditable);
    actions.addForTab(
        ActionId::AddString, Actions::tr("Add &String…"), Actions::tr("Add a string constant"),
        {Qt::CTRL | Qt::SHIFT | Qt::Key_T},
        [&actions](DocumentTab& tab) { (new StringDialog(tab.editor(), actions.workspace().window()))->open(); },
        isEditable);
    actions.addForTab(
        ActionId::FindInstruction, Actions::tr("Add &Instruction…"), Actions::tr("Find an instruction in the palette"),
        {Qt::CTRL | Qt::Key_I},
        [&actions](DocumentTab&) {
            actions.workspace().docks().show(Dock::Palette);
            actions.workspace().instructionPalette().focusFilter();
        },
        showsFunction);
    actions.place(MenuId::Insert, [&actions](const DocumentTab* tab) -> std::vector<Actions::List> {
        Actions::List symbols = actions.list({ActionId::AddFunction, ActionId::DeclareFunction, ActionId::AddString});
        if (tab)
            tab->moduleList().setInsertActions(symbols << tab->moduleList().moduleCommands());
        return {symbols, actions.ofCanvas({CanvasActions::Command::AddBlock}) << actions[ActionId::FindInstruction]};
    });
}

} // namespace irloom
