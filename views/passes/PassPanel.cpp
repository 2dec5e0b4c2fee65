#include "views/passes/PassPanel.h"

#include "codegen/common/PassedName.h"
#include "model/edits/module/AllowOptimisation.h"
#include "views/generated/TargetChooser.h"
#include "views/passes/AddOnsBox.h"
#include "views/passes/MachineNote.h"
#include "views/passes/PassChooser.h"
#include "views/passes/PipelineField.h"
#include "views/passes/TimelinePane.h"
#include "views/widgets/FlowLayout.h"
#include "views/widgets/Labels.h"

#include <llvm/ADT/StringExtras.h>

#include <QBoxLayout>
#include <QCheckBox>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <QToolButton>

namespace irloom {

namespace {

constexpr std::size_t mostObstacles = 4;
constexpr int longestStatus = 400;

QString describeFailure(const PipelineResult& result) {
    QStringList lines{QString::fromStdString(result.message).left(longestStatus)};
    for (const Diagnostic& obstacle : llvm::ArrayRef(result.obstacles).take_front(mostObstacles))
        lines << PassPanel::tr("Line %1: %2")
                     .arg(obstacle.location.line)
                     .arg(QString::fromStdString(obstacle.message).left(longestStatus));
    if (result.obstacles.size() > mostObstacles)
        lines << PassPanel::tr("Problems lists the rest.");
    if (result.failure == PipelineResult::Failure::Pass)
        lines << PassPanel::tr("The document is as it was.");
    return lines.join('\n');
}

} // namespace

PassPanel::PassPanel(Editor& editor, PassSession& session, const PassActions& actions)
    : m_editor(editor), m_session(session), m_pipeline(new PipelineField("O2", editor.theme().codeFont)),
      m_second(new PipelineField("O3", editor.theme().codeFont)), m_compares(new QCheckBox(tr("Two pipelines"))),
      m_run(new QPushButton), m_machine(new TargetChooser("machine")), m_status(plainLabel({})),
      m_removeOptNone(new QPushButton(tr("Remove optnone"))),
      m_survey(editor.scheduler(), {.isOutdatedBy = Subscription::changesCode, .start = [this] { refresh(); }}) {
    setObjectName("passPanel");
    connectCommands(actions);
    auto* addOns = new AddOnsBox(session.addOns(), actions, editor.theme());
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(8, 4, 6, 0);
    column->setSpacing(3);
    column->addLayout(makeFields());
    column->addWidget(makeControls(actions));
    column->addWidget(addOns);
    column->addLayout(makeStatus());
    column->addWidget(new TimelinePane(editor, session, actions), 1);
    setFocusProxy(m_pipeline);
    connectMachine(actions);
    m_progressClock.setInterval(100);
    connect(&m_progressClock, &QTimer::timeout, this, &PassPanel::refresh);
    connect(addOns, &AddOnsBox::wanted, this, &PassPanel::wanted);
    connect(addOns, &AddOnsBox::optionsEntered, this, &PassPanel::run);
    connect(&session, &PassSession::resultChanged, this, &PassPanel::refresh);
    connect(&session, &PassSession::started, this, [this] {
        if (!m_session.job().pipeline.empty() || m_session.job().machine)
            m_pipeline->setText(QString::fromStdString(m_session.job().pipeline));
        if (m_session.runner().isRunning())
            m_compares->setChecked(false);
        Q_EMIT wanted();
    });
    refresh();
}

void PassPanel::keyPressEvent(QKeyEvent* event) {
    if (event->key() == Qt::Key_Escape)
        Q_EMIT escaped();
    else
        QWidget::keyPressEvent(event);
}

void PassPanel::connectCommands(const PassActions& actions) {
    connect(&actions.choosePass(), &QAction::triggered, this, &PassPanel::choosePass);
    connect(&actions.compare(), &QAction::triggered, this, &PassPanel::wanted);
    for (const bool compares : {false, true}) {
        connect(compares ? &actions.comparePipelines() : &actions.typePipeline(), &QAction::triggered, this,
                [this, compares] {
                    Q_EMIT wanted();
                    m_compares->setChecked(compares);
                    m_pipeline->takeKeyboard();
                });
    }
}

void PassPanel::connectMachine(const PassActions& actions) {
    const auto choose = [this, &actions] {
        m_session.setMachine(actions.goOn().isChecked() ? std::optional(m_machine->options()) : std::nullopt);
        refresh();
    };
    connect(&actions.goOn(), &QAction::toggled, this, choose);
    connect(m_machine, &TargetChooser::changed, this, [this, choose] {
        choose();
        run();
    });
    connect(&actions.generate(), &QAction::triggered, this, [this, &actions] {
        actions.goOn().setChecked(true);
        m_session.run({});
    });
}

QLayout* PassPanel::makeFields() {
    m_pipeline->setObjectName("pipeline");
    m_pipeline->setAccessibleName(tr("Pipeline"));
    m_second->setObjectName("secondPipeline");
    m_second->setAccessibleName(tr("Pipeline to compare with"));
    m_second->setPlaceholderText(m_second->accessibleName());
    m_run->setObjectName("runPasses");
    m_run->setToolTip(tr("Run the pipeline on a copy of the module, or stop it"));
    m_run->setMinimumWidth(90);
    setStyleRole(m_run, StyleRole::Primary);
    for (const QLineEdit* field : {m_pipeline, m_second})
        connect(field, &QLineEdit::returnPressed, this, &PassPanel::run);
    connect(m_run, &QPushButton::clicked, this, [this] { m_session.isRunning() ? m_session.cancel() : run(); });
    auto* grid = new QGridLayout;
    grid->setHorizontalSpacing(6);
    grid->addWidget(m_pipeline, 0, 0);
    grid->addWidget(m_second, 1, 0);
    grid->addWidget(m_run, 0, 1);
    m_second->hide();
    return grid;
}

QWidget* PassPanel::makeControls(const PassActions& actions) {
    m_compares->setObjectName("twoPipelines");
    m_compares->setToolTip(actions.comparePipelines().toolTip());
    connect(m_compares, &QCheckBox::toggled, this, &PassPanel::refresh);
    auto* controls = new QWidget;
    auto* flow = new FlowLayout(controls);
    for (QAction* action : {&actions.choosePass(), &actions.loadPlugin(), &actions.typeOptions()})
        flow->addWidget(buttonFor(*action));
    flow->addWidget(m_compares);
    flow->addWidget(m_borrowTarget = checkBoxFor(actions.borrowTarget(), tr("For this machine")));
    flow->addWidget(m_goesOn = checkBoxFor(actions.goOn(), tr("Machine code")));
    flow->addWidget(m_machine);
    for (QCheckBox* box : {m_goesOn, m_compares, m_borrowTarget})
        box->setMinimumHeight(flow->itemAt(0)->sizeHint().height());
    return controls;
}

void PassPanel::run() {
    if (m_compares->isChecked())
        m_session.comparePipelines(m_pipeline->text(), m_second->text());
    else
        m_session.run(m_pipeline->text());
}

QLayout* PassPanel::makeStatus() {
    m_status->setObjectName("passStatus");
    m_removeOptNone->setObjectName("removeOptNone");
    m_removeOptNone->setToolTip(tr("Take optnone, and the noinline that goes with it, off every function"));
    setStyleRole(m_removeOptNone, StyleRole::Link);
    connect(m_removeOptNone, &QPushButton::clicked, this, &PassPanel::removeOptNone);
    // A long name in a message must not widen the panel.
    m_status->setMinimumWidth(1);
    auto* column = new QVBoxLayout;
    column->addWidget(m_machineNote = new MachineNote(m_session));
    connect(&m_session, &PassSession::moved, this, &PassPanel::showStatusOrNote);
    column->addWidget(m_status);
    column->addWidget(m_removeOptNone, 0, Qt::AlignLeft);
    return column;
}

void PassPanel::choosePass() {
    auto* chooser = new PassChooser(m_session.addOns(), window());
    connect(chooser, &PassChooser::chosen, &m_session, &PassSession::run);
    chooser->open();
}

void PassPanel::removeOptNone() {
    const bool hadRun = m_session.hasTimeline() && (!m_session.job().pipeline.empty() || m_session.generatesCode());
    const Refusal refusal = m_editor.apply(allowOptimisation(m_editor.snapshot()));
    m_editor.report(refusal);
    Q_EMIT wanted();
    if (hadRun && !refusal)
        run();
    refresh();
}

void PassPanel::refresh() {
    const bool isRunning = m_session.isRunning();
    isRunning ? m_progressClock.start() : m_progressClock.stop();
    const llvm::Module& module = m_editor.snapshot().module();
    const std::size_t optNone =
        isRunning || !m_session.result() || (m_session.sides() && m_session.job().pipeline.empty())
            ? 0
            : countOptNone(module);
    const bool goesOn = m_goesOn->isChecked() && !m_compares->isChecked();
    m_run->setText(isRunning                 ? tr("Cancel")
                   : m_compares->isChecked() ? tr("Compare")
                   : goesOn                  ? tr("Compile")
                                             : tr("Optimise"));
    m_pipeline->setPlaceholderText(goesOn ? tr("IR passes first, if any") : "mem2reg,loop-rotate,licm");
    m_goesOn->setEnabled(!m_compares->isChecked());
    m_machine->setVisible(goesOn);
    m_second->setVisible(m_compares->isChecked());
    m_compares->setVisible(!goesOn);
    m_borrowTarget->setVisible(module.getTargetTriple().empty() && (!goesOn || m_borrowTarget->isChecked()));
    m_removeOptNone->setVisible(optNone > 0);
    m_status->setText(optNone > 0 ? status() + " " + QString::fromStdString(optNoneNote(optNone)) : status());
    const std::optional<std::string>& assumed = m_session.result().assumedLayout;
    m_status->setToolTip(assumed ? plainToolTip(QString::fromStdString(layoutNote(*assumed))) : QString());
    setStyleRole(m_status, m_session.result() ? StyleRole::Muted : StyleRole::Error);
}

/// The note takes the place of a status that has only counts to tell.
void PassPanel::showStatusOrNote() {
    m_status->setVisible(m_machineNote->isHidden() || !m_session.result().notes.empty() ||
                         !m_removeOptNone->isHidden());
}

QString PassPanel::status() const {
    if (m_session.runner().isRunning() && m_session.runner().progress().phase == PassEvent::Phase::Generating)
        return tr("Generating code…");
    if (const PassEvent& progress = m_session.runner().progress(); m_session.runner().isRunning())
        return progress.pass.empty() ? tr("Reading the module…")
                                     : tr("%L1 passes have run. Now: %2 %3")
                                           .arg(progress.passesRun)
                                           .arg(QString::fromStdString(progress.pass),
                                                QString::fromStdString(readableFunction(progress.function)).left(60));
    if (m_session.isRunning())
        return tr("Comparing…");
    if (!m_session.result())
        return describeFailure(m_session.result());
    if (const auto& sides = m_session.sides())
        return tr("%1: %2").arg(m_session.titleOf(0).left(longestStatus),
                                QString::fromStdString(sides->difference.summary()));
    if (m_session.hasTimeline())
        return QString::fromStdString(
                   m_session.timeline().summary() +
                   (m_session.result().notes.empty() ? "" : " " + llvm::join(m_session.result().notes, " ")))
            .left(longestStatus);
    return tr("Optimise runs LLVM's passes on a copy of the module, and lists those that change something.");
}

} // namespace irloom
