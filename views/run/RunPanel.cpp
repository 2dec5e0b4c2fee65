#include "views/run/RunPanel.h"

#include "model/core/Names.h"
#include "model/core/Positions.h"
#include "model/document/Document.h"
#include "model/listing/Demangle.h"
#include "model/query/FindFunction.h"
#include "views/program/LinkList.h"
#include "views/program/NoteList.h"
#include "views/run/ArgumentForm.h"
#include "views/run/FunctionChooser.h"
#include "views/run/OutputView.h"
#include "views/theme/ApplicationStyle.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <QScopedValueRollback>
#include <QScrollArea>
#include <QSpinBox>
#include <QSplitter>

namespace irloom {
namespace {

constexpr std::size_t mostOutput = std::size_t{1} << 20;
constexpr int longestStatus = 400;

template <class Widget>
Widget* named(Widget* widget, const char* objectName, const QString& accessibleName) {
    widget->setObjectName(objectName);
    widget->setAccessibleName(accessibleName);
    return widget;
}

QString summaryOf(const RunResult& result) {
    if (result.outcome != Outcome::Returned || result.calledExit())
        return QString::fromStdString(result.message);
    return RunPanel::tr("Returned %1").arg(QString::fromStdString(result.typedValue()));
}

Ink inkOf(Outcome outcome) {
    if (outcome == Outcome::Returned)
        return &Theme::success;
    if (outcome == Outcome::Stopped)
        return &Theme::mutedText;
    return outcome == Outcome::Unfinished ? &Theme::warning : &Theme::error;
}

} // namespace

RunPanel::RunPanel(Editor& editor, LinkedFiles& links, WorkerPool& pool, QWidget* parent)
    : QWidget(parent), m_editor(editor), m_links(links), m_document(editor.document()), m_theme(editor.theme()),
      m_runner(pool),
      m_result(editor.scheduler(), {.isOutdatedBy = Subscription::changesCode, .outdated = [this] { markOutdated(); }}),
      m_chooser(named(new FunctionChooser(this), "runFunction", tr("Function to run"))),
      m_runButton(named(new QPushButton(tr("Run"), this), "runButton", tr("Run"))),
      m_stopButton(named(new QPushButton(tr("Stop"), this), "stopButton", tr("Stop"))),
      m_arguments(new ArgumentForm(m_theme.codeFont, m_stopButton, this)),
      m_input(named(new QPlainTextEdit(this), "runInput", tr("Standard input"))),
      m_timeLimit(named(new QSpinBox(this), "runTimeLimit", tr("Time limit"))),
      m_status(named(new QLabel(this), "runResult", tr("Result"))),
      m_output(named(new OutputView(m_theme, this), "runOutput", tr("Output"))),
      m_notes(new NoteList("runNotes", this)) {
    setObjectName("runPanel");
    m_sides = new QSplitter(Qt::Vertical, this);
    m_sides->addWidget(makeCallSide());
    m_sides->addWidget(makeResultSide());
    m_sides->setChildrenCollapsible(false);
    m_sides->setHandleWidth(1);
    m_sides->setSizes({5000, 5000});
    auto* layout = new QHBoxLayout(this);
    layout->setContentsMargins(0, 0, 0, 0);
    layout->addWidget(m_sides);

    afterThemeChange(*this, [this] { colourStatus(); });
    connect(&m_document, &Document::changed, this, &RunPanel::follow);
    connect(&links, &LinkedFiles::outdated, &m_result, &Subscription::renew);
    connect(m_notes, &NoteList::chosen, this, [this](const RunNote& note) {
        const QScopedValueRollback pointing(m_isPointing, true);
        Q_EMIT noteChosen(note);
    });
    connect(m_chooser, &QComboBox::currentIndexChanged, this, &RunPanel::showChosenFunction);
    connect(m_arguments, &ArgumentForm::submitted, this, &RunPanel::run);
    connect(m_runButton, &QPushButton::clicked, this, &RunPanel::run);
    connect(m_stopButton, &QPushButton::clicked, this, &RunPanel::stop);
    connect(&m_runner, &Runner::printed, m_output, &OutputView::addOutput);
    connect(&m_runner, &Runner::printed, this, [this](const QByteArray& bytes, Stream stream) {
        if (stream == Stream::Output && m_lastOutput)
            *m_lastOutput += bytes.toStdString();
    });
    connect(&m_runner, &Runner::outputCut, this, [this] {
        m_lastOutput.reset();
        m_output->addNote(tr("Only the first %1 MB of the output is shown.").arg(mostOutput >> 20));
    });
    connect(&m_runner, &Runner::finished, this, &RunPanel::finish);
    follow({.extent = Change::Extent::Module});
}

void RunPanel::resizeEvent(QResizeEvent* /*event*/) {
    constexpr int leastWidthOfTwoSides = 760;
    m_sides->setOrientation(width() >= leastWidthOfTwoSides ? Qt::Horizontal : Qt::Vertical);
}

QLayout* RunPanel::makeButtonRow() {
    m_chooser->setFont(m_theme.codeFont);
    m_chooser->setToolTip(tr("The function to run"));
    m_runButton->setToolTip(tr("Compile the function and call it with these arguments"));
    m_stopButton->setToolTip(tr("End the run"));
    setStyleRole(m_runButton, StyleRole::Primary);
    auto* row = new QHBoxLayout;
    row->addWidget(m_chooser, 1);
    row->addWidget(m_runButton);
    row->addWidget(m_stopButton);
    return row;
}

QWidget* RunPanel::makeCallSide() {
    m_input->setPlaceholderText(tr("Standard input"));
    m_input->setFont(m_theme.codeFont);
    m_input->setTabChangesFocus(true);
    m_input->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Ignored);
    m_input->setMinimumHeight(2 * m_input->fontMetrics().lineSpacing());

