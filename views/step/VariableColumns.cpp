#include "views/step/VariableColumns.h"

#include <QEvent>
#include <QHeaderView>
#include <QTreeWidget>

namespace irloom {

VariableColumns::VariableColumns(QTreeWidget& table) : QObject(&table), m_table(table) {
    table.header()->setSectionResizeMode(QHeaderView::Fixed);
    table.viewport()->installEventFilter(this);
    connect(&table, &QTreeWidget::itemExpanded, this, &VariableColumns::fit);
    connect(&table, &QTreeWidget::itemCollapsed, this, &VariableColumns::fit);
}

void VariableColumns::fit() {
    constexpr int leastCharacters = 8;
    const QAbstractItemView& view = m_table;
    const int least = m_table.fontMetrics().horizontalAdvance('0') * (leastCharacters + 3);
    const int names = view.sizeHintForColumn(0);
    int numbers = std::min(least, view.sizeHintForColumn(1));
    for (const QTreeWidgetItem* item = m_table.topLevelItem(0); item; item = m_table.itemBelow(item)) {
        if (item->childCount() == 0 && !item->text(1).contains(' '))
            numbers = std::max(numbers, view.sizeHintForIndex(m_table.indexFromItem(item, 1)).width());
    }
    const int room = m_table.viewport()->width() - names;
    const int types = std::min(view.sizeHintForColumn(2), std::max(least, std::min(room - numbers, room * 3 / 5)));
    m_table.setColumnWidth(0, names);
    m_table.setColumnWidth(1, std::max(numbers, std::min(view.sizeHintForColumn(1), room - types)));
    m_table.setColumnWidth(2, types);
}

bool VariableColumns::eventFilter(QObject* /*watched*/, QEvent* event) {
    if (event->type() == QEvent::Resize || event->type() == QEvent::FontChange)
        fit();
    return false;
}

} // namespace irloom
