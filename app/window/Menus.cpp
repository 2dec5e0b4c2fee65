#include "app/window/Menus.h"

#include "app/files/KnownFiles.h"
#include "app/window/CommandSearch.h"
#include "app/window/LearnMenu.h"
#include "views/theme/ApplicationStyle.h"

#include <QKeyEvent>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>
#include <QWidgetAction>

namespace irloom {

namespace {

using Command = CanvasActions::Command;

/// For a menu or a tool bar.
template <class Holder>
void addSections(Holder& holder, const std::vector<QList<QAction*>>& sections) {
    for (const QList<QAction*>& section : sections) {
        if (!holder.actions().isEmpty() && !section.isEmpty())
            holder.addSeparator();
        holder.addActions(section);
    }
}

void listFiles(QMenu& menu, const std::vector<FileEntry>& files, Opener& opener) {
    menu.clear();
    for (const FileEntry& file : files)
        menu.addAction(QString(file.title).replace("&", "&&"), &opener,
                       [&opener, path = file.path] { opener.open(path); });
    menu.setEnabled(!files.empty());
}

} // namespace

Menus::Menus(QMainWindow& window, Workspace& workspace, const Actions& actions, Opener& opener,
             const QSettings& settings)
    : m_workspace(workspace), m_actions(actions), m_toolBar(window.addToolBar(tr("Tools"))),
      m_searchBox(makeSearchBox(*actions[ActionId::Search], *m_toolBar)) {
    QMenuBar& bar = *window.menuBar();
    fillFileMenu(*bar.addMenu(tr("&File")), opener, settings);
    m_edit = bar.addMenu(tr("&Edit"));
    m_insert = bar.addMenu(tr("&Insert"));
    m_view = bar.addMenu(tr("&View"));
    m_panels = new QMenu(tr("Pane&ls"), &bar);
    m_panels->addActions(workspace.dockToggles());
    addSections(*bar.addMenu(tr("&Go")),
                {ofWindow({ActionId::Search}), ofWindow({ActionId::GoToDefinition, ActionId::ShowUses}),
                 ofWindow({ActionId::Back, ActionId::Forward}),
                 ofWindow({ActionId::Find, ActionId::FindNext, ActionId::FindPrevious}),
                 ofWindow({ActionId::SwitchPane})});
    m_run = bar.addMenu(tr("&Run"));
    m_optimise = bar.addMenu(tr("&Optimise"));
    m_optimise->menuAction()->setIconText(tr("Optimise ▾"));
    m_optimise->menuAction()->setToolTip(tr("Watch what LLVM's passes do to the module"));
    bar.addMenu(new LearnMenu(workspace, opener, &bar));
    bar.addMenu(tr("&Help"))->addActions(ofWindow({ActionId::About}));
    bar.installEventFilter(this);
    for (QMenu* menu : bar.findChildren<QMenu*>())
        menu->installEventFilter(this);
    m_toolBar->setObjectName("toolBar");
    m_toolBar->setMovable(false);
    m_toolBar->toggleViewAction()->setVisible(false);
    connect(&workspace, &Workspace::currentChanged, this, &Menus::refill);
    connect(actions[ActionId::Present], &QAction::toggled, this, &Menus::refillToolBar);
    refill();
}

/// In a menu, a letter chooses an entry. Qt would give it to the canvas command that has that letter for its key.
bool Menus::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() != QEvent::ShortcutOverride || static_cast<QKeyEvent*>(event)->modifiers() != Qt::NoModifier)
        return false;
    event->accept();
    return true;
}

void Menus::fillFileMenu(QMenu& menu, Opener& opener, const QSettings& settings) {
    menu.addActions(ofWindow({ActionId::New, ActionId::Open}));
    QMenu* recent = menu.addMenu(tr("Open &Recent"));
    connect(&menu, &QMenu::aboutToShow, this,
            [recent, &opener, &settings] { listFiles(*recent, recentFiles(settings), opener); });
    listFiles(*menu.addMenu(tr("Open E&xample")), examples(), opener);
    addSections(menu, {ofWindow({ActionId::Save, ActionId::SaveAs}),
                       ofWindow({ActionId::Export, ActionId::ExportPicture, ActionId::CopyPicture}),
                       ofWindow({ActionId::Close, ActionId::Quit})});
}

