#include "views/code/AssemblyPane.h"

#include "codegen/client/WorkerPool.h"
#include "codegen/common/Targets.h"
#include "codegen/jobs/AssemblyJob.h"
#include "model/core/Names.h"
#include "model/listing/Demangle.h"
#include "views/code/GeneratedView.h"
#include "views/text/CodeView.h"

#include <llvm/ADT/StringExtras.h>

#include <QBoxLayout>
#include <QComboBox>
#include <QLineEdit>

namespace irloom {

namespace {

constexpr std::chrono::milliseconds patience{700};

QString ownTarget() {
    return AssemblyPane::tr("Module's target");
}

} // namespace

AssemblyPane::AssemblyPane(Editor& editor, const PassSession& passes, WorkerPool& pool)
    : m_editor(editor), m_passes(passes), m_pool(pool), m_target(new QComboBox), m_level(new QComboBox),
      m_view(new GeneratedView(editor.theme(), GeneratedView::Language::Assembly, "assembly")),
      m_work(editor.scheduler(), {.isOutdatedBy = Subscription::changesCode,
                                  .outdated = [this] { forget(); },
                                  .start = [this] { refresh(); },
                                  .pane = this}) {
    offerTargets();
    offerLevels();
    m_view->code().setAccessibleName(tr("Assembly"));
    auto* header = new QHBoxLayout;
    header->addWidget(m_target, 1);
    header->addWidget(m_level);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 0, 6, 6);
    column->setSpacing(4);
    column->addLayout(header);
    column->addWidget(m_view, 1);

    m_patience.setSingleShot(true);
    connect(&m_patience, &QTimer::timeout, this, [this] { m_view->tell(tr("Generating code…")); });
    connect(&editor.selection(), &Selection::functionChanged, &m_work, &Subscription::renew);
    connect(&passes, &PassSession::moved, this, [this] {
        if (std::exchange(m_showsStop, m_passes.stop().has_value()) || m_showsStop)
            m_work.renew();
    });
    connect(&editor.selection(), &Selection::changed, this, &AssemblyPane::showSelection);
    connect(&m_view->code(), &QPlainTextEdit::cursorPositionChanged, this, &AssemblyPane::selectAtCursor);
}

void AssemblyPane::offerTargets() {
    m_target->setObjectName("assemblyTarget");
    m_target->setAccessibleName(tr("Target"));
    m_target->setToolTip(tr("The machine to generate code for: choose one, or type any triple and press Enter.\n"
                            "A module that names no target is compiled for this machine."));
    m_target->setEditable(true);
    m_target->setCompleter(nullptr);
    m_target->setInsertPolicy(QComboBox::NoInsert);
    m_target->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    m_target->setMaxVisibleItems(20);
    m_target->addItem(ownTarget());
    for (const std::string& target : suggestedTargets())
        m_target->addItem(QString::fromStdString(target));
    connect(m_target, &QComboBox::activated, this, &AssemblyPane::takeOptions);
    connect(m_target->lineEdit(), &QLineEdit::editingFinished, this, &AssemblyPane::takeOptions);
}

void AssemblyPane::offerLevels() {
    m_level->setObjectName("assemblyLevel");
    m_level->setAccessibleName(tr("Optimisation level"));
    m_level->setToolTip(tr("How hard the code generator works. The IR itself is compiled as it stands."));
    m_level->addItems({"O0", "O1", "O2", "O3"});
    m_level->setCurrentIndex(llvm::to_underlying(m_options.level));
    connect(m_level, &QComboBox::currentIndexChanged, this, &AssemblyPane::takeOptions);
}

void AssemblyPane::takeOptions() {
    const QString target = m_target->currentText().trimmed();
    const NativeOptions chosen{target == ownTarget() ? "" : target.toStdString(),
                               *llvm::CodeGenOpt::getLevel(m_level->currentIndex())};
    if (std::exchange(m_options, chosen) != chosen)
        m_work.renew();
}

void AssemblyPane::forget() {
    m_replay.drop();
    m_lineBlocks.clear();
    m_patience.stop();
}

void AssemblyPane::refresh() {
    if (const std::optional<PassSession::Stop> stop = m_passes.stop())
        return generateAtStop(*stop);
    const llvm::Function* function = m_editor.snapshot().find(m_editor.selection().function());
    if (const Diagnostic* problem = obstacle())
        m_view->tellFailure(tr("No assembly until this is mended: %1").arg(QString::fromStdString(problem->message)));
    else if (!function)
        m_view->tell(tr("Shows the assembly of a function, for any target. Add a function to see it."));
    else if (function->isDeclaration())
        m_view->tell(tr("%1 is only declared, and so has no assembly.").arg(QString::fromStdString(nameOf(*function))));
    else
        generate(*function);
}

