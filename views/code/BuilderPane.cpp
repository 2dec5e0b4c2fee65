#include "views/code/BuilderPane.h"

#include "codegen/common/builder/BuilderCode.h"
#include "views/generated/GeneratedView.h"
#include "views/text/CodeView.h"

#include <QBoxLayout>

namespace irloom {

BuilderPane::BuilderPane(Editor& editor)
    : m_editor(editor), m_view(new GeneratedView(editor.theme(), GeneratedView::Language::Cpp, "builder")),
      m_work(editor.scheduler(), {.start = [this] { refresh(); }, .pane = this}) {
    m_view->code().setAccessibleName(tr("Builder C++"));
    m_view->code().setLineWrapMode(QPlainTextEdit::WidgetWidth);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 0, 6, 6);
    column->addWidget(m_view);
    connect(&editor.selection(), &Selection::changed, &m_work, &Subscription::renew);
    connect(&editor.selection(), &Selection::functionChanged, &m_work, &Subscription::renew);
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
