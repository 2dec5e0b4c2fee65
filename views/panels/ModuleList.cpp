#include "views/panels/ModuleList.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/edits/ValueEdits.h"
#include "model/edits/module/BodyEdits.h"
#include "model/edits/module/StructEdits.h"
#include "model/listing/Demangle.h"
#include "model/listing/ShortNames.h"
#include "views/canvas/widgets/Prompt.h"
#include "views/dialogs/SignatureDialog.h"
#include "views/dialogs/StructDialog.h"
#include "views/dialogs/TargetDialog.h"
#include "views/dialogs/VariableDialog.h"
#include "views/widgets/DragSource.h"
#include "views/widgets/Labels.h"

#include <QContextMenuEvent>
#include <QHeaderView>
#include <QMenu>
#include <QPainter>
#include <QStyledItemDelegate>

namespace irloom {

namespace {

constexpr int longestDetail = 14;

ValueId idOf(const QTreeWidgetItem* item) {
    return item ? ValueId(item->data(0, Qt::UserRole).toUInt()) : ValueId();
}

/// The bare name, if the entry is a struct's.
std::optional<std::string> structOf(const QTreeWidgetItem* item) {
    return item && !idOf(item) ? std::optional(bareName(item->text(0).toStdString())) : std::nullopt;
}

QString detailOf(const llvm::StructType& type) {
    return type.isOpaque() ? "opaque" : QString::fromStdString(counted(type.getNumElements(), "field"));
}

QString detailOf(const llvm::GlobalValue& global) {
    if (const auto* function = llvm::dyn_cast<llvm::Function>(&global))
        return function->empty() ? ModuleList::tr("declared")
                                 : ModuleList::tr("%L1 instr.").arg(function->getInstructionCount());
    const QString type = QString::fromStdString(nameOf(*global.getValueType()));
    return type.size() > longestDetail ? type.left(longestDetail - 1) + "…" : type;
}

/// Definitions first, since those are what there is to look at.
std::vector<const llvm::GlobalValue*> inListOrder(const llvm::Module& module, ModuleList::Order order) {
    std::vector<const llvm::GlobalValue*> globals;
    for (const bool isDefinition : {true, false}) {
        for (const llvm::GlobalValue& global : module.global_values()) {
            if ((llvm::isa<llvm::Function>(global) && !global.isDeclaration()) == isDefinition)
                globals.push_back(&global);
        }
    }
    if (order == ModuleList::Order::AsWritten)
        return globals;
    std::multimap<unsigned, const llvm::GlobalValue*, std::greater<>> bySize;
    for (const llvm::GlobalValue* global : globals) {
        const auto* function = llvm::dyn_cast<llvm::Function>(global);
        bySize.emplace(function ? function->getInstructionCount() : 0, global);
    }
    llvm::copy(llvm::make_second_range(bySize), globals.begin());
    return globals;
}

/// Of thousands of entries few are ever seen, so each looks up its words when it is asked for them.
class ModuleEntry : public QTreeWidgetItem {
public:
    ModuleEntry(const Editor& editor, GlobalId global) : m_editor(editor), m_global(global) {}
    ModuleEntry(const Editor& editor, const llvm::StructType& type)
        : QTreeWidgetItem({QString::fromStdString(nameOf(type)), detailOf(type)}), m_editor(editor) {}

    /// Has the list repainted only if the detail is new.
    void refresh() {
        if (std::exchange(m_lastDetail, text(1)) != text(1))
            emitDataChanged();
    }

    QVariant data(int column, int role) const override {
        if (role == Qt::UserRole)
            return m_global ? m_global.number() : QVariant();
        if (role == Qt::FontRole)
            return fontOf(column);
        if (role == Qt::TextAlignmentRole && column == 1)
            return (Qt::AlignRight | Qt::AlignVCenter).toInt();
        if (role == Qt::ToolTipRole && column == 0)
            return plainToolTip(description());
        if (const llvm::GlobalValue* global = role == Qt::DisplayRole ? m_editor.snapshot().find(m_global) : nullptr)
            return column == 0 ? readableName(*global) : detailOf(*global);
        return QTreeWidgetItem::data(column, role);
    }

private:
    QString description() const {
        const auto* function = llvm::dyn_cast_or_null<llvm::Function>(m_editor.snapshot().find(m_global));
        if (function && !function->empty())
            return text(0) + '\n' +
                   QString::fromStdString(counted(function->getInstructionCount(), "instruction") + " in " +
                                          counted(function->size(), "block"));
        return m_global ? text(0) : ModuleList::tr("%1: double-click to change its fields").arg(text(0));
    }

