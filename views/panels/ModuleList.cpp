#include "views/panels/ModuleList.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/edits/ValueEdits.h"
#include "views/canvas/widgets/Prompt.h"
#include "views/dialogs/SignatureDialog.h"
#include "views/widgets/DragSource.h"
#include "views/widgets/Labels.h"

#include <QContextMenuEvent>
#include <QHeaderView>
#include <QMenu>
#include <QPainter>

namespace irloom {

namespace {

constexpr int longestDetail = 14;

ValueId idOf(const QTreeWidgetItem* item) {
    return item ? ValueId(item->data(0, Qt::UserRole).toUInt()) : ValueId();
}

QString detailOf(const llvm::GlobalValue& global) {
    if (const auto* function = llvm::dyn_cast<llvm::Function>(&global))
        return function->empty() ? ModuleList::tr("declared")
                                 : QString::fromStdString(counted(function->size(), "block"));
    const QString type = QString::fromStdString(nameOf(*global.getValueType()));
    return type.size() > longestDetail ? type.left(longestDetail - 1) + "…" : type;
}

/// Definitions first, since those are what there is to look at.
std::vector<const llvm::GlobalValue*> inListOrder(const llvm::Module& module) {
    std::vector<const llvm::GlobalValue*> globals;
    for (const bool isDefinition : {true, false}) {
        for (const llvm::GlobalValue& global : module.global_values()) {
            if ((llvm::isa<llvm::Function>(global) && !global.isDeclaration()) == isDefinition)
                globals.push_back(&global);
        }
    }
    return globals;
}

} // namespace

ModuleList::ModuleList(Editor& editor, QWidget* parent) : QTreeWidget(parent), m_editor(editor) {
    setObjectName("moduleList");
    setAccessibleName(tr("Functions and globals"));
    setStyleSheet("QTreeView { margin: 0 6px; } QTreeView::item { padding: 3px 5px; border: none; }");
    setColumnCount(2);
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    header()->setResizeContentsPrecision(0);
    connectPointer();
    addCommands();
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] { choose(selectedItems().value(0)); });
    connect(&editor.document(), &Document::changed, this, &ModuleList::follow);
    connect(&editor.selection(), &Selection::changed, this, &ModuleList::showSelection);
    connect(&editor.selection(), &Selection::functionChanged, this, &ModuleList::showSelection);
    refill();
}

/// An entry is chosen on release, so that dragging a function does not replace the graph that it is bound for.
void ModuleList::connectPointer() {
    const auto* source = new DragSource(viewport());
    connect(source, &DragSource::clicked, this, [this](QPoint pos) { choose(itemAt(pos)); });
    connect(source, &DragSource::doubleClicked, this, &ModuleList::editSignature);
    connect(source, &DragSource::started, this, [this](QPoint pos) {
        if (const ValueId global = idOf(itemAt(pos)))
            Q_EMIT dragStarted(global);
    });
    connect(source, &DragSource::moved, this, &ModuleList::dragMoved);
    connect(source, &DragSource::dropped, this, &ModuleList::dropped);
}

void ModuleList::addCommands() {
    const auto add = [this](const QString& text, const QKeySequence& key, const std::function<void()>& run) {
        QAction* action = addAction(text, key, this, run);
        action->setShortcutContext(Qt::WidgetShortcut);
        return action;
    };
    m_signatureAction = add(tr("Change &Signature…"), Qt::Key_Return, [this] { editSignature(); });
    add(tr("&Rename…"), Qt::Key_F2, [this] { rename(); });
    add(tr("&Delete"), Qt::Key_Delete, [this] {
        if (const ValueId global = idOf(currentItem()))
            m_editor.report(m_editor.apply(Delete{{global}}));
    });
}

void ModuleList::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const ValueId global =
            idOf(event->reason() == QContextMenuEvent::Mouse ? itemAt(event->pos()) : currentItem())) {
        menu->addActions(actions());
        if (!m_editor.snapshot().find(global.as<FunctionId>()))
            menu->removeAction(m_signatureAction);
        menu->addSeparator();
    }
    menu->addActions(m_insertActions);
    menu->popup(event->globalPos());
}

void ModuleList::paintEvent(QPaintEvent* event) {
    QTreeWidget::paintEvent(event);
    if (topLevelItemCount() > 0)
        return;
    QPainter painter(viewport());
    painter.setPen(m_editor.theme().mutedText);
    painter.drawText(viewport()->rect().adjusted(6, 4, -6, 0), Qt::TextWordWrap,
                     tr("Functions and globals are listed here. Start with + Function."));
}

void ModuleList::follow(const Change& change) {
    if (change.extent >= Change::Extent::Symbols)
        return refill();
    for (const FunctionId function : change.functions)
        m_items.at(function)->setText(1, detailOf(*m_editor.snapshot().find(function)));
}

void ModuleList::refill() {
    const Theme& theme = m_editor.theme();
    QFont detailFont = theme.uiFont;
    detailFont.setPixelSize(11);
    QList<QTreeWidgetItem*> items;
    m_items.clear();
    for (const llvm::GlobalValue* global : inListOrder(m_editor.snapshot().module())) {
        const ValueId id = m_editor.snapshot().idOf(global);
        auto* item = new QTreeWidgetItem({QString::fromStdString(nameOf(*global)), detailOf(*global)});
        item->setData(0, Qt::UserRole, id.number());
        item->setFont(0, theme.codeFont);
        item->setForeground(0, theme.syntax.global);
        item->setToolTip(0, plainToolTip(item->text(0)));
        item->setFont(1, detailFont);
        item->setForeground(1, theme.mutedText);
        item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
        items.append(m_items[id] = item);
    }
    const QSignalBlocker blocker(this);
    clear();
    addTopLevelItems(items);
    showSelection();
}

void ModuleList::showSelection() {
    const Selection& selection = m_editor.selection();
    const auto found = m_items.find(m_items.contains(selection.current()) ? selection.current() : selection.function());
    const QSignalBlocker blocker(this);
    setCurrentItem(found == m_items.end() ? nullptr : found->second);
}

void ModuleList::choose(const QTreeWidgetItem* item) {
    if (item)
        m_editor.selection().select(idOf(item));
}

void ModuleList::rename() {
    const QTreeWidgetItem* item = currentItem();
    if (!item)
        return;
    const auto take = [this, global = idOf(item)](const QString& name) {
        return m_editor.apply(Rename{global, name.toStdString()});
    };
    auto* prompt = new Prompt({.title = tr("Rename"), .initialText = item->text(0).mid(1), .takeText = take},
                              m_editor.theme(), this);
    prompt->openAt(visualItemRect(item).translated(viewport()->mapToGlobal(QPoint())));
}

void ModuleList::editSignature() {
    if (const auto function = idOf(currentItem()).as<FunctionId>(); m_editor.snapshot().find(function))
        SignatureDialog::change(m_editor, function, this);
}

} // namespace irloom
