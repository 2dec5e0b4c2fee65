#include "views/passes/PassPanel.h"

#include "model/edits/module/AllowOptimisation.h"
#include "views/passes/ComparePane.h"
#include "views/passes/PassChooser.h"
#include "views/passes/StepList.h"
#include "views/passes/StepNotes.h"
#include "views/widgets/Labels.h"

#include <QBoxLayout>
#include <QCheckBox>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTabWidget>
#include <QToolButton>

namespace irloom {

namespace {

constexpr std::size_t mostObstacles = 4;
constexpr int longestStatus = 400;

QCheckBox* checkBoxFor(QAction& action, const QString& text) {
    auto* box = new QCheckBox(text);
    box->setObjectName(action.objectName());
    box->setToolTip(action.toolTip());
    QObject::connect(box, &QCheckBox::toggled, &action, &QAction::setChecked);
    QObject::connect(&action, &QAction::toggled, box, &QCheckBox::setChecked);
    return box;
}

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

PassPanel::PassPanel(Editor& editor, PassSession& session, const PassActions& actions, WorkerPool& pool)
    : m_editor(editor), m_session(session), m_pipeline(new QLineEdit("O2")), m_run(new QPushButton),
      m_status(plainLabel({})), m_removeOptNone(new QPushButton(tr("Remove optnone"))),
      m_survey(editor.scheduler(), {.isOutdatedBy = Subscription::changesCode, .start = [this] { refresh(); }}) {
    setObjectName("passPanel");
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(10, 4, 6, 0);
    column->setSpacing(3);
    column->addLayout(makeControls(actions));
    column->addLayout(makeStatus());
    column->addWidget(m_timeline = makeTimeline(actions, pool), 1);
    column->addStretch();
    m_progressClock.setInterval(100);
    connect(&m_progressClock, &QTimer::timeout, this, &PassPanel::refresh);
    connect(&session, &PassSession::resultChanged, this, &PassPanel::refresh);
    connect(&session, &PassSession::started, this, [this] {
        m_pipeline->setText(QString::fromStdString(m_session.job().pipeline));
        Q_EMIT wanted();
    });
    connect(&actions.choosePass(), &QAction::triggered, this, &PassPanel::choosePass);
    connect(&actions.typePipeline(), &QAction::triggered, this, [this] {
        Q_EMIT wanted();
        m_pipeline->setFocus();
        m_pipeline->selectAll();
    });
    refresh();
}

QLayout* PassPanel::makeControls(const PassActions& actions) {
    m_pipeline->setObjectName("pipeline");
    m_pipeline->setAccessibleName(tr("Pipeline"));
    m_pipeline->setFont(m_editor.theme().codeFont);
    m_pipeline->setPlaceholderText("mem2reg,loop-rotate,licm");
    m_pipeline->setToolTip(tr("O0 to O3 or Os, a list of passes, or a pipeline as opt takes it"));
    m_run->setObjectName("runPasses");
    m_run->setToolTip(tr("Run the pipeline on a copy of the module, or stop it"));
    m_run->setMinimumWidth(90);
    setStyleRole(m_run, StyleRole::Primary);
    connect(m_pipeline, &QLineEdit::returnPressed, this, [this] { m_session.run(m_pipeline->text()); });
    connect(m_run, &QPushButton::clicked, this,
            [this] { m_session.runner().isRunning() ? m_session.cancel() : m_session.run(m_pipeline->text()); });
    auto* row = new QHBoxLayout;
    row->setSpacing(6);
    row->addWidget(m_pipeline, 1);
    row->addWidget(m_run);
    row->addWidget(buttonFor(actions.choosePass()));
    row->addWidget(m_borrowTarget = checkBoxFor(actions.borrowTarget(), tr("For this machine")));
    row->addWidget(checkBoxFor(actions.listAll(), tr("All functions")));
    return row;
}

QLayout* PassPanel::makeStatus() {
    m_status->setObjectName("passStatus");
    m_removeOptNone->setObjectName("removeOptNone");
    m_removeOptNone->setToolTip(tr("Take optnone, and the noinline that goes with it, off every function"));
    setStyleRole(m_removeOptNone, StyleRole::Link);
    connect(m_removeOptNone, &QPushButton::clicked, this, &PassPanel::removeOptNone);
    auto* row = new QHBoxLayout;
    row->addWidget(m_status, 1);
    row->addWidget(m_removeOptNone);
    return row;
}

QWidget* PassPanel::makeTimeline(const PassActions& actions, WorkerPool& pool) {
    auto* compare = new ComparePane(m_editor, m_session, pool);
    auto* tabs = new QTabWidget;
    tabs->setObjectName("passTabs");
    tabs->setStyleSheet("QTabBar::tab { padding: 2px 10px; }");
    tabs->addTab(new StepNotes(m_session, m_editor.theme()), tr("Remarks"));
    tabs->addTab(compare, tr("Compare"));
    connect(&actions.compare(), &QAction::triggered, this, [this, tabs, compare] {
        Q_EMIT wanted();
        tabs->setCurrentWidget(compare);
        compare->setFocus();
        compare->start();
    });
    auto* sides = new QSplitter;
    sides->setHandleWidth(1);
    sides->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    sides->addWidget(new StepList(m_session, m_editor.theme()));
    sides->addWidget(tabs);
    sides->setSizes({1400, 1000});
    return sides;
}

void PassPanel::choosePass() {
    auto* chooser = new PassChooser(window());
    connect(chooser, &PassChooser::chosen, &m_session, &PassSession::run);
    chooser->open();
}

void PassPanel::removeOptNone() {
    const bool hadRun = m_session.hasTimeline();
    const Refusal refusal = m_editor.apply(allowOptimisation(m_editor.snapshot()));
    m_editor.report(refusal);
    if (hadRun && !refusal)
        m_session.run(m_pipeline->text());
    refresh();
}

void PassPanel::refresh() {
    const bool isRunning = m_session.runner().isRunning();
    isRunning ? m_progressClock.start() : m_progressClock.stop();
    const llvm::Module& module = m_editor.snapshot().module();
    const std::size_t optNone = isRunning || !m_session.result() ? 0 : countOptNone(module);
    m_run->setText(isRunning ? tr("Cancel") : tr("Optimise"));
    m_borrowTarget->setVisible(module.getTargetTriple().empty());
    m_removeOptNone->setVisible(optNone > 0);
    m_timeline->setVisible(m_session.hasTimeline());
    m_status->setText(optNone > 0 ? status() + " " + QString::fromStdString(optNoneNote(optNone)) : status());
    const std::optional<std::string>& assumed = m_session.result().assumedLayout;
    m_status->setToolTip(assumed ? plainToolTip(QString::fromStdString(layoutNote(*assumed))) : QString());
    setStyleRole(m_status, m_session.result() ? StyleRole::Muted : StyleRole::Error);
}

QString PassPanel::status() const {
    if (const PassEvent& progress = m_session.runner().progress(); m_session.runner().isRunning())
        return progress.pass.empty() ? tr("Reading the module…")
                                     : tr("%L1 passes have run. Now: %2 %3")
                                           .arg(progress.passesRun)
                                           .arg(QString::fromStdString(progress.pass),
                                                QString::fromStdString(progress.function).left(60));
    if (!m_session.result())
        return describeFailure(m_session.result());
    if (m_session.hasTimeline())
        return QString::fromStdString(m_session.timeline().summary());
    return tr("Optimise runs LLVM's passes on a copy of the module, and lists those that change something.");
}

} // namespace irloom