    auto* contents = new QWidget;
    auto* column = new QVBoxLayout(contents);
    column->addLayout(makeButtonRow());
    column->addWidget(m_arguments);
    column->addWidget(new LinkList(m_links));
    auto* lastRow = new QHBoxLayout;
    lastRow->addWidget(m_input, 1);
    lastRow->addWidget(m_timeLimit, 0, Qt::AlignTop);
    column->addLayout(lastRow, 1);
    auto* scroller = new QScrollArea;
    scroller->setWidget(contents);
    scroller->setWidgetResizable(true);
    scroller->setFocusPolicy(Qt::NoFocus);
    scroller->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    contents->setMinimumWidth(1);
    return scroller;
}

void RunPanel::addResultButtons(QLayout& row) {
    m_pinButton = named(new QPushButton(tr("Pin"), this), "pinButton", tr("Pin"));
    m_pinButton->setToolTip(tr(
        "Run this call again after every edit, with this input, and expect this result, these arrays and this output"));
    m_replayButton = named(new QPushButton(tr("Replay"), this), "replayButton", tr("Replay in the stepper"));
    m_replayButton->setToolTip(tr("Run it in the stepper, to see what went wrong and go back from there"));
    row.addWidget(m_pinButton);
    row.addWidget(m_replayButton);
    row.addWidget(m_linkButton = makeLinkButton(m_links, "linkButton"));
    connect(m_pinButton, &QPushButton::clicked, this, [this] {
        Q_EMIT pinRequested({*m_lastJob.function, m_lastJob.arguments, m_lastResult.value.value_or(""), m_lastInput,
                             m_lastOutput == "" ? std::nullopt : m_lastOutput, arraysLeft()});
    });
    connect(m_replayButton, &QPushButton::clicked, this, [this] { Q_EMIT replayRequested(m_lastJob, m_lastInput); });
}

std::vector<std::string> RunPanel::arraysLeft() const {
    const std::vector<ChangedArgument>& changes = m_lastResult.changedArguments;
    const llvm::Function* function =
        llvm::expectedToOptional(findDefinition(m_document.snapshot().module(), *m_lastJob.function, "pin"))
            .value_or(nullptr);
    std::vector<std::string> arrays;
    if (changes.empty() || !function)
        return arrays;
    for (const auto& [parameter, text] : llvm::zip(function->args(), m_lastJob.arguments)) {
        llvm::StringRef given = llvm::StringRef(text).trim();
        given.consume_front(nameOf(*parameter.getType()) + " ");
        if (const auto change = std::ranges::find(changes, nameOf(parameter), &ChangedArgument::name);
            change != changes.end())
            arrays.push_back(change->contents);
        else if (parameter.getType()->isPointerTy() && !given.starts_with('@') &&
                 (given.ends_with(']') || given.ends_with('"')))
            arrays.push_back(given.ltrim().str());
    }
    return arrays;
}

QWidget* RunPanel::makeResultSide() {
    m_status->setTextFormat(Qt::PlainText);
    m_status->setTextInteractionFlags(Qt::TextSelectableByMouse);
    m_status->setWordWrap(true);
    m_status->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
    m_timeLimit->setRange(0, 3600);
    m_timeLimit->setValue(10);
    m_timeLimit->setPrefix(tr("Limit "));
    m_timeLimit->setSuffix(tr(" s"));
    m_timeLimit->setSpecialValueText(tr("No limit"));
    m_timeLimit->setButtonSymbols(QAbstractSpinBox::NoButtons);
    m_timeLimit->setToolTip(tr("How long a run may take. Type 0 for no limit."));
    m_output->setPlaceholderText(tr("What the program prints appears here."));
    m_notes->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    m_notes->hide();
    connect(m_notes, &NoteList::countChanged, m_notes, [this](int count) { m_notes->setVisible(count > 0); });
    m_output->setMinimumHeight(m_input->minimumHeight());

    auto* row = new QHBoxLayout;
    row->addWidget(m_status, 1);
    addResultButtons(*row);
    auto* side = new QWidget;
    auto* column = new QVBoxLayout(side);
    column->addLayout(row);
    column->addWidget(m_notes);
    column->addWidget(m_output, 1);
    return side;
}

void RunPanel::setFunction(FunctionId function) {
    if (!m_isPointing)
        m_chooser->choose(function);
}

