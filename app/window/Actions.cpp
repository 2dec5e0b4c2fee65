#include "app/window/Actions.h"

#include "app/files/Notices.h"
#include "views/dialogs/SignatureDialog.h"
#include "views/dialogs/StringDialog.h"
#include "views/panels/PalettePanel.h"
#include "views/widgets/Labels.h"

#include <llvm/Config/llvm-config.h>

namespace irloom {

namespace {

bool isEditable(DocumentTab& tab) {
    return !tab.document().textError();
}

bool showsFunction(DocumentTab& tab) {
    return isEditable(tab) && tab.editor().selection().function();
}

} // namespace

Actions::Actions(Workspace& workspace, Opener& opener, Saver& saver, ModuleExporter& exporter, QWidget& window)
    : m_workspace(workspace), m_window(window) {
    addFileActions(opener, saver, exporter);
    addEditActions();
    addInsertActions();
    addViewActions();
    addGoActions();
    addTextActions();
    addFoldAction();
    addRunActions();
    add(ActionId::About, tr("&About irloom"), tr("Show the version"), {}, [this] {
        openMessage(&m_window, QMessageBox::NoIcon, "irloom " IRLOOM_VERSION,
                    tr("A graph editor for LLVM IR, built on LLVM %1 and Qt %2.").arg(LLVM_VERSION_STRING, qVersion()));
    });
    connect(&workspace, &Workspace::stateChanged, this, &Actions::refresh);
    refresh();
}

QAction* Actions::add(ActionId id, const QString& text, const QString& tip, const QList<QKeySequence>& keys,
                      const std::function<void()>& run) {
    auto* action = new QAction(text, this);
    action->setShortcuts(keys);
    action->setToolTip(withKeys(tip, keys.value(0)));
    connect(action, &QAction::triggered, this, run);
    return m_actions[id] = action;
}

QAction* Actions::addForTab(ActionId id, const QString& text, const QString& tip, const QList<QKeySequence>& keys,
                            const std::function<void(DocumentTab&)>& run, Condition isEnabled) {
    m_conditions[id] = std::move(isEnabled);
    return add(id, text, tip, keys, [this, run] { run(*m_workspace.current()); });
}

void Actions::addFileActions(Opener& opener, Saver& saver, ModuleExporter& exporter) {
    add(ActionId::New, tr("&New"), tr("Start an empty module"), {QKeySequence::New}, [&opener] { opener.create(); });
    add(ActionId::Open, tr("&Open…"), tr("Open a file"), {QKeySequence::Open}, [&opener] {
        opener.askAndOpen();
    })->setIconText(tr("Open"));
    addForTab(ActionId::Save, tr("&Save"), tr("Save the module with its layout"), {QKeySequence::Save},
              [&saver](DocumentTab& tab) { saver.save(tab); });
    addForTab(ActionId::SaveAs, tr("Save &As…"), tr("Save under another name"), {Qt::CTRL | Qt::SHIFT | Qt::Key_S},
              [&saver](DocumentTab& tab) { saver.saveAs(tab); });
    addForTab(ActionId::Export, tr("&Export…"), tr("Write IR, bitcode, assembly, an object file or builder C++"),
              {Qt::CTRL | Qt::Key_E},
              [&exporter](DocumentTab& tab) {
                  tab.editor().typing().whenRead([&exporter, &tab] { exporter.exportModule(tab); });
              })
        ->setIconText(tr("Export"));
    const auto hasGraph = [](DocumentTab& tab) { return static_cast<bool>(tab.editor().selection().function()); };
    addForTab(
        ActionId::ExportPicture, tr("Export &Picture…"), tr("Write the graph as SVG, PNG, PDF, DOT or JSON"),
        {Qt::CTRL | Qt::SHIFT | Qt::Key_E}, [&saver](DocumentTab& tab) { saver.exportPicture(tab); }, hasGraph)
        ->setIconText(tr("Picture"));
    addForTab(
        ActionId::CopyPicture, tr("Copy as &Image"), tr("Put a picture of the graph on the clipboard"),
        {Qt::CTRL | Qt::SHIFT | Qt::Key_C}, [&saver](DocumentTab& tab) { saver.copyPicture(tab); }, hasGraph);
    addForTab(ActionId::Close, tr("&Close"), tr("Close this document"), {Qt::CTRL | Qt::Key_W},
              [&saver](DocumentTab& tab) { saver.close(tab); });
    add(ActionId::Quit, tr("&Quit"), tr("Close the window"), {Qt::CTRL | Qt::Key_Q}, [this] { m_window.close(); });
}

void Actions::addEditActions() {
    addForTab(
        ActionId::Undo, {}, tr("Take back the last edit"), {QKeySequence::Undo},
        [](DocumentTab& tab) { tab.document().undo(); }, [](DocumentTab& tab) { return tab.document().canUndo(); })
        ->setIconText(tr("Undo"));
    addForTab(
        ActionId::Redo, {}, tr("Make the edit again"), {Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y},
        [](DocumentTab& tab) { tab.document().redo(); }, [](DocumentTab& tab) { return tab.document().canRedo(); })
        ->setIconText(tr("Redo"));
    addForTab(
        ActionId::ChangeSignature, tr("Change Si&gnature…"),
        tr("Change the name, result and parameters of the function on show"), {},
        [this](DocumentTab& tab) {
            SignatureDialog::change(tab.editor(), tab.editor().selection().function(), &m_window);
        },
        showsFunction);
}

void Actions::addInsertActions() {
    addForTab(
        ActionId::AddFunction, tr("Add &Function…"), tr("Add a function with a body"),
        {Qt::CTRL | Qt::SHIFT | Qt::Key_F},
        [this](DocumentTab& tab) { SignatureDialog::define(tab.editor(), &m_window); }, isEditable)
        ->setIconText(tr("+ Function"));
    addForTab(
        ActionId::DeclareFunction, tr("&Declare Function…"), tr("Declare a function such as printf, to call it"),
        {Qt::CTRL | Qt::SHIFT | Qt::Key_D},
        [this](DocumentTab& tab) { SignatureDialog::declare(tab.editor(), &m_window); }, isEditable);
    addForTab(
        ActionId::AddString, tr("Add &String…"), tr("Add a string constant"), {Qt::CTRL | Qt::SHIFT | Qt::Key_T},
        [this](DocumentTab& tab) { (new StringDialog(tab.editor(), &m_window))->open(); }, isEditable);
    addForTab(
        ActionId::FindInstruction, tr("Add &Instruction…"), tr("Find an instruction in the palette"),
        {Qt::CTRL | Qt::Key_I},
        [this](DocumentTab&) {
            m_workspace.showDock(Workspace::Dock::Palette);
            m_workspace.instructionPalette().focusFilter();
        },
        showsFunction);
}

void Actions::addViewActions() {
    const auto hasSeveral = [this](DocumentTab&) { return m_workspace.tabs().size() > 1; };
    addForTab(
        ActionId::NextTab, tr("&Next Document"), tr("Go to the next tab"), {Qt::CTRL | Qt::Key_PageDown},
        [this](DocumentTab&) { m_workspace.cycle(1); }, hasSeveral);
    addForTab(
        ActionId::PreviousTab, tr("&Previous Document"), tr("Go to the previous tab"), {Qt::CTRL | Qt::Key_PageUp},
        [this](DocumentTab&) { m_workspace.cycle(-1); }, hasSeveral);
    addForTab(ActionId::ResetDocks, tr("&Reset Panels"), tr("Put every panel back in its first place"), {},
              [this](DocumentTab&) { m_workspace.resetDocks(); });
    // The window follows these two.
    add(ActionId::Present, tr("Pr&esentation Mode"), tr("Show only the graph, in large type on the whole screen"),
        {Qt::CTRL | Qt::Key_F5}, [] {})
        ->setCheckable(true);
    m_actions[ActionId::Present]->setIconText(tr("End"));
    m_conditions[ActionId::Present] = {};
    add(ActionId::DarkTheme, tr("Dar&k Theme"), tr("Switch between light and dark colours"), {}, [] {
    })->setCheckable(true);
    m_actions[ActionId::DarkTheme]->setIconText(tr("Dark"));
}

void Actions::addRunActions() {
    addForTab(
        ActionId::Run, tr("&Run"), tr("Run the function chosen in the Run panel"), {Qt::CTRL | Qt::Key_R, Qt::Key_F5},
        [this](DocumentTab& tab) {
            m_workspace.showDock(Workspace::Dock::Run);
            tab.editor().typing().whenRead([&tab] { tab.runPanel().run(); });
        },
        [](DocumentTab& tab) { return tab.document().hasUnreadText() || showsFunction(tab); })
        ->setIconText(tr("▶  Run"));
    addForTab(
        ActionId::Step, tr("S&tep from the Start"), tr("Go through the run one instruction at a time"), {Qt::Key_F7},
        [this](DocumentTab& tab) {
            m_workspace.showDock(Workspace::Dock::Run);
            tab.editor().typing().whenRead([&tab] {
                if (const std::optional<RunJob> job = tab.runPanel().chosenCall())
                    tab.startStepping(*job, tab.runPanel().input(), Stepper::Start::AtBeginning);
            });
        },
        [](DocumentTab& tab) { return tab.document().hasUnreadText() || showsFunction(tab); })
        ->setIconText(tr("Step"));
    addForTab(
        ActionId::Stop, tr("&Stop"), tr("End the run"), {Qt::SHIFT | Qt::Key_F5},
        [](DocumentTab& tab) { tab.runPanel().stop(); }, [](DocumentTab& tab) { return tab.runPanel().isRunning(); });
}

void Actions::refresh() {
    DocumentTab* tab = m_workspace.current();
    for (const auto& [id, isEnabled] : m_conditions)
        m_actions[id]->setEnabled(tab && (!isEnabled || isEnabled(*tab)));
    m_actions[ActionId::Undo]->setText(tr("&Undo %1").arg(tab ? tab->document().undoLabel() : QString()).trimmed());
    m_actions[ActionId::Redo]->setText(tr("&Redo %1").arg(tab ? tab->document().redoLabel() : QString()).trimmed());
}

} // namespace irloom