    QFont fontOf(int column) const {
        QFont font = column == 0 ? m_editor.theme().codeFont : m_editor.theme().uiFont;
        font.setPixelSize(column == 0 ? 12 : 11);
        return font;
    }

    const Editor& m_editor;
    GlobalId m_global;
    QString m_lastDetail;
};

/// Shortens source names to the width of their column.
class EntryPainter : public QStyledItemDelegate {
public:
    EntryPainter(const Editor& editor, QTreeWidget& list) : QStyledItemDelegate(&list), m_editor(editor), m_list(list) {
        connect(list.model(), &QAbstractItemModel::modelReset, this, [this] { m_areNamesStale = true; });
    }

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override {
        QStyledItemDelegate::initStyleOption(option, index);
        const Theme& theme = m_editor.theme();
        const QVariant id = index.data(Qt::UserRole);
        const QColor name = id.isValid() ? theme.syntax.global : theme.syntax.type;
        option->palette.setColor(QPalette::Text, index.column() == 0 ? name : theme.mutedText);
        const llvm::Value* global = m_editor.snapshot().find(ValueId(id.toUInt()));
        if (!global || names().isEmpty())
            return;
        constexpr int padding = 12;
        constexpr int narrowList = 240;
        const double letter = QFontMetricsF(option->font).horizontalAdvance('m');
        if (index.column() == 0) {
            const QString brief = names().within(global->getName(), qFloor((m_list.columnWidth(0) - padding) / letter));
            option->text = brief.isEmpty() ? option->text : brief;
        } else if (m_list.width() < narrowList && llvm::isa<llvm::Function>(global)) {
            option->text = option->text.section(' ', 0, 0);
        }
    }

private:
    const ShortNames& names() const {
        if (std::exchange(m_areNamesStale, false))
            m_names.setSymbols(llvm::to_vector(
                llvm::map_range(m_editor.snapshot().module().global_values(), std::mem_fn(&llvm::Value::getName))));
        return m_names;
    }