void RunPanel::follow(const Change& change) {
    if (change.extent == Change::Extent::Annotations)
        return;
    if (change.extent >= Change::Extent::Symbols)
        m_chooser->listFunctionsOf(m_document.snapshot());
    showChosenFunction();
}

void RunPanel::markOutdated() {
    m_notes->showNotes({});
    updateButtons();
    if (!isRunning())
        showStatus(tr("Before the last change: %1").arg(m_status->text()), &Theme::mutedText);
}

void RunPanel::showChosenFunction() {
    m_arguments->showFunction(m_chooser->function(), m_document.snapshot().find(m_chooser->function()));
    updateButtons();
}

std::optional<RunJob> RunPanel::chosenCall() {
    const llvm::Function* function = m_document.snapshot().find(m_chooser->function());
    QString obstacle;
    if (m_document.textError())
        obstacle = tr("Nothing can run while the text does not parse.");
    else if (!function)
        obstacle = tr("There is no function to run.");
    else if (m_links.obstacle())
        obstacle = m_links.obstacle()->section('\n', 0, 1);
    else if (const QString empty = m_arguments->focusFirstEmptyField(); !empty.isEmpty())
        obstacle = tr("Type a value for %1, then press Enter.").arg(empty);
    if (!obstacle.isEmpty()) {
        if (!isRunning())
            m_result.end();
        showStatus(obstacle, &Theme::warning);
        m_notes->showNotes({});
        updateButtons();
        return std::nullopt;
    }
    return jobFor(*function);
}

std::string RunPanel::input() const {
    return m_input->toPlainText().toStdString();
}

void RunPanel::run() {
    m_links.whenReady([this] { start(); });
    if (!m_links.isReady() && !isRunning())
        showStatus(tr("Reading the linked files…"), &Theme::mutedText);
}

void RunPanel::start() {
    const std::optional<RunJob> job = chosenCall();
    if (!job)
        return;
    m_lastJob = *job;
    m_lastInput = input();
    m_lastOutput = "";
    m_runner.start(*job, {.limits = {.outputBytes = mostOutput}, .input = m_lastInput});
    m_result.begin();
    m_output->startAfresh();
    m_notes->showNotes({});
    showStatus(tr("Running %1…").arg(m_chooser->currentText()), &Theme::mutedText);
    updateButtons();
    Q_EMIT runningChanged(true);
}

RunJob RunPanel::jobFor(const llvm::Function& function) const {
    return {.source = m_document.text(),
            .function = nameOf(function),
            .arguments = m_arguments->arguments(),
            .timeout = std::chrono::seconds(m_timeLimit->value()),
            .streamsLines = true,
            .linking = m_links.linking()};
}

void RunPanel::stop() {
    m_runner.stop();
}

void RunPanel::finish(const RunResult& result) {
    m_lastResult = result;
    if (m_result.isCurrent())
        showStatus(summaryOf(result), inkOf(result.outcome));
    else
        showStatus(tr("Before the last change: %1").arg(summaryOf(result)), &Theme::mutedText);
    for (const ChangedArgument& argument : result.changedArguments)
        m_output->addNote(tr("%1 now holds %2")
                              .arg(QString::fromStdString(argument.name), QString::fromStdString(argument.contents)));
    updateButtons();
    Q_EMIT runningChanged(false);
    if (m_result.isCurrent())
        m_notes->showNotes(notesOn(result, m_lastJob, m_editor, m_links, std::bind_front(&RunPanel::subjectOf, this)));
    pointAt(result.location);
}

ValueId RunPanel::subjectOf(Location location) const {
    const bool isInDocument = location && ProgramLines(m_lastJob.source, m_lastJob.linking).split(location).unit == 0;
    return isInDocument && m_result.isOfThisText() ? subjectAt(location, m_document.snapshot(), m_document.sourceMap())
                                                   : ValueId();
}

void RunPanel::pointAt(Location location) {
    const auto instruction = subjectOf(location).as<InstructionId>();
    const QScopedValueRollback pointing(m_isPointing, true);
    if (m_document.snapshot().find(instruction))
        Q_EMIT stoppedAt(instruction);
}

void RunPanel::showStatus(const QString& text, Ink ink) {
    const QString readable = withSourceNames(text);
    m_status->setText(readable.size() > longestStatus ? readable.left(longestStatus) + "…" : readable);
    m_status->setAccessibleDescription(m_status->text());
    m_statusInk = ink;
    colourStatus();
}

void RunPanel::colourStatus() {
    m_status->setStyleSheet("font-weight: 600; color: " + (m_theme.*m_statusInk).name());
}

void RunPanel::updateButtons() {
    const bool hasResult = m_result.isCurrent() && !isRunning();
    m_pinButton->setVisible(hasResult && m_lastResult.outcome == Outcome::Returned && !m_lastResult.calledExit());
    m_replayButton->setVisible(hasResult && m_lastResult.outcome == Outcome::Crashed);
    m_linkButton->setVisible(hasResult && m_lastResult.lacksSymbol);
    m_runButton->setEnabled(m_chooser->count() > 0);
    m_stopButton->setEnabled(isRunning());
}

} // namespace irloom
