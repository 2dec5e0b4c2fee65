#include "views/inspector/Inspector.h"

#include "views/inspector/Sheets.h"

#include <QApplication>
#include <QScrollBar>

namespace irloom {

namespace {

void fillFor(Sheet& sheet, const llvm::Value* value) {
    if (const auto* instruction = llvm::dyn_cast_or_null<llvm::Instruction>(value))
        fillForInstruction(sheet, *instruction);
    else if (const auto* block = llvm::dyn_cast_or_null<llvm::BasicBlock>(value))
        fillForBlock(sheet, *block);
    else if (const auto* argument = llvm::dyn_cast_or_null<llvm::Argument>(value))
        fillForArgument(sheet, *argument);
    else if (const auto* function = llvm::dyn_cast_or_null<llvm::Function>(value))
        fillForFunction(sheet, *function);
    else if (const auto* global = llvm::dyn_cast_or_null<llvm::GlobalValue>(value))
        fillForGlobal(sheet, *global);
    else
        sheet.addNote(Inspector::tr("Select an instruction, a block or a function to see and change its details."));
}

} // namespace

Inspector::Inspector(Editor& editor, QWidget* parent)
    : QScrollArea(parent), m_editor(editor), m_sheet(new Sheet(editor)) {
    setObjectName("inspector");
    setAccessibleName(tr("Inspector"));
    setWidgetResizable(true);
    setWidget(m_sheet);
    setFocusPolicy(Qt::NoFocus);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    m_refill.setSingleShot(true);
    connect(&m_refill, &QTimer::timeout, this, &Inspector::refill);
    const auto schedule = [this] { m_refill.start(0); };
    connect(&editor.document(), &Document::changed, this, schedule);
    connect(&editor.selection(), &Selection::changed, this, schedule);
    connect(&editor.selection(), &Selection::functionChanged, this, schedule);
    refill();
}

void Inspector::refill() {
    QWidget* focused = QApplication::focusWidget();
    QString focusedName;
    if (focused && isAncestorOf(focused)) {
        focusedName = focused->objectName();
        // What was typed there is committed to the thing that it was typed for.
        focused->clearFocus();
    }
    const Selection& selection = m_editor.selection();
    ValueId subject = selection.current() ? selection.current() : selection.function();
    if (const std::optional<EdgeId> edge = selection.edge())
        subject = m_editor.snapshot().idOf(&m_editor.snapshot().find(edge->from)->back());
    const bool isSame = std::exchange(m_shown, subject) == subject;
    const int scroll = isSame ? verticalScrollBar()->value() : 0;
    m_sheet->fill([&] { fillFor(*m_sheet, m_editor.snapshot().find(subject)); });
    // The scroll bar must have its new range.
    QEvent request(QEvent::LayoutRequest);
    QApplication::sendEvent(this, &request);
    verticalScrollBar()->setValue(scroll);
    if (auto* field = focusedName.isEmpty() ? nullptr : m_sheet->findChild<QWidget*>(focusedName))
        field->setFocus(Qt::TabFocusReason);
}

} // namespace irloom
