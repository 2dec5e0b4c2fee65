#include "app/features/Features.h"
#include "views/prove/BaselineDialog.h"
#include "views/prove/ProofSession.h"
#include "views/prove/ProofStrip.h"

#include <QFileDialog>

namespace irloom {

namespace {

void askForBaselineFile(DocumentTab& tab, QWidget& parent) {
    auto* dialog = new QFileDialog(parent.window(), Actions::tr("Prove against Another File"), tab.links().folder(),
                                   Actions::tr("LLVM IR (*.ll *.bc);;All files (*)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setFileMode(QFileDialog::ExistingFile);
    QObject::connect(dialog, &QFileDialog::fileSelected, &tab,
                     [&tab](const QString& path) { tab.proofs().proveAgainst(ProofSession::OtherFile{path}); });
    dialog->open();
}

void addBaselineActions(Actions& actions) {
    actions.addForTab(
        ActionId::ProveAgainstSaved, Actions::tr("Prove against the &Saved File"),
        Actions::tr("After every edit, decide whether the function on show still does what it does in the saved file"),
        {}, [](DocumentTab& tab) { tab.proofs().proveAgainst(ProofSession::OtherFile{tab.origin().path}); },
        [](DocumentTab& tab) { return showsFunction(tab) && !tab.origin().path.isEmpty(); });
    actions.addForTab(
        ActionId::ProveAgainstMark, Actions::tr("Prove against &This Point"),
        Actions::tr("Mark the module as it is now, and decide after every edit whether the function on show still does "
                    "the same"),
        {}, [](DocumentTab& tab) { tab.proofs().markPoint(); }, showsFunction);
    actions.addForTab(
        ActionId::ProveAgainstFunction, Actions::tr("Prove against Another F&unction…"),
        Actions::tr("Decide whether the function on show can stand in for another"), {},
        [&actions](DocumentTab& tab) {
            (new BaselineDialog(tab.editor(), tab.proofs(), actions.workspace().window()))->open();
        },
        showsFunction);
    actions.addForTab(
        ActionId::ProveAgainstFile, Actions::tr("Prove against Another &File…"),
        Actions::tr("Decide whether the function on show can stand in for its namesake in another file"), {},
        [&actions](DocumentTab& tab) { askForBaselineFile(tab, actions.workspace()); }, showsFunction);
    actions.place(MenuId::Prove, actions.list({ActionId::ProveAgainstSaved, ActionId::ProveAgainstMark,
                                               ActionId::ProveAgainstFunction, ActionId::ProveAgainstFile}));
}

} // namespace

void addProveActions(Actions& actions) {
    addBaselineActions(actions);
    const auto hasCounterexample = [](DocumentTab& tab) { return tab.proofs().hasRunnableCounterexample(); };
    actions.addForTab(
        ActionId::StepCounterexample, Actions::tr("Step the &Counterexample"),
        Actions::tr("Step both functions on the input that tells them apart, side by side"), {},
        [](DocumentTab& tab) { Q_EMIT tab.proofStrip().stepRequested(); }, hasCounterexample);
    actions.addForTab(
        ActionId::PinCounterexample, Actions::tr("&Pin the Counterexample"),
        Actions::tr("Pin that call, and expect the original's result of it"), {},
        [](DocumentTab& tab) { Q_EMIT tab.proofStrip().pinRequested(); }, hasCounterexample);
    actions.addForTab(
        ActionId::StopProving, Actions::tr("St&op Proving"), Actions::tr("Put the verdict away"), {},
        [](DocumentTab& tab) { tab.proofs().proveAgainst(ProofSession::Off()); },
        [](DocumentTab& tab) { return tab.proofs().isActive(); });
    actions.place(MenuId::Prove, actions.list({ActionId::StepCounterexample, ActionId::PinCounterexample}));
    actions.place(MenuId::Prove, actions.list({ActionId::StopProving}));
}

} // namespace irloom
