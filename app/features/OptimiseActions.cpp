#include "app/features/Features.h"

#include <QFileDialog>

namespace irloom {

namespace {

void askForFileToCompare(DocumentTab& tab, QWidget& parent) {
    auto* dialog = new QFileDialog(parent.window(), Actions::tr("Compare with Another File"), tab.links().folder(),
                                   Actions::tr("LLVM IR, C and C++ (*.ll *.bc *.c *.cc *.cpp *.cxx);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, &tab, [&tab](const QString& path) {
        tab.passes().compareWithFile(path, tab.origin().source, tab.links().clangOptions());
    });
    dialog->open();
}

} // namespace

void addOptimiseActions(Actions& actions) {
    QAction* opener = actions.menu(MenuId::Optimise).menuAction();
    opener->setIconText(Actions::tr("Optimise ▾"));
    opener->setToolTip(Actions::tr("Watch what LLVM's passes do to the module"));
    auto* compareFile = new QAction(Actions::tr("Compare with Anot&her File…"), &actions);
    compareFile->setToolTip(
        Actions::tr("Show the functions in which another file differs from this one, side by side"));
    QObject::connect(compareFile, &QAction::triggered, &actions,
                     [&actions] { askForFileToCompare(*actions.workspace().current(), actions.workspace()); });
    actions.place(MenuId::Optimise, [compareFile](const DocumentTab* tab) {
        std::vector<Actions::List> sections = tab ? tab->passActions().sections() : std::vector<Actions::List>();
        for (Actions::List& section : sections) {
            if (section.contains(&tab->passActions().comparePipelines()))
                section << compareFile;
        }
        return sections;
    });
}

} // namespace irloom