/// What is wrong in another function does not matter.
const Diagnostic* AssemblyPane::obstacle() const {
    for (const Diagnostic& problem : m_editor.document().problems()) {
        const FunctionId place = m_editor.snapshot().functionOf(problem.subject);
        if ((problem.severity == Severity::Error || isUnfinished(problem)) &&
            (!place || place == m_editor.selection().function()))
            return &problem;
    }
    return nullptr;
}

void AssemblyPane::generate(const llvm::Function& function) {
    m_patience.start(patience);
    assemble(m_editor.document().text(), nameOf(function), Positions(function, m_editor.document().sourceMap()));
}

void AssemblyPane::generateAtStop(PassSession::Stop stop) {
    if (m_passes.function() == globalsName)
        return m_view->tell(tr("Choose a function above the graph to see its assembly."));
    m_patience.start(patience);
    const PassStep* step = m_passes.stepAt(stop);
    if (!step)
        return assemble(stop == 0 ? m_passes.job().source : m_passes.result().text, m_passes.function(), {});
    m_replay.start(m_passes.jobUpTo(*step), [this](const PipelineResult& replayed) {
        if (replayed)
            return assemble(replayed.text, m_passes.function(), {});
        m_patience.stop();
        m_view->tellFailure(QString::fromStdString(replayed.message));
    });
}

/// `positions` are those of the function, if it is the document's.
void AssemblyPane::assemble(const std::string& text, const std::string& function, const Positions& positions) {
    const auto deliver = [this, positions](Answer<AssemblyJob> answer) {
        m_patience.stop();
        const Assembled* assembled = answer.reply();
        if (assembled && !assembled->refusal)
            showAssembly(assembled->assembly, positions);
        else
            m_view->tellFailure(
                QString::fromStdString(assembled ? *assembled->refusal : notCompiled(*answer.failure())));
    };
    m_work.hold(m_pool.start(AssemblyJob{text, function, m_options}, {.limits = limitsForCompiling(text.size())},
                             {.answered = deliver}));
}

void AssemblyPane::showAssembly(const FunctionAssembly& assembly, const Positions& positions) {
    QStringList lines;
    std::vector<BlockId> lineBlocks;
    for (const AssemblyLine& line : assembly.lines) {
        lines << assemblyWithSourceNames(QString::fromStdString(line.text));
        lineBlocks.push_back(positions.idAt(line.block).as<BlockId>());
    }
    m_notes = QString::fromStdString(llvm::join(assembly.notes, "\n"));
    if (const std::optional<PassSession::Stop> stop = m_passes.stop()) {
        m_notes = (tr("At the timeline's step: %1.").arg(m_passes.titleOf(*stop)) + '\n' + m_notes).trimmed();
        lineBlocks.clear();
    }
    m_view->showCode(lines.join('\n'), m_notes);
    m_lineBlocks = std::move(lineBlocks);
    showSelection();
}

/// An instruction stands for its block.
std::vector<BlockId> AssemblyPane::selectedBlocks() const {
    std::vector<BlockId> blocks;
    for (const ValueId value : m_editor.selection().values()) {
        const llvm::Instruction* instruction = m_editor.snapshot().find(value.as<InstructionId>());
        if (const llvm::BasicBlock* block =
                instruction ? instruction->getParent() : m_editor.snapshot().find(value.as<BlockId>()))
            blocks.push_back(m_editor.snapshot().idOf(block));
    }
    llvm::sort(blocks);
    return blocks;
}

void AssemblyPane::showSelection() {
    CodeView& code = m_view->code();
    const std::vector<BlockId> selected = selectedBlocks();
    std::vector<int> lines;
    for (const auto [index, block] : llvm::enumerate(m_lineBlocks))
        if (llvm::binary_search(selected, block))
            lines.push_back(static_cast<int>(index) + 1);
    code.markLines(lines);
    if (!m_lineBlocks.empty())
        m_view->showNote(lines.empty() && !selected.empty() ? tr("This block was merged into others, or removed.")
                                                            : m_notes);
    if (!lines.empty() && !code.hasFocus())
        code.revealLines(lines.front(), lines.back());
}

void AssemblyPane::selectAtCursor() {
    const auto line = static_cast<std::size_t>(m_view->code().currentLine());
    if (!m_view->code().hasFocus() || line > m_lineBlocks.size())
        return;
    if (const BlockId block = m_lineBlocks[line - 1]; m_editor.snapshot().find(block))
        m_editor.selection().reveal(block);
}

} // namespace irloom
