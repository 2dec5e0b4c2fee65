#include "app/window/Actions.h"
#include "app/window/CommandSearch.h"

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

void search(DocumentTab& tab, QWidget& window) {
    std::vector<Finder::Entry> entries = commandsOf(window);
    llvm::append_range(entries, tab.navigator().symbols());
    new Finder(Actions::tr("Find a command or symbol"), std::move(entries), tab.editor().theme(), tab.centre());
}

} // namespace

void Actions::addGoActions() {
    addForTab(ActionId::Search, tr("&Command or Symbol…"), tr("Find any command, function, global or block"),
              {Qt::CTRL | Qt::Key_K}, [this](DocumentTab& tab) { search(tab, m_window); })
        ->setIconText(tr("Go to…"));
    addForTab(ActionId::GoToDefinition, tr("Go to &Definition"), tr("Go to what the selection calls or uses"),
              {Qt::Key_F12}, goToDefinition);
    addForTab(ActionId::ShowUses, tr("Find &Uses…"), tr("List what uses the selection"), {Qt::SHIFT | Qt::Key_F12},
              showUses);
    addForTab(
        ActionId::Back, tr("&Back"), tr("Return to where you were"), {Qt::CTRL | Qt::Key_BracketLeft, Qt::Key_Back},
        [](DocumentTab& tab) { tab.navigator().goBack(); },
        [](DocumentTab& tab) { return tab.navigator().canGoBack(); });
    addForTab(
        ActionId::Forward, tr("&Forward"), tr("Go forward again"), {Qt::CTRL | Qt::Key_BracketRight, Qt::Key_Forward},
        [](DocumentTab& tab) { tab.navigator().goForward(); },
        [](DocumentTab& tab) { return tab.navigator().canGoForward(); });
    addForTab(ActionId::SwitchGraph, tr("Call &Graph or Control Flow"), tr("Switch between the two graphs"),
              {Qt::CTRL | Qt::Key_G}, [](DocumentTab& tab) {
                  const bool showsCalls = tab.canvas().graphKind() == GraphKind::Calls;
                  tab.canvas().showGraph(showsCalls ? GraphKind::ControlFlow : GraphKind::Calls);
                  tab.canvas().setFocus();
              });
}

void Actions::addTextActions() {
    const auto addFind = [this](ActionId id, const QString& text, QKeyCombination key, void (FindBar::*find)()) {
        addForTab(id, text, tr("Search the text"), {key}, [this, find](DocumentTab& tab) {
            m_workspace.showDock(Workspace::Dock::Text);
            (tab.textPanel().findBar().*find)();
        });
    };
    addFind(ActionId::Find, tr("Find in &Text…"), Qt::CTRL | Qt::Key_F, &FindBar::open);
    addFind(ActionId::FindNext, tr("Find &Next"), Qt::Key_F3, &FindBar::findNext);
    addFind(ActionId::FindPrevious, tr("Find &Previous"), Qt::SHIFT | Qt::Key_F3, &FindBar::findPrevious);
    addForTab(ActionId::SwitchPane, tr("Text or C&anvas"), tr("Move the keyboard between the text and the canvas"),
              {Qt::Key_F6}, [this](DocumentTab& tab) {
                  if (tab.textPane().hasFocus())
                      return tab.canvas().setFocus();
                  m_workspace.showDock(Workspace::Dock::Text);
                  tab.textPane().setFocus();
                  tab.textPane().goToError();
              });
}

void Actions::addFoldAction() {
    const auto apply = [this] {
        if (const DocumentTab* tab = m_workspace.current())
            tab->canvas().setDetail(m_actions[ActionId::Fold]->isChecked() ? Detail::Folded : Detail::Full);
    };
    add(ActionId::Fold, tr("Fold &Attributes and Debug Info"),
        tr("Hide attributes, metadata attachments and debug records on the canvas"), {Qt::CTRL | Qt::SHIFT | Qt::Key_H},
        apply)
        ->setCheckable(true);
    connect(&m_workspace, &Workspace::currentChanged, this, apply);
}

} // namespace irloom