    const Editor& m_editor;
    const QTreeWidget& m_list;
    mutable ShortNames m_names;
    mutable bool m_areNamesStale = true;
};

} // namespace

ModuleList::ModuleList(Editor& editor, QWidget* parent) : QTreeWidget(parent), m_editor(editor) {
    setObjectName("moduleList");
    setAccessibleName(tr("Functions and globals"));
    setStyleSheet("QTreeView { margin: 0 4px; } QTreeView::item { padding: 3px 2px; border: none; }");
    setColumnCount(2);
    setItemDelegate(new EntryPainter(editor, *this));
    setHeaderHidden(true);
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    header()->setResizeContentsPrecision(0);
    connectPointer();
    addCommands();
    addModuleCommands();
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
    connect(source, &DragSource::doubleClicked, this, &ModuleList::open);
    connect(source, &DragSource::started, this, [this](QPoint pos) {
        if (const ValueId global = idOf(itemAt(pos)))
            Q_EMIT dragStarted(global);
    });
    connect(source, &DragSource::moved, this, &ModuleList::dragMoved);
    connect(source, &DragSource::dropped, this, &ModuleList::dropped);
}

void ModuleList::addCommands() {
    const auto add = [this](const QString& text, const QKeySequence& key, const std::function<void()>& run,
                            const std::function<bool()>& isOffered) {
        QAction* action = addAction(text, key, this, run);
        action->setShortcutContext(Qt::WidgetShortcut);
        m_entryCommands.emplace_back(action, isOffered);
    };
    const auto function = [this] { return idOf(currentItem()).as<FunctionId>(); };
    const auto addEdit = [=, this](const QString& text, const QKeySequence& key, const std::function<Edit()>& edit) {
        add(
            text, key, [=, this] { m_editor.report(m_editor.applyAndReveal(edit())); },
            [=, this] { return !m_editor.document().whyNot(edit()); });
    };
    const auto always = [] { return true; };
    add(
        tr("Change &Signature…"), {}, [this] { open(); },
        [=, this] { return m_editor.snapshot().find(function()) != nullptr; });
    add(tr("Change &Fields…"), {}, [this] { open(); }, [this] { return structOf(currentItem()).has_value(); });
    add(tr("Change"), Qt::Key_Return, [this] { open(); }, [] { return false; });
    add(tr("&Rename…"), Qt::Key_F2, [this] { rename(); }, always);
    addEdit(tr("D&uplicate"), Qt::CTRL | Qt::Key_D, [=] { return DuplicateFunction{function()}; });
    addEdit(tr("Add &Body"), {}, [=] { return AddBody{function()}; });
    addEdit(tr("Remove &Body"), {}, [=] { return RemoveBody{function()}; });
    add(tr("&Delete"), Qt::Key_Delete, [this] { remove(); }, always);
}

void ModuleList::addModuleCommands() {
    const auto add = [this](const QString& text, const std::function<QDialog*()>& makeDialog) {
        m_moduleCommands << new QAction(text, this);
        connect(m_moduleCommands.back(), &QAction::triggered, this, [makeDialog] { makeDialog()->open(); });
    };
    add(tr("&Global…"), [this] { return new VariableDialog(m_editor, this); });
    add(tr("Struct T&ype…"), [this] { return new StructDialog(m_editor, std::nullopt, this); });
    add(tr("&Target and Data Layout…"), [this] { return new TargetDialog(m_editor, this); });
}

void ModuleList::contextMenuEvent(QContextMenuEvent* event) {
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (QTreeWidgetItem* item = event->reason() == QContextMenuEvent::Mouse ? itemAt(event->pos()) : currentItem()) {
        setCurrentItem(item);
        for (const auto& [action, isOffered] : m_entryCommands) {
            if (isOffered())
                menu->addAction(action);
        }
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
                     m_filter.isEmpty() ? tr("Functions and globals are listed here. Start with + Function.")
                                        : tr("No name matches."));
}

void ModuleList::follow(const Change& change) {
    if (change.extent >= Change::Extent::Symbols)
        return refill();
    for (const FunctionId function : change.functions) {
        if (const auto listed = m_items.find(function); listed != m_items.end())
            static_cast<ModuleEntry*>(listed->second)->refresh();
    }
}

void ModuleList::setFilter(const QString& words) {
    m_filter = words.split(' ', Qt::SkipEmptyParts);
    refill();
}

void ModuleList::setOrder(Order order) {
    m_order = order;
    refill();
}

bool ModuleList::passesFilter(const QString& name) const {
    return llvm::all_of(m_filter, [&](const QString& word) { return name.contains(word, Qt::CaseInsensitive); });
}

void ModuleList::refill() {
    const Snapshot& snapshot = m_editor.snapshot();
    QList<QTreeWidgetItem*> items;
    m_items.clear();
    for (const llvm::GlobalValue* global : inListOrder(snapshot.module(), m_order)) {
        if (!m_filter.isEmpty() && !passesFilter(QString::fromStdString(nameOf(*global))) &&
            !passesFilter(demangledName(*global)))
            continue;
        const GlobalId id = snapshot.idOf(global);
        items << (m_items[id] = new ModuleEntry(m_editor, id));
    }
    for (const llvm::StructType* type : snapshot.annotations().structs) {
        if (passesFilter(QString::fromStdString(nameOf(*type))))
            items << new ModuleEntry(m_editor, *type);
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
    if (const ValueId global = idOf(item)) {
        m_editor.selection().select(global);
        showSelection();
    } else if (item) {
        const QSignalBlocker blocker(this);
        setCurrentIndex(indexFromItem(item));
    }
}

void ModuleList::rename() {
    const QTreeWidgetItem* item = currentItem();
    if (!item)
        return;
    const auto take = [this, global = idOf(item), type = structOf(item)](const QString& name) {
        if (type)
            return m_editor.apply(RenameStruct{*type, bareName(name.toStdString())});
        return m_editor.apply(Rename{global, name.toStdString()});
    };
    const llvm::Value* global = m_editor.snapshot().find(idOf(item));
    const QString name = global ? QString::fromStdString(nameOf(*global)) : item->text(0);
    auto* prompt =
        new Prompt({.title = tr("Rename"), .initialText = name.mid(1), .takeText = take}, m_editor.theme(), this);
    prompt->openAt(visualItemRect(item).translated(viewport()->mapToGlobal(QPoint())));
}

void ModuleList::open() {
    if (const auto type = structOf(currentItem()))
        (new StructDialog(m_editor, type, this))->open();
    else if (const auto function = idOf(currentItem()).as<FunctionId>(); m_editor.snapshot().find(function))
        SignatureDialog::change(m_editor, function, this);
}

void ModuleList::remove() {
    if (const auto type = structOf(currentItem()))
        m_editor.report(m_editor.apply(DeleteStruct{*type}));
    else if (const ValueId global = idOf(currentItem()))
        m_editor.report(m_editor.apply(Delete{{global}}));
}

} // namespace irloom
