#include "views/code/BuilderPane.h"

#include "codegen/common/builder/BuilderCode.h"
#include "views/code/GeneratedView.h"
#include "views/text/CodeView.h"

#include <QBoxLayout>

namespace irloom {

BuilderPane::BuilderPane(Editor& editor)
    : m_editor(editor), m_view(new GeneratedView(editor.theme(), GeneratedView::Language::Cpp, "builder")) {
    m_view->code().setAccessibleName(tr("Builder C++"));
    m_view->code().setLineWrapMode(QPlainTextEdit::WidgetWidth);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 0, 6, 6);
    column->addWidget(m_view);
    m_timer.setSingleShot(true);
    connect(&m_timer, &QTimer::timeout, this, &BuilderPane::refresh);
    connect(&editor.document(), &Document::changed, this, &BuilderPane::invalidate);
    connect(&editor.selection(), &Selection::changed, this, &BuilderPane::invalidate);
    connect(&editor.selection(), &Selection::functionChanged, this, &BuilderPane::invalidate);
}

void BuilderPane::paintEvent(QPaintEvent*) {
    if (m_isOutdated)
        m_timer.start();
}

void BuilderPane::invalidate() {
    m_isOutdated = true;
    m_timer.start();
}

std::vector<ValueId> BuilderPane::subjects() const {
    const Selection& selection = m_editor.selection();
    if (!selection.values().empty())
        return selection.values();
    if (const llvm::BasicBlock* from = selection.edge() ? m_editor.snapshot().find(selection.edge()->from) : nullptr)
        return {m_editor.snapshot().idOf(from->getTerminator())};
    return {selection.function()};
}

void BuilderPane::refresh() {
    if (visibleRegion().isEmpty())
        return;
    m_isOutdated = false;
    const bool isOtherSubject = std::exchange(m_shown, subjects()) != subjects();
    std::vector<const llvm::Value*> parts;
    for (const ValueId subject : m_shown)
        if (const llvm::Value* part = m_editor.snapshot().find(subject))
            parts.push_back(part);
    if (parts.empty())
        return m_view->tell(tr("Shows the C++ that makes a function, a block or an instruction with LLVM's IRBuilder. "
                               "Add a function to see it."));
    llvm::Expected<BuilderCode> code = builderExcerpt(parts);
    if (!code)
        return m_view->tellFailure(*refusalOf(code.takeError()));
    m_view->showCode(QString::fromStdString(code->text).trimmed(),
                     code->omitsDebugInfo ? tr("Debug info is left out.") : QString());
    if (isOtherSubject)
        m_view->code().startAtLine(code->firstOwnLine);
}

} // namespace irloom
