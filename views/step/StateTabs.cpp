#include "views/step/StateTabs.h"

#include "model/listing/Demangle.h"
#include "views/memory/MemoryView.h"
#include "views/program/NoteList.h"
#include "views/step/VariableColumns.h"
#include "views/theme/ApplicationStyle.h"
#include "views/widgets/Labels.h"

#include <QHeaderView>
#include <QPlainTextEdit>
#include <QScrollBar>
#include <QTreeWidget>

namespace irloom {

namespace {

QStringList textsOf(const std::vector<std::string>& texts) {
    QStringList list;
    for (const std::string& text : texts)
        list << withSourceNames(QString::fromStdString(text));
    return list;
}

/// Tells a variable's row from all others, also at other moments.
QString pathOf(const QTreeWidgetItem* item) {
    return item ? pathOf(item->parent()) + '/' + item->text(0) : QString();
}

} // namespace

StateTabs::StateTabs(Stepper& stepper, const Theme& theme, QWidget* parent)
    : QTabWidget(parent), m_stepper(stepper), m_theme(theme), m_variables(addTable("variables", tr("Variables"))),
      m_variableColumns(new VariableColumns(*m_variables)), m_loop(addTable("loopTable", tr("Loop"))),
      m_calls(addTable("callStack", tr("Calls"))), m_memory(new MemoryView(theme)), m_output(new QPlainTextEdit),
      m_notes(new NoteList("stepNotes")) {
    m_variables->setHeaderHidden(true);
    m_variables->setColumnCount(3);
    m_variables->setRootIsDecorated(true);
    setTabVisible(indexOf(m_variables), false);
    m_calls->setHeaderHidden(true);
    addTab(m_memory, tr("Memory"));
    m_output->setObjectName("stepOutput");
    m_output->setAccessibleName(tr("Output so far"));
    m_output->setPlaceholderText(tr("What has been printed so far appears here."));
    m_output->setReadOnly(true);
    m_output->setFont(theme.codeFont);
    addTab(m_output, tr("Output"));
    addNotes();
    for (const auto signal : {&QTreeWidget::itemClicked, &QTreeWidget::itemActivated}) {
        connect(m_calls, signal, this,
                [this](QTreeWidgetItem* item) { m_stepper.showFrame(m_calls->indexOfTopLevelItem(item)); });
    }
    afterThemeChange(*this, [this] { colourTypes(); });
    connect(&stepper, &Stepper::changed, this, &StateTabs::refresh);
    refresh();
}

QTreeWidget* StateTabs::addTable(const QString& name, const QString& title) {
    auto* table = new QTreeWidget;
    QFont font = m_theme.codeFont;
    font.setPixelSize(12);
    table->setObjectName(name);
    table->setAccessibleName(title);
    table->setFont(font);
    table->setStyleSheet("QTreeView::item, QHeaderView::section { padding: 0 14px 0 4px; border: none; }");
    table->setRootIsDecorated(false);
    table->setUniformRowHeights(true);
    // No value is cut short, in any size of type: a table that is too wide scrolls.
    table->header()->setStretchLastSection(false);
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    addTab(table, title);
    return table;
}

void StateTabs::addNotes() {
    m_notes->setWordWrap(true);
    m_notes->setVerticalScrollMode(QAbstractItemView::ScrollPerPixel);
    setTabVisible(addTab(m_notes, tr("Notes")), false);
    connect(m_notes, &NoteList::chosen, this, &StateTabs::noteChosen);
    connect(m_notes, &NoteList::countChanged, this, [this, before = 0](int count) mutable {
        const bool isInFront = currentWidget() == m_notes;
        if (!isInFront)
            before = currentIndex();
        if (count == 0 && isInFront)
            setCurrentIndex(before);
        setTabVisible(indexOf(m_notes), count > 0);
        if (count > 0)
            setCurrentWidget(m_notes);
    });
}

void StateTabs::refresh() {
    static const StepView none;
    const StepView& view = m_stepper.view() ? *m_stepper.view() : none;
    m_notes->showNotes(view.now == view.end ? m_stepper.notes() : std::vector<RunNote>());
    showVariables(view.variables);
    showLoop(view.loop);
    m_memory->setPicture(view.memory);
    m_calls->clear();
    for (const ShownFrame& frame : view.frames)
        new QTreeWidgetItem(m_calls, textsOf({frame.call}));
    m_calls->setCurrentItem(m_calls->topLevelItem(static_cast<int>(m_stepper.frame())));
    if (const QString output = QString::fromStdString(view.output); output != m_output->toPlainText()) {
        m_output->setPlainText(output);
        m_output->moveCursor(QTextCursor::End);
    }
}

/// The tab comes up when there first is debug info, and then stays.
void StateTabs::showVariables(const std::optional<std::vector<ShownVariable>>& variables) {
    if (variables && !isTabVisible(indexOf(m_variables))) {
        setTabVisible(indexOf(m_variables), true);
        if (currentWidget() != m_notes)
            setCurrentWidget(m_variables);
    }
    QSet<QString> expanded;
    for (QTreeWidgetItemIterator each(m_variables); *each; ++each) {
        if ((*each)->isExpanded())
            expanded << pathOf(*each);
    }
    const int scroll = m_variables->verticalScrollBar()->value();
    const QSignalBlocker blocker(m_variables);
    m_variables->clear();
    std::vector<QTreeWidgetItem*> parents{m_variables->invisibleRootItem()};
    for (const ShownVariable& each : variables.value_or(std::vector<ShownVariable>())) {
        parents.resize(each.depth + 1);
        parents.push_back(new QTreeWidgetItem(parents.back(), textsOf({each.name, each.text, each.type})));
        for (const int column : {1, 2})
            parents.back()->setToolTip(column, plainToolTip(parents.back()->text(column)));
        parents.back()->setExpanded(expanded.contains(pathOf(parents.back())));
    }
    colourTypes();
    m_variableColumns->fit();
    m_variables->verticalScrollBar()->setValue(scroll);
}

void StateTabs::showLoop(const LoopTable& loop) {
    const QStringList columns =
        loop.columns.empty() ? QStringList{tr("A loop's values by iteration")} : textsOf(loop.columns);
    m_loop->clear();
    m_loop->setColumnCount(static_cast<int>(columns.size()));
    m_loop->setHeaderLabels(columns);
    for (const std::vector<std::string>& row : loop.rows)
        new QTreeWidgetItem(m_loop, textsOf(row));
    m_loop->scrollToBottom();
}

void StateTabs::colourTypes() {
    for (QTreeWidgetItemIterator each(m_variables); *each; ++each)
        (*each)->setForeground(2, m_theme.syntax.type);
}

} // namespace irloom
