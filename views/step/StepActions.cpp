#include "views/step/StepActions.h"

#include "views/widgets/CommandNotes.h"

namespace irloom {

StepActions::StepActions(Editor& editor, LinkedFiles& links, Stepper& stepper) : m_stepper(stepper) {
    using enum Stepper::Move;
    addMove(tr("Continue Backwards"), "◀◀", Qt::CTRL | Qt::Key_F8, ToBreakpoint, true);
    addMove(tr("Step Back Out"), tr("◂ Out"), Qt::CTRL | Qt::SHIFT | Qt::Key_F11, Out, true);
    addMove(tr("Step Back Over"), tr("◂ Over"), Qt::CTRL | Qt::Key_F10, Over, true);
    addMove(tr("Step Back"), tr("◂ Back"), Qt::CTRL | Qt::Key_F11, Into, true);
    addMove(tr("Step Into"), tr("Step ▸"), Qt::Key_F11, Into, false);
    addMove(tr("Step Over"), tr("Over ▸"), Qt::Key_F10, Over, false);
    addMove(tr("Step Out"), tr("Out ▸"), Qt::SHIFT | Qt::Key_F11, Out, false);
    addMove(tr("Continue"), "▶▶", Qt::Key_F8, ToBreakpoint, false);
    m_play = make(
        tr("Play"), "play", {}, [this] { m_play->isChecked() ? m_player.start() : m_player.stop(); },
        [this] { return canMove(false); });
    m_play->setCheckable(true);
    m_others = {
        m_play,
        make(
            tr("Run to Here"), "runToHere", Qt::Key_F4, [this] { m_stepper.runTo(m_stepper.selectedLine(), false); },
            [this] { return hasSelectedLine() && canMove(false); }),
        make(
            tr("Run Back to Here"), "runBackToHere", Qt::SHIFT | Qt::Key_F4,
            [this] { m_stepper.runTo(m_stepper.selectedLine(), true); },
            [this] { return hasSelectedLine() && canMove(true); }),
        make(
            tr("Breakpoint"), "breakpoint", Qt::Key_F9,
            [this] { m_stepper.toggleBreakpoint(m_stepper.selectedLine()); }, [this] { return hasSelectedLine(); }),
        make(
            tr("End Stepping"), "endStepping", {}, [this] { m_stepper.stop(); },
            [this] { return m_stepper.isOpen(); })};
    for (const auto& [action, label] : llvm::zip_equal(
             llvm::drop_begin(m_others), QStringList{tr("To Here"), tr("◂ To Here"), tr("Breakpoint"), tr("End")}))
        action->setIconText(label);
    for (QAction* action : m_moves + QList{m_play})
        setNeed(*action, tr("stepping, with steps left that way"));
    for (const auto& [action, need] :
         llvm::zip_equal(llvm::drop_begin(m_others),
                         QStringList{tr("a selected line, and steps ahead"), tr("a selected line, and steps behind"),
                                     tr("a selected line"), tr("a run that is being stepped")}))
        setNeed(*action, need);
    addOptions(links);
    connect(&m_player, &QTimer::timeout, this, &StepActions::playOn);
    connect(&stepper, &Stepper::changed, this, &StepActions::refresh);
    connect(&editor.selection(), &Selection::changed, this, &StepActions::refresh);
    refresh();
}

QAction* StepActions::make(const QString& text, const QString& name, const QKeySequence& key,
                           const std::function<void()>& run, std::function<bool()> isEnabled) {
    auto* action = new QAction(text, this);
    action->setObjectName(name);
    action->setShortcut(key);
    action->setToolTip(key.isEmpty() ? text : QString("%1 (%2)").arg(text, key.toString(QKeySequence::NativeText)));
    connect(action, &QAction::triggered, this, run);
    m_conditions.emplace_back(action, std::move(isEnabled));
    return action;
}

void StepActions::addMove(const QString& text, const QString& label, const QKeySequence& key, Stepper::Move move,
                          bool isBackwards) {
    m_moves << make(
        text, text, key, [=, this] { m_stepper.move(move, isBackwards); }, [=, this] { return canMove(isBackwards); });
    m_moves.back()->setIconText(label);
}

void StepActions::refresh() {
    for (const auto& [action, isEnabled] : m_conditions)
        action->setEnabled(isEnabled());
    if (!canMove(false)) {
        m_play->setChecked(false);
        m_player.stop();
    }
}

void StepActions::playOn() {
    if (!m_stepper.isBusy())
        m_stepper.move(Stepper::Move::Into);
}

bool StepActions::canMove(bool isBackwards) const {
    const auto& view = m_stepper.view();
    return view && view->now != (isBackwards ? 0 : view->end);
}

void StepActions::addOptions(LinkedFiles& links) {
    const auto add = [this](const QString& text, const QString& label, const QString& name, const QString& tip) {
        auto* action = new QAction(text, this);
        action->setObjectName(name);
        action->setIconText(label);
        action->setToolTip(tip);
        action->setCheckable(true);
        m_options << action;
        return action;
    };
    QAction* byLine = add(tr("Step by Source Line"), tr("By source line"), "stepByLine",
                          tr("Where there is debug info, Step and Over go on to the next line of the source"));
    connect(byLine, &QAction::toggled, &m_stepper, &Stepper::setMovesByLine);
    QAction* library = add(tr("Step into Library Code"), tr("Step into libraries"), "stepIntoLibrary",
                           tr("Also step through the C and C++ library, and list its calls"));
    connect(library, &QAction::toggled, &m_stepper, &Stepper::setEntersLibrary);
    QAction* scopes = add(tr("Check Scopes in C and C++"), tr("Check scopes"), "checkScopes",
                          tr("Compile with lifetime markers, so that using a variable after its scope stops the run"));
    connect(scopes, &QAction::toggled, &links, [&links](bool isOn) {
        ClangOptions options = links.clangOptions();
        options.marksLifetimes = isOn;
        if (options != links.clangOptions())
            links.setClangOptions(options);
    });
    connect(&links, &LinkedFiles::clangOptionsChanged, scopes,
            [&links, scopes] { scopes->setChecked(links.clangOptions().marksLifetimes); });
    setNeed(*scopes, tr("a file of C or C++"));
    m_conditions.emplace_back(scopes, [&links] { return links.hasCompiledCode(); });
    connect(&links, &LinkedFiles::changed, this, &StepActions::refresh);
}

} // namespace irloom