void Menus::refill() {
    using enum Command;
    for (QMenu* menu : {m_edit, m_insert, m_view, m_run, m_optimise})
        menu->clear();
    const DocumentTab* tab = m_workspace.current();
    addSections(*m_edit, {ofWindow({ActionId::Undo, ActionId::Redo})});
    if (tab)
        addSections(*m_edit, tab->canvas().commands().editSections());
    addSections(*m_edit, {ofWindow({ActionId::ChangeSignature})});
    QList<QAction*> symbols = ofWindow({ActionId::AddFunction, ActionId::DeclareFunction, ActionId::AddString});
    if (tab)
        symbols << tab->moduleList().moduleCommands();
    addSections(*m_insert, {symbols, ofCanvas({AddBlock}) + ofWindow({ActionId::FindInstruction})});
    addSections(*m_view,
                {ofCanvas({ZoomIn, ZoomOut, ActualSize, Fit, Tidy}), ofCanvas({Collapse, CollapseAll, ExpandAll}),
                 ofWindow({ActionId::SwitchGraph, ActionId::Fold}) + overlayMenu(),
                 ofWindow({ActionId::NextTab, ActionId::PreviousTab}),
                 ofWindow({ActionId::ResetDocks}) << m_panels->menuAction(),
                 ofWindow({ActionId::Present, ActionId::DarkTheme})});
    if (tab) {
        tab->moduleList().setInsertActions(symbols);
        tab->textPane().addActions(ofWindow({ActionId::GoToDefinition, ActionId::ShowUses, ActionId::Find}));
    }
    addSections(*m_run, {ofWindow({ActionId::Run, ActionId::Stop}), ofWindow({ActionId::Step})});
    if (tab)
        addSections(*m_run, {tab->stepActions().moves(), tab->stepActions().others()});
    if (tab)
        addSections(*m_optimise, tab->passActions().sections());
    for (QMenu* menu : {m_optimise, m_panels})
        menu->setEnabled(tab != nullptr);
    refillToolBar();
}

void Menus::refillToolBar() {
    m_toolBar->clear();
    m_toolBar->setVisible(m_workspace.current() != nullptr);
    addSections(*m_toolBar, tools());
    for (QToolButton* button : m_toolBar->findChildren<QToolButton*>()) {
        if (button->defaultAction() && button->defaultAction()->menu())
            button->setPopupMode(QToolButton::InstantPopup);
    }
    if (!m_actions[ActionId::Present]->isChecked())
        m_toolBar->addAction(m_searchBox);
    setStyleRole(m_toolBar->widgetForAction(m_actions[ActionId::Run]), StyleRole::Primary);
}

std::vector<QList<QAction*>> Menus::tools() const {
    using enum ActionId;
    const QList<QAction*> running = ofWindow({Run, Step}) << m_optimise->menuAction();
    if (const DocumentTab* tab = m_workspace.current(); tab && m_actions[Present]->isChecked())
        return {ofWindow({Search}), running, overlayMenu() << &tab->overlays().hideAction(),
                ofWindow({DarkTheme, Present})};
    return {ofWindow({Open, Save}),
            ofWindow({Undo, Redo}),
            ofWindow({AddFunction}) + ofCanvas({Command::AddBlock, Command::Tidy}),
            running,
            overlayMenu(),
            ofWindow({Export, ExportPicture})};
}

QList<QAction*> Menus::ofCanvas(std::initializer_list<Command> commands) const {
    QList<QAction*> actions;
    if (const DocumentTab* tab = m_workspace.current()) {
        for (const Command command : commands)
            actions << tab->canvas().commands()[command];
    }
    return actions;
}

QList<QAction*> Menus::overlayMenu() const {
    const DocumentTab* tab = m_workspace.current();
    return tab ? QList{tab->overlays().menu().menuAction()} : QList<QAction*>();
}

QList<QAction*> Menus::ofWindow(std::initializer_list<ActionId> ids) const {
    QList<QAction*> actions;
    for (const ActionId id : ids)
        actions << m_actions[id];
    return actions;
}

} // namespace irloom
