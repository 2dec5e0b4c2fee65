#include "app/features/Features.h"
#include "app/files/Writing.h"
#include "app/workspace/Actions.h"
#include "model/listing/Lister.h"
#include "views/algorithms/Player.h"
#include "views/algorithms/Slides.h"
#include "views/widgets/CommandNotes.h"

#include <QElapsedTimer>
#include <QFileDialog>
#include <QMenu>
#include <QProgressDialog>
#include <QTimer>

namespace irloom {

namespace {

/// Between pages the window goes on. The slides have their own copy of all that they show.
void writeSlides(const std::shared_ptr<Slides>& slides, int pages, const QString& path, QWidget* window) {
    constexpr int sliceMilliseconds = 30;
    auto* progress = new QProgressDialog(Actions::tr("Writing the slides…"), Actions::tr("Cancel"), 0, pages, window);
    progress->setMinimumDuration(400);
    auto* timer = new QTimer(progress);
    QObject::connect(progress, &QProgressDialog::canceled, timer, &QTimer::stop);
    QObject::connect(progress, &QProgressDialog::canceled, progress, &QObject::deleteLater);
    QObject::connect(timer, &QTimer::timeout, progress, [=, done = 0]() mutable {
        QElapsedTimer clock;
        clock.start();
        while (slides->addPage()) {
            ++done;
            if (clock.hasExpired(sliceMilliseconds))
                return progress->setValue(done);
        }
        timer->stop();
        progress->reset();
        writeOrTell(window, path, {slides->bytes().constData(), static_cast<std::size_t>(slides->bytes().size())});
        progress->deleteLater();
    });
    timer->start();
}

void askForSlides(DocumentTab& tab, QWidget* window) {
    const std::optional<Moment> moment = tab.player().moment();
    if (!moment)
        return;
    if (const Refusal refusal = refusalOf(Slides::checkLength(moment->trace())))
        return tab.editor().report(refusal);
    auto* dialog = new QFileDialog(window, Actions::tr("Export Slides"),
                                   suggestedPath(tab, QString("-%1.pdf").arg(tab.player().algorithm()->name)),
                                   Actions::tr("PDF (*.pdf)"));
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->setAcceptMode(QFileDialog::AcceptSave);
    dialog->setDefaultSuffix("pdf");
    QObject::connect(dialog, &QFileDialog::fileSelected, window,
                     [window, trace = moment->state.sharedTrace(),
                      listing = listFunction(tab.editor().snapshot(), tab.editor().selection().function(),
                                             Detail::Folded)](const QString& path) {
                         writeSlides(std::make_shared<Slides>(trace, listing), static_cast<int>(trace->steps.size()),
                                     path, window);
                     });
    dialog->open();
}

Actions::List addAlgorithmChoices(Actions& actions) {
    Actions::List choices;
    for (const algorithms::Algorithm* algorithm : algorithms::allAlgorithms()) {
        auto* action = new QAction(algorithm->title, &actions);
        action->setToolTip(Actions::tr("Watch this algorithm, step by step, on the function on show"));
        setGist(*action, Actions::tr("plays the algorithm step by step"));
        setNeed(*action, Actions::tr("an open document"));
        action->setEnabled(false);
        Workspace& workspace = actions.workspace();
        QObject::connect(action, &QAction::triggered, &actions,
                         [&workspace, algorithm] { workspace.current()->explain(*algorithm); });
        QObject::connect(&workspace, &Workspace::stateChanged, action,
                         [&workspace, action] { action->setEnabled(workspace.current() != nullptr); });
        choices << action;
    }
    return choices;
}

} // namespace

void addAlgorithmActions(Actions& actions) {
    using enum ActionId;
    QAction* opener = actions.menu(MenuId::Algorithms).menuAction();
    opener->setIconText(Actions::tr("Algorithms ▾"));
    opener->setToolTip(Actions::tr("Watch an algorithm of a compiler, step by step"));
    actions.place(MenuId::Algorithms, addAlgorithmChoices(actions));

    const auto isPlaying = [](DocumentTab& tab) { return tab.player().moment().has_value(); };
    actions.addForTab(
        AlgorithmNext, Actions::tr("&Next Step"), Actions::tr("Go one step on in the algorithm"),
        {Qt::ALT | Qt::Key_PageDown}, [](DocumentTab& tab) { tab.player().forward(); }, isPlaying);
    actions.addForTab(
        AlgorithmBack, Actions::tr("&Previous Step"), Actions::tr("Go one step back in the algorithm"),
        {Qt::ALT | Qt::Key_PageUp}, [](DocumentTab& tab) { tab.player().back(); }, isPlaying);
    actions.addForTab(
        AdoptAlgorithm, Actions::tr("&Adopt the Result"),
        Actions::tr("Give the function what the whole algorithm leaves of it"), {},
        [](DocumentTab& tab) { tab.player().adopt(); }, [](DocumentTab& tab) { return tab.player().canAdopt(); });
    actions.addForTab(
        ExportSlides, Actions::tr("&Export Slides…"), Actions::tr("Write a PDF with a page for each step"), {},
        [&actions](DocumentTab& tab) { askForSlides(tab, actions.workspace().window()); }, isPlaying);
    actions.addForTab(
        CloseAlgorithm, Actions::tr("&Close the Algorithm"), Actions::tr("Go back to editing"), {},
        [](DocumentTab& tab) { tab.player().close(); },
        [](DocumentTab& tab) { return tab.player().algorithm() != nullptr; });
    actions.place(MenuId::Algorithms, actions.list({AlgorithmNext, AlgorithmBack}));
    actions.place(MenuId::Algorithms, actions.list({AdoptAlgorithm, ExportSlides, CloseAlgorithm}));
}

} // namespace irloom
