#include "app/window/DocumentTab.h"

#include "views/navigation/CallGraphView.h"

#include <QFileInfo>
#include <QSplitter>
#include <QStackedWidget>
#include <QVBoxLayout>

namespace irloom {

DocumentTab::DocumentTab(std::shared_ptr<Editor> editor, Origin origin, WorkerPool& pool)
    : m_trialReader(pool), m_editor(std::move(editor)), m_origin(std::move(origin)),
      m_canvas(std::make_unique<CanvasPane>(document(), m_editor->selection(), m_editor->theme())),
      m_moduleList(std::make_unique<ModuleList>(*m_editor)), m_inspector(std::make_unique<Inspector>(*m_editor)),
      m_textPanel(std::make_unique<TextPanel>(*m_editor)), m_problems(std::make_unique<ProblemsPanel>(*m_editor)),
      m_runPanel(std::make_unique<RunPanel>(document(), pool, m_editor->theme())), m_watcher(*this, pool),
      m_stepper(*m_editor, pool), m_pins(std::make_unique<PinsPanel>(*m_editor, pool)), m_passes(*m_editor, pool),
      m_assembly(std::make_unique<AssemblyPane>(*m_editor, m_passes, pool)),
      m_builder(std::make_unique<BuilderPane>(*m_editor)),
      m_overlays(std::make_unique<Overlays>(*m_editor, *m_canvas, pool)),
      m_passPanel(std::make_unique<PassPanel>(*m_editor, m_passes, m_passActions, pool)) {
    buildCentre();
    connectStepper();
    document().setTrialReader(&m_trialReader);
    Selection& selection = m_editor->selection();
    connect(&moduleList(), &ModuleList::dragStarted, &canvas(), qOverload<ValueId>(&CanvasPane::beginDrag));
    connect(&moduleList(), &ModuleList::dragMoved, &canvas(), &CanvasPane::dragTo);
    connect(&moduleList(), &ModuleList::dropped, &canvas(), &CanvasPane::drop);
    connect(&problems(), &ProblemsPanel::lineChosen, &textPane(), &TextPane::goToLine);
    connect(&selection, &Selection::functionChanged, this, [this](FunctionId function) {
        // Stepping into a callee does not change what is run.
        if (!m_stepper.isActive())
            runPanel().setFunction(function);
    });
    connect(&runPanel(), &RunPanel::stoppedAt, &selection, &Selection::reveal);
    connect(&canvas(), &CanvasPane::nameChosen, &m_navigator, &Navigator::jumpTo);
    connect(&textPane(), &TextPane::nameClicked, &m_navigator, &Navigator::jumpTo);
    runPanel().setFunction(selection.function());

    connect(&document(), &Document::savedStateChanged, this, &DocumentTab::stateChanged);
    connect(&runPanel(), &RunPanel::runningChanged, this, &DocumentTab::stateChanged);
    connect(&m_navigator, &Navigator::historyChanged, this, &DocumentTab::stateChanged);
    connect(&canvas(), &CanvasPane::hinted, this, &DocumentTab::hinted);
    connect(&canvas(), &CanvasPane::refused, this, &DocumentTab::refused);
    connect(m_editor.get(), &Editor::refused, this, &DocumentTab::refused);
}

std::unique_ptr<DocumentTab> DocumentTab::inTheme(const Theme& theme, WorkerPool& pool) const {
    m_editor->setTheme(theme);
    auto twin = std::make_unique<DocumentTab>(m_editor, m_origin, pool);
    twin->watcher().takeOver(m_watcher);
    twin->overlays().chooseAs(overlays());
    if (!m_source->isHidden())
        twin->m_source->showSource(title(), m_source->text());
    m_editor->showAfresh();
    return twin;
}

void DocumentTab::buildCentre() {
    auto* sides = new QSplitter;
    sides->setHandleWidth(1);
    sides->addWidget(m_source = new SourcePane(*m_editor));
    sides->addWidget(m_canvas.get());
    sides->setStretchFactor(1, 1);
    sides->setSizes({340, 560});
    m_source->hide();
    auto* column = new QVBoxLayout(m_centre.get());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_banner = new Banner(m_editor->theme()));
    column->addWidget(m_exerciseStrip = new ExerciseStrip(pins(), m_editor->theme()));
    column->addWidget(stackWithStage(sides), 1);
    connect(m_source, &SourcePane::reloadRequested, &m_watcher, &DiskWatcher::reload);
}

/// A step of the passes takes the place of the canvas and the source.
QWidget* DocumentTab::stackWithStage(QWidget* editing) {
    auto* stack = new QStackedWidget;
    stack->addWidget(editing);
    stack->addWidget(m_passStage.get());
    connect(&m_passes, &PassSession::moved, stack, [this, stack] { stack->setCurrentIndex(m_passes.stop() ? 1 : 0); });
    const auto leave = [this] {
        if (m_passes.stop())
            m_passes.goTo(std::nullopt);
    };
    connect(this, &DocumentTab::steppingStarted, stack, leave);
    connect(&problems(), &ProblemsPanel::lineChosen, stack, leave);
    return stack;
}

void DocumentTab::connectStepper() {
    connect(&runPanel(), &RunPanel::replayRequested, this,
            [this](const RunJob& job, const std::string& input) { startStepping(job, input, Stepper::Start::AtEnd); });
    connect(&runPanel(), &RunPanel::pinRequested, &pins(), &PinsPanel::pin);
    connect(&pins(), &PinsPanel::stepRequested, this, [this](const RunJob& job, const std::string& input) {
        startStepping(job, input, Stepper::Start::AtBeginning);
    });
}

void DocumentTab::startStepping(const RunJob& job, const std::string& input, Stepper::Start where) {
    m_stepper.start(job, input, where);
    Q_EMIT steppingStarted();
}

void DocumentTab::take(LoadedFile& file) {
    if (file.readAhead)
        document().adopt(std::move(file.tried.text), std::move(file.readAhead->reading),
                         std::move(file.readAhead->problems));
    else
        document().open(std::move(file.tried));
    if (file.sourceCode)
        m_source->showSource(title(), *file.sourceCode);
}

void DocumentTab::reload(LoadedFile& file) {
    document().reload(std::move(file.tried));
    if (file.sourceCode)
        m_source->showSource(title(), *file.sourceCode);
}

Picture DocumentTab::picture(PictureFormat format) const {
    if (m_passes.stop())
        return passStage().picture(format);
    if (canvas().graphKind() == GraphKind::Calls)
        return Picture(canvas().callGraph().plate());
    GraphPlate::Contents graph = overlays().plateContents();
    graph.decoration.figures.push_back(m_stepOverlay.figure());
    return Picture(std::make_unique<GraphPlate>(std::move(graph), m_editor->theme()));
}

QString DocumentTab::title() const {
    return m_origin.source.isEmpty() ? tr("Untitled") : QFileInfo(m_origin.source).fileName();
}

void DocumentTab::markSavedAs(const QString& path) {
    m_origin = {path, path};
    m_watcher.watch(path, fingerprintOf(document().text()));
    m_banner->hide();
    // The document is that file now, and no longer follows its source.
    m_source->hide();
    document().markSaved();
}

} // namespace irloom
