#pragma once

#include "views/editor/Editor.h"

#include <QTreeWidget>

namespace irloom {

/// The module's functions, globals and named structs: to show, to select, and to drag onto operands.
class ModuleList : public QTreeWidget {
    Q_OBJECT

public:
    enum class Order : std::uint8_t { AsWritten, LargestFirst };

    explicit ModuleList(Editor& editor, QWidget* parent = nullptr);

    /// Lists only what has each of the words in its name, or in its source name.
    void setFilter(const QString& words);
    void setOrder(Order order);

    /// Offered in the context menu, after those for the entry under the pointer.
    void setInsertActions(QList<QAction*> actions) { m_insertActions = std::move(actions); }

    /// For the window's menu: they change the module as a whole.
    const QList<QAction*>& moduleCommands() const { return m_moduleCommands; }

Q_SIGNALS:
    void dragStarted(irloom::ValueId global);
    void dragMoved(QPoint globalPos);
    void dropped(QPoint globalPos);

protected:
    void contextMenuEvent(QContextMenuEvent* event) override;
    void paintEvent(QPaintEvent* event) override;

private:
    void connectPointer();
    void addCommands();
    void follow(const Change& change);
    void refill();
    bool passesFilter(const QString& name) const;
    void showSelection();
    void choose(const QTreeWidgetItem* item);
    void rename();
    void open();
    void remove();
    void addModuleCommands();

    Editor& m_editor;
    QStringList m_filter;
    Order m_order = Order::AsWritten;
    std::unordered_map<ValueId, QTreeWidgetItem*> m_items;
    /// Each command on an entry, and whether it is offered for the current one.
    std::vector<std::pair<QAction*, std::function<bool()>>> m_entryCommands;
    QList<QAction*> m_insertActions;
    QList<QAction*> m_moduleCommands;
};

} // namespace irloom
