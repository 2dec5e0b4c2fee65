#include "views/code/AssemblyPane.h"

#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/AssemblyJob.h"
#include "model/core/Names.h"
#include "model/listing/Demangle.h"
#include "views/generated/GeneratedView.h"
#include "views/generated/TargetChooser.h"
#include "views/text/CodeView.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/InstIterator.h>

#include <QBoxLayout>

#include <unordered_set>

namespace irloom {

namespace {

constexpr std::chrono::milliseconds patience{700};

} // namespace

AssemblyPane::AssemblyPane(Editor& editor, const PassSession& passes, WorkerPool& pool)
    : m_editor(editor), m_passes(passes), m_pool(pool), m_chooser(new TargetChooser("assembly")),
      m_view(new GeneratedView(editor.theme(), GeneratedView::Language::Assembly, "assembly")),
      m_work(editor.scheduler(), {.isOutdatedBy = Subscription::changesCode,
                                  .outdated = [this] { forget(); },
                                  .start = [this] { refresh(); },
                                  .pane = this}) {
    m_view->code().setAccessibleName(tr("Assembly"));
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 0, 6, 6);
    column->setSpacing(4);
    column->addWidget(m_chooser);
    column->addWidget(m_view, 1);

    m_patience.setSingleShot(true);
    connect(&m_patience, &QTimer::timeout, this, [this] { m_view->tell(tr("Generating code…")); });
    connect(m_chooser, &TargetChooser::changed, &m_work, &Subscription::renew);
    connect(&editor.selection(), &Selection::functionChanged, &m_work, &Subscription::renew);
    connect(&passes, &PassSession::moved, this, [this] {
        if (std::exchange(m_showsStop, m_passes.stop().has_value()) || m_showsStop)
            m_work.renew();
    });
    connect(&editor.selection(), &Selection::changed, this, &AssemblyPane::showSelection);
    connect(&m_view->code(), &QPlainTextEdit::cursorPositionChanged, this, &AssemblyPane::selectAtCursor);
}

const NativeOptions& AssemblyPane::options() const {
    return m_chooser->options();
}

void AssemblyPane::forget() {
    m_replay.drop();
    m_sources.clear();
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
    if (m_passes.isBelowIr(stop))
        return m_view->tell(tr("The assembly that this timeline ends with is in the Passes panel, under the IR."));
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
    m_work.hold(m_pool.start(AssemblyJob{text, function, options()}, {.limits = limitsForCompiling(text.size())},
                             {.answered = deliver}));
}

void AssemblyPane::showAssembly(const FunctionAssembly& assembly, const Positions& positions) {
    std::vector<InstructionId> byOrigin{InstructionId()};
    if (const llvm::Function* function = m_editor.snapshot().find(m_editor.selection().function());
        function && !m_passes.stop()) {
        for (const llvm::Instruction& instruction : llvm::instructions(*function))
            byOrigin.push_back(m_editor.snapshot().idOf(&instruction));
    }
    QStringList lines;
    std::vector<LineSource> sources;
    for (const AssemblyLine& line : assembly.lines) {
        lines << assemblyWithSourceNames(QString::fromStdString(line.text));
        const std::size_t origin = llvm::to_underlying(line.origin);
        sources.push_back({positions.idAt(line.block).as<BlockId>(), byOrigin[origin < byOrigin.size() ? origin : 0]});
    }
    m_notes = QString::fromStdString(llvm::join(assembly.notes, "\n"));
    if (const std::optional<PassSession::Stop> stop = m_passes.stop()) {
        m_notes = (tr("At the timeline's step: %1.").arg(m_passes.titleOf(*stop)) + '\n' + m_notes).trimmed();
        sources.clear();
    }
    m_view->showCode(lines.join('\n'), m_notes);
    m_sources = std::move(sources);
    showSelection();
}

QString AssemblyPane::whyUnmarked() const {
    const ValueId current = m_editor.selection().current();
    if (m_editor.snapshot().find(current.as<BlockId>()))
        return tr("This block was merged into others, or removed.");
    if (m_editor.snapshot().find(current.as<InstructionId>()))
        return tr("No line traces back to this instruction. It may have been folded into another, moved or removed.");
    return m_notes;
}

void AssemblyPane::showSelection() {
    CodeView& code = m_view->code();
    const std::unordered_set<ValueId> selected(m_editor.selection().values().begin(),
                                               m_editor.selection().values().end());
    std::vector<int> lines;
    for (const auto [index, source] : llvm::enumerate(m_sources))
        if (selected.contains(source.block) || selected.contains(source.instruction))
            lines.push_back(static_cast<int>(index) + 1);
    code.markLines(lines);
    if (!m_sources.empty())
        m_view->showNote(lines.empty() ? whyUnmarked() : m_notes);
    if (!lines.empty() && !code.hasFocus())
        code.revealLines(lines.front(), lines.back());
}

void AssemblyPane::selectAtCursor() {
    const auto line = static_cast<std::size_t>(m_view->code().currentLine());
    if (!m_view->code().hasFocus() || line > m_sources.size())
        return;
    const LineSource& source = m_sources[line - 1];
    if (const ValueId value = source.instruction ? ValueId(source.instruction) : ValueId(source.block);
        m_editor.snapshot().find(value))
        m_editor.selection().reveal(value);
}

} // namespace irloom
