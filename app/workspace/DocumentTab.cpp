#include "app/workspace/DocumentTab.h"

#include "model/query/SourceLines.h"
#include "views/algorithms/Lighting.h"
#include "views/algorithms/PlayerPanel.h"
#include "views/navigation/CallGraphView.h"
#include "views/prove/CounterexamplePin.h"
#include "views/prove/CounterexampleStage.h"
#include "views/prove/ProofSession.h"
#include "views/prove/ProofStrip.h"

#include <QStackedWidget>
#include <QVBoxLayout>

namespace irloom {

DocumentTab::DocumentTab(Origin origin, ClangOptions clang, const Theme& theme, WorkerPool& pool)
    : OpenDocument(std::move(origin), std::move(clang), theme, pool), m_player(std::make_unique<Player>(editor())),
      m_playerPanel(std::make_unique<PlayerPanel>(*m_player, theme)),
      m_proofs(std::make_unique<ProofSession>(editor(), pool)),
      m_counterexample(std::make_unique<CounterexampleStage>(editor(), *m_proofs, pool)),
      m_canvas(std::make_unique<CanvasPane>(document(), editor().selection(), editor().theme())),
      m_modulePanel(std::make_unique<ModulePanel>(editor())), m_inspector(std::make_unique<Inspector>(editor())),
      m_textPanel(std::make_unique<TextPanel>(editor())), m_problems(std::make_unique<ProblemsPanel>(editor())),
      m_runPanel(std::make_unique<RunPanel>(editor(), links(), pool)),
      m_pins(std::make_unique<PinsPanel>(editor(), links(), pool)),
      m_assembly(std::make_unique<AssemblyPane>(editor(), passes(), pool)),
      m_builder(std::make_unique<BuilderPane>(editor())),
      m_overlays(std::make_unique<Overlays>(editor(), *m_canvas, pool)),
      m_passPanel(std::make_unique<PassPanel>(editor(), passes(), m_passActions)) {
    passStage().standInFor(canvas(), overlays());
    buildCentre();
    connectActivities();
    connectPlayer();
    connectSource();
    connectStepper();
    connectProofs(pool);
    Selection& selection = editor().selection();
    connect(&moduleList(), &ModuleList::dragStarted, &canvas(), qOverload<ValueId>(&CanvasPane::beginDrag));
    connect(&moduleList(), &ModuleList::dragMoved, &canvas(), &CanvasPane::dragTo);
    connect(&moduleList(), &ModuleList::dropped, &canvas(), &CanvasPane::drop);
    connect(&problems(), &ProblemsPanel::lineChosen, this, [this](int line) {
        Q_EMIT dockWanted(Dock::Text);
        textPane().goToLine(line);
    });
    connect(&exerciseStrip(), &ExerciseStrip::pointedAt, this, [this](ValueId value) {
        if (!canvas().view().isLegibleWhole())
            canvas().view().reveal(canvas().scene().rectOf(value));
    });
    connect(&selection, &Selection::functionChanged, this, [this](FunctionId function) {
        // Stepping into a callee does not change what is run.
        if (!stepper().isActive())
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
    connect(&editor(), &Editor::refused, this, &DocumentTab::refused);
}

DocumentTab::~DocumentTab() = default;

void DocumentTab::buildCentre() {
    stackStages();
    auto* column = new QVBoxLayout(m_centre.get());
    column->setContentsMargins({});
    column->setSpacing(0);
    column->addWidget(m_banner = new Banner(editor().theme()));
    column->addWidget(m_stages, 1);
    // The verdict is of the document, and is not to be taken for that of a step of the passes.
    auto* foot = new QWidget;
    auto* footLayout = new QVBoxLayout(foot);
    footLayout->setContentsMargins({});
    footLayout->addWidget(m_proofStrip = new ProofStrip(editor(), proofs()));
    column->addWidget(foot);
    connect(&passes(), &PassSession::moved, foot, [this, foot] { foot->setHidden(passes().stop().has_value()); });
    connect(this, &OpenDocument::noticed, m_banner, &Banner::tell);
    connect(this, &OpenDocument::noticeWithdrawn, m_banner, &QWidget::hide);
}

void DocumentTab::connectSource() {
    connect(m_sourcePane.get(), &SourcePane::reloadRequested, &watcher(), &DiskWatcher::reload);
    connect(m_sourcePane.get(), &SourcePane::sourceFound, this, &DocumentTab::stateChanged);
    connect(&source(), &CompiledSource::savedStateChanged, this, &DocumentTab::stateChanged);
    connect(&source(), &CompiledSource::stateChanged, this, &DocumentTab::stateChanged);
    connect(&source(), &CompiledSource::stateChanged, this, [this] {
        if (source().state() == CompiledSource::State::Refused)
            canvas().setSourceNotice(editor().snapshot().module().empty()
                                         ? tr("%1 does not compile.").arg(title())
                                         : tr("This is the last good graph. %1 does not compile.").arg(title()));
        else if (source().state() != CompiledSource::State::Compiling)
            canvas().setSourceNotice({});
    });
}

void DocumentTab::connectActivities() {
    const auto setOptimising = [this](bool isOptimising) {
        if (std::exchange(m_isOptimising, isOptimising) != isOptimising)
            Q_EMIT stateChanged();
    };
    connect(&passPanel(), &PassPanel::wanted, this, [this, setOptimising] {
        setOptimising(true);
        Q_EMIT dockWanted(Dock::Passes);
    });
    // A run that fails or changes nothing has no step to show, and its panel stays to say so.
    connect(&passes(), &PassSession::moved, this, [this, setOptimising, wasShown = false]() mutable {
        const bool isShown = passes().stop().has_value();
        if (std::exchange(wasShown, isShown) != isShown && (isShown || !passes().runner().isRunning()))
            setOptimising(isShown);
    });
    connect(&document(), &Document::changed, this, [setOptimising] { setOptimising(false); });
    const auto stopOptimising = [this] {
        if (m_isOptimising)
            endActivity();
    };
    connect(&passPanel(), &PassPanel::escaped, this, stopOptimising);
    connect(&canvas().commands(), &CanvasActions::escaped, this, stopOptimising);
    connect(this, &DocumentTab::steppingStarted, this, [this, setOptimising] {
        setOptimising(false);
        Q_EMIT dockWanted(Dock::Step);
    });
    connect(&stepper(), &Stepper::changed, this, [this, wasOpen = false]() mutable {
        if (std::exchange(wasOpen, stepper().isOpen()) == stepper().isOpen())
            return;
        Q_EMIT stateChanged();
        if (!stepper().isOpen() && !stepper().news().isEmpty())
            Q_EMIT informed(stepper().news());
    });
}

void DocumentTab::connectPlayer() {
    overlays().setAddition([this](Decoration& decoration, const FunctionListing& listing) {
        if (player().algorithm())
            addLighting(decoration, listing, player().longestBadge(), editor().theme(),
                        [this] { return player().moment(); });
    });
    connect(&player(), &Player::started, this, [this] {
        canvas().redecorate();
        Q_EMIT stateChanged();
    });
    connect(&player(), &Player::moved, this, [this] {
        CanvasView& view = canvas().view();
        view.viewport()->update();
        const std::optional<Moment> moment = player().moment();
        // The first step also follows an edit, which must not move the view.
        const QRectF lit = moment && moment->index() > 0 ? canvas().scene().rectOf(moment->step().subject) : QRectF();
        if (!lit.isEmpty() && !view.visibleArea().contains(lit))
            view.reveal(lit);
    });
    connect(this, &DocumentTab::steppingStarted, &player(), &Player::close);
    connect(&passPanel(), &PassPanel::wanted, &player(), &Player::close);
}

void DocumentTab::explain(const algorithms::Algorithm& algorithm) {
    if (activity() == Activity::Optimising)
        endActivity();
    if (stepper().isOpen())
        stepper().stop();
    m_counterexample->leave();
    canvas().showGraph(GraphKind::ControlFlow);
    player().open(&algorithm);
    Q_EMIT dockWanted(Dock::Algorithm);
    playerPanel().setFocus();
}

Activity DocumentTab::activity() const {
    if (m_isOptimising)
        return Activity::Optimising;
    if (stepper().isOpen())
        return Activity::Stepping;
    if (player().algorithm())
        return Activity::Explaining;
    return proofs().isActive() ? Activity::Proving : Activity::Editing;
}

Material DocumentTab::material() const {
    if (Exercise::of(editor().snapshot().annotations().directives).isSet())
        return Material::Lesson;
    return sourcePane().hasSource() ? Material::Source : Material::Ir;
}

void DocumentTab::endActivity() {
    if (activity() == Activity::Explaining)
        return player().close();
    if (!m_isOptimising)
        return stepper().stop();
    // A target that was being typed starts a run when it loses the keyboard.
    focusCentre();
    m_isOptimising = false;
    passes().cancel();
    passes().goTo(std::nullopt);
    Q_EMIT stateChanged();
}

void DocumentTab::focusCentre() const {
    m_stages->currentWidget()->setFocus();
}

/// A step of the passes, a counterexample, or a linked function that is being stepped takes the place of the canvas.
void DocumentTab::stackStages() {
    QWidget* const editing = m_canvas.get();
    auto* stack = m_stages = new QStackedWidget;
    stack->addWidget(editing);
    stack->addWidget(m_passStage.get());
    stack->addWidget(m_linkedStage.get());
    stack->addWidget(m_counterexample.get());
    const auto choose = [this, stack, editing] {
        QWidget* code = stepper().showsGraph() ? m_linkedStage.get() : editing;
        if (passes().stop() || stepper().isActive())
            m_counterexample->leave();
        if (m_counterexample->isOpen())
            code = m_counterexample.get();
        stack->setCurrentWidget(passes().stop() ? m_passStage.get() : code);
    };
    connect(&passes(), &PassSession::moved, stack, choose);
    connect(&stepper(), &Stepper::changed, stack, choose);
    connect(m_counterexample.get(), &CounterexampleStage::toggled, stack, choose);
    connect(&editor().selection(), &Selection::revealed, m_counterexample.get(), &CounterexampleStage::leave);
    connect(&editor().selection(), &Selection::functionChanged, m_counterexample.get(), &CounterexampleStage::leave);
    const auto leave = [this] {
        if (passes().stop())
            passes().goTo(std::nullopt);
    };
    connect(this, &DocumentTab::steppingStarted, stack, leave);
    connect(&problems(), &ProblemsPanel::lineChosen, stack, leave);
}

void DocumentTab::connectStepper() {
    connect(&runPanel(), &RunPanel::replayRequested, this,
            [this](const RunJob& job, const std::string& input) { startStepping(job, input, Stepper::Start::AtEnd); });
    connect(&runPanel(), &RunPanel::noteChosen, this, &DocumentTab::follow);
    connect(&stepPanel(), &StepPanel::noteChosen, this, &DocumentTab::follow);
    connect(&runPanel(), &RunPanel::pinRequested, &pins(), &PinsPanel::pin);
    connect(&pins(), &PinsPanel::stepRequested, this, [this](const RunJob& job, const std::string& input) {
        startStepping(job, input, Stepper::Start::AtBeginning);
    });
}

void DocumentTab::connectProofs(WorkerPool& pool) {
    auto* pin = new CounterexamplePin(proofs(), pool);
    pin->setParent(m_proofStrip);
    connect(m_proofStrip, &ProofStrip::pinRequested, pin, &CounterexamplePin::start);
    connect(pin, &CounterexamplePin::ready, &pins(), &PinsPanel::pin);
    connect(pin, &CounterexamplePin::refused, this, &DocumentTab::refused);
    connect(m_proofStrip, &ProofStrip::stepRequested, this, [this] {
        stepper().stop();
        passes().goTo(std::nullopt);
        m_counterexample->open();
    });
    connect(m_proofStrip, &ProofStrip::culpritRequested, this, [this] {
        if (const ValueId culprit = proofs().culprit())
            editor().selection().reveal(culprit);
    });
    connect(&proofs(), &ProofSession::changed, this, [this, wasActive = false, wasRunnable = false]() mutable {
        const std::pair now(proofs().isActive(), proofs().hasRunnableCounterexample());
        if (now == std::pair(wasActive, wasRunnable))
            return;
        std::tie(wasActive, wasRunnable) = now;
        Q_EMIT stateChanged();
    });
}

void DocumentTab::startStepping(const RunJob& job, const std::string& input, Stepper::Start where) {
    links().whenReady([this, job, input, where] {
        stepper().start(job, input, where);
        Q_EMIT steppingStarted();
    });
}

void DocumentTab::follow(const RunNote& note) {
    if (!note.path.isEmpty())
        Q_EMIT fileRequested(note.path, note.line);
    else if (editor().snapshot().find(note.subject))
        editor().selection().reveal(note.subject);
}

void DocumentTab::showLine(unsigned line) {
    const bool isCompiled = isCompiledByClang(origin().source);
    const std::vector<ValueId> values =
        isCompiled ? valuesFromLine(editor().snapshot(), line, {}) : std::vector{document().sourceMap().idAt(line)};
    if (!values.empty() && values.front())
        return editor().selection().reveal(values.front());
    if (isCompiled)
        return;
    Q_EMIT dockWanted(Dock::Text);
    textPane().goToLine(static_cast<int>(line));
}

Picture DocumentTab::picture(PictureFormat format) const {
    if (passes().stop())
        return passStage().picture(format);
    if (stepper().showsGraph())
        return Picture(m_linkedStage->plate());
    if (canvas().graphKind() == GraphKind::Calls)
        return Picture(canvas().callGraph().plate());
    GraphPlate::Contents graph = overlays().plateContents();
    graph.decoration.figures.push_back(m_stepOverlay.figure());
    return Picture(std::make_unique<GraphPlate>(std::move(graph), editor().theme()));
}

} // namespace irloom
