#include "views/passes/TracePane.h"

#include "model/listing/Demangle.h"
#include "views/generated/GeneratedView.h"
#include "views/text/CodeView.h"

namespace irloom {

TracePane::TracePane(PassSession& session, const Theme& theme)
    : QSplitter(Qt::Vertical), m_session(session),
      m_ir{new GeneratedView(theme, GeneratedView::Language::Ir, "tracedIr")},
      m_assembly{new GeneratedView(theme, GeneratedView::Language::Assembly, "tracedAssembly")} {
    m_ir.view->code().setAccessibleName(tr("The IR that the code generator got"));
    m_assembly.view->code().setAccessibleName(tr("The assembly that the code generator ends with"));
    for (Side* side : {&m_ir, &m_assembly}) {
        addWidget(side->view);
        CodeView& code = side->view->code();
        code.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
        connect(&code, &QPlainTextEdit::cursorPositionChanged, this, [this, side, &code] {
            if (const auto line = static_cast<std::size_t>(code.currentLine());
                code.hasFocus() && line <= side->origins.size())
                m_session.light(side->origins[line - 1]);
        });
    }
    setSizes({1000, 1000});
    connect(&session, &PassSession::resultChanged, this, [this] { m_function.reset(); });
    connect(&session, &PassSession::moved, this, &TracePane::showFunction);
    connect(&session, &PassSession::litChanged, this, &TracePane::showLit);
}

void TracePane::showFunction() {
    if (std::exchange(m_function, m_session.function()) == m_session.function())
        return;
    // Without origins, a cursor that new text moves lights nothing.
    m_ir.origins.clear();
    m_assembly.origins.clear();
    const GeneratedFunction* function = m_session.timeline().generatedFor(m_session.function());
    if (!function) {
        m_ir.view->tell(tr("No code is generated for this."));
        return m_assembly.view->tell({});
    }
    QStringList lines;
    std::vector<IrOrigin> origins;
    const auto add = [&](const QString& text, IrOrigin origin) {
        lines << text;
        origins.push_back(origin);
    };
    const auto showIn = [&](Side& side) {
        side.view->showCode(std::exchange(lines, {}).join('\n'));
        side.origins = std::exchange(origins, {});
    };
    const FunctionDiff input({}, function->input.thawed());
    for (const BlockListing& block : input.after().blocks) {
        add(block.name + ':', IrOrigin::None);
        for (const LineListing& line : block.lines) {
            for (const Row& row : line.rows)
                add("  " + row.text, input.originOf(line.id));
        }
    }
    showIn(m_ir);
    for (const AssemblyLine& line : function->assembly)
        add(assemblyWithSourceNames(QString::fromStdString(line.text)), line.origin);
    showIn(m_assembly);
    showLit();
}

void TracePane::showLit() {
    const IrOrigin lit = m_session.lit();
    for (const Side* side : {&m_ir, &m_assembly}) {
        std::vector<int> lines;
        for (const auto [index, origin] : llvm::enumerate(side->origins)) {
            if (origin == lit && lit != IrOrigin::None)
                lines.push_back(static_cast<int>(index) + 1);
        }
        CodeView& code = side->view->code();
        code.markLines(lines);
        if (!lines.empty() && !code.hasFocus())
            code.revealLines(lines.front(), lines.back());
    }
    const bool hasNone = lit != IrOrigin::None && !llvm::is_contained(m_assembly.origins, lit);
    m_assembly.view->showNote(hasNone ? tr("No line traces back to it. It may be folded.") : QString());
}

} // namespace irloom
