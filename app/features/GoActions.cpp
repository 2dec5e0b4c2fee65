#include "app/features/CommandSearch.h"
#include "app/features/Features.h"

namespace irloom {

namespace {

/// The name at the cursor while the text pane has the keyboard.
std::string nameInText(const DocumentTab& tab) {
    return tab.textPane().hasFocus() ? tab.textPane().nameAtCursor() : std::string();
}

void goToDefinition(DocumentTab& tab) {
    const std::string name = nameInText(tab);
    if (name.empty())
        tab.navigator().goToDefinition();
    else if (const ValueId value = tab.textPane().valueAtCursor())
        tab.navigator().jumpTo(value);
    else
        tab.textPane().goToDefinitionOf(name);
}

void showUses(DocumentTab& tab) {
    const std::string name = nameInText(tab);
    if (name.empty())
        tab.navigator().showUses({});
    else if (const ValueId value = tab.textPane().valueAtCursor())
        tab.navigator().showUses(value);
    else
        tab.textPane().showUsesOf(name);
}

void search(Workspace& workspace, const Theme& theme) {
    DocumentTab* tab = workspace.current();
    std::vector<Finder::Entry> entries = commandsOf(*workspace.window());
    if (tab)
        llvm::append_range(entries, tab->navigator().symbols());
    // The start page stands in the place of the workspace.
    new Finder(Actions::tr("Find a command or symbol"), std::move(entries), theme,
               tab ? tab->centre() : *workspace.parentWidget());
}

void addTextActions(Actions& actions) {
    const auto addFind = [&actions](ActionId id, const QString& text, QKeyCombination key, void (FindBar::*find)()) {
        actions.addForTab(id, text, Actions::tr("Search the text"), {key}, [&actions, find](DocumentTab& tab) {
            actions.workspace().docks().show(Dock::Text);
            (tab.textPanel().findBar().*find)();
        });
    };
    addFind(ActionId::Find, Actions::tr("Find in &Text…"), Qt::CTRL | Qt::Key_F, &FindBar::open);
    addFind(ActionId::FindNext, Actions::tr("Find &Next"), Qt::Key_F3, &FindBar::findNext);
    addFind(ActionId::FindPrevious, Actions::tr("Find &Previous"), Qt::SHIFT | Qt::Key_F3, &FindBar::findPrevious);
    actions.addForTab(ActionId::SwitchPane, Actions::tr("Text or C&anvas"),
                      Actions::tr("Move the keyboard between the text and the canvas"), {Qt::Key_F6},
                      [&actions](DocumentTab& tab) {
                          if (tab.textPane().hasFocus())
                              return tab.canvas().setFocus();
                          actions.workspace().docks().show(Dock::Text);
                          tab.textPane().setFocus();
                          tab.textPane().goToError();
                      });
}

} // namespace

void addGoActions(Actions& actions, const Theme& theme) {
    actions
        .add(ActionId::Search, Actions::tr("&Command or Symbol…"),
             Actions::tr("Find any command, function, global or block"), {Qt::CTRL | Qt::Key_K},
             [&actions, &theme] { search(actions.workspace(), theme); })
        ->setIconText(Actions::tr("Go to…"));
    actions.addForTab(ActionId::GoToDefinition, Actions::tr("Go to &Definition"),
                      Actions::tr("Go to what the selection calls or uses"), {Qt::Key_F12}, goToDefinition);
    actions.addForTab(ActionId::ShowUses, Actions::tr("Find &Uses…"), Actions::tr("List what uses the selection"),
                      {Qt::SHIFT | Qt::Key_F12}, showUses);
    actions.addForTab(
        ActionId::Back, Actions::tr("&Back"), Actions::tr("Return to where you were"),
        {Qt::CTRL | Qt::Key_BracketLeft, Qt::Key_Back}, [](DocumentTab& tab) { tab.navigator().goBack(); },
        [](DocumentTab& tab) { return tab.navigator().canGoBack(); });
    actions.addForTab(
        ActionId::Forward, Actions::tr("&Forward"), Actions::tr("Go forward again"),
        {Qt::CTRL | Qt::Key_BracketRight, Qt::Key_Forward}, [](DocumentTab& tab) { tab.navigator().goForward(); },
        [](DocumentTab& tab) { return tab.navigator().canGoForward(); });
    addTextActions(actions);
    QObject::connect(&actions.workspace(), &Workspace::added, &actions, [&actions](const DocumentTab& tab) {
        tab.textPane().addActions(actions.list({ActionId::GoToDefinition, ActionId::ShowUses, ActionId::Find}));
    });
    actions.place(MenuId::Go, actions.list({ActionId::Search}));
    actions.place(MenuId::Go, actions.list({ActionId::GoToDefinition, ActionId::ShowUses}));
    actions.place(MenuId::Go, actions.list({ActionId::Back, ActionId::Forward}));
    actions.place(MenuId::Go, actions.list({ActionId::Find, ActionId::FindNext, ActionId::FindPrevious}));
    actions.place(MenuId::Go, actions.list({ActionId::SwitchPane}));
}

} // namespace irloom
