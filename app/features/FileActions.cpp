#include "app/features/Features.h"
#include "app/features/ModuleExporter.h"
#include "app/features/Opener.h"
#include "app/features/Saver.h"
#include "app/files/KnownFiles.h"

namespace irloom {

namespace {

void listFiles(QMenu& menu, const std::vector<FileEntry>& files, Opener& opener) {
    menu.clear();
    for (const FileEntry& file : files)
        menu.addAction(QString(file.title).replace("&", "&&"), &opener,
                       [&opener, path = file.path] { opener.open(path); });
    menu.setEnabled(!files.empty());
}

void placeFileActions(Actions& actions, Opener& opener, const QSettings& settings) {
    QMenu& menu = actions.menu(MenuId::File);
    auto* recent = new QMenu(Actions::tr("Open &Recent"), &menu);
    QObject::connect(&menu, &QMenu::aboutToShow, &actions,
                     [recent, &opener, &settings] { listFiles(*recent, recentFiles(settings), opener); });
    auto* builtIn = new QMenu(Actions::tr("Open E&xample"), &menu);
    listFiles(*builtIn, examples(), opener);
    actions.place(MenuId::File, actions.list({ActionId::New, ActionId::Open})
                                    << recent->menuAction() << builtIn->menuAction());
    actions.place(MenuId::File, actions.list({ActionId::Save, ActionId::SaveAs}));
    actions.place(MenuId::File, actions.list({ActionId::Export, ActionId::ExportPicture, ActionId::CopyPicture}));
    actions.place(MenuId::File, actions.list({ActionId::Close, ActionId::Quit}));
}

} // namespace

void addFileActions(Actions& actions, Opener& opener, Saver& saver, ModuleExporter& exporter,
                    const QSettings& settings) {
    actions.add(ActionId::New, Actions::tr("&New"), Actions::tr("Start an empty module"), {QKeySequence::New},
                [&opener] { opener.create(); });
    actions
        .add(ActionId::Open, Actions::tr("&Open…"), Actions::tr("Open a file"), {QKeySequence::Open},
             [&opener] { opener.askAndOpen(); })
        ->setIconText(Actions::tr("Open"));
    actions.addForTab(ActionId::Save, Actions::tr("&Save"), Actions::tr("Save the module with its layout"),
                      {QKeySequence::Save}, [&saver](DocumentTab& tab) { saver.save(tab); });
    actions.addForTab(ActionId::SaveAs, Actions::tr("Save &As…"), Actions::tr("Save under another name"),
                      {Qt::CTRL | Qt::SHIFT | Qt::Key_S}, [&saver](DocumentTab& tab) { saver.saveAs(tab); });
    actions
        .addForTab(ActionId::Export, Actions::tr("&Export…"),
                   Actions::tr("Write IR, bitcode, assembly, an object file or builder C++"), {Qt::CTRL | Qt::Key_E},
                   [&exporter](DocumentTab& tab) {
                       tab.editor().typing().whenRead([&exporter, &tab] { exporter.exportModule(tab); });
                   })
        ->setIconText(Actions::tr("Export"));
    const auto hasGraph = [](DocumentTab& tab) { return static_cast<bool>(tab.editor().selection().function()); };
    actions
        .addForTab(
            ActionId::ExportPicture, Actions::tr("Export &Picture…"),
            Actions::tr("Write the graph as SVG, PNG, PDF, DOT or JSON"), {Qt::CTRL | Qt::SHIFT | Qt::Key_E},
            [&saver](DocumentTab& tab) { saver.exportPicture(tab); }, hasGraph)
        ->setIconText(Actions::tr("Picture"));
    actions.addForTab(
        ActionId::CopyPicture, Actions::tr("Copy as &Image"),
        Actions::tr("Put a picture of the graph on the clipboard"), {Qt::CTRL | Qt::SHIFT | Qt::Key_C},
        [&saver](DocumentTab& tab) { saver.copyPicture(tab); }, hasGraph);
    actions.addForTab(ActionId::Close, Actions::tr("&Close"), Actions::tr("Close this document"),
                      {Qt::CTRL | Qt::Key_W}, [&saver](DocumentTab& tab) { saver.close(tab); });
    actions.add(ActionId::Quit, Actions::tr("&Quit"), Actions::tr("Close the window"), {Qt::CTRL | Qt::Key_Q},
                [&actions] { actions.workspace().window()->close(); });
    placeFileActions(actions, opener, settings);
}

} // namespace irloom
