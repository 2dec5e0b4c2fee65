#include "views/help/KeyList.h"

#include "views/widgets/Labels.h"

#include <QHeaderView>
#include <QLabel>
#include <QMenuBar>
#include <QTreeWidget>
#include <QVBoxLayout>

namespace irloom {

namespace {

void listKeys(const QMenu& menu, QTreeWidgetItem& group) {
    for (const QAction* action : menu.actions()) {
        if (action->menu())
            listKeys(*action->menu(), group);
        else if (!action->shortcuts().isEmpty())
            new QTreeWidgetItem(&group, {action->text().remove('&'),
                                         QKeySequence::listToString(action->shortcuts(), QKeySequence::NativeText),
                                         action->toolTip().section(" (", 0, 0)});
    }
}

} // namespace

KeyList::KeyList(const QMenuBar& bar, QWidget* parent) : QDialog(parent) {
    setWindowTitle(tr("Keys"));
    setAttribute(Qt::WA_DeleteOnClose);
    resize(QSize(900, 680).boundedTo(parent->size() * 0.95));
    auto* table = new QTreeWidget;
    table->setObjectName("keyList");
    table->setAccessibleName(windowTitle());
    table->setHeaderLabels({tr("Command"), tr("Keys"), tr("What it does")});
    table->header()->setSectionResizeMode(QHeaderView::ResizeToContents);
    for (const QAction* entry : bar.actions()) {
        auto group = std::make_unique<QTreeWidgetItem>(QStringList{entry->text().remove('&')});
        listKeys(*entry->menu(), *group);
        if (group->childCount() > 0)
            table->addTopLevelItem(group.release());
    }
    table->expandAll();
    auto* column = new QVBoxLayout(this);
    column->addWidget(table);
    column->addWidget(
        plainLabel(tr("The keys of the canvas, the stepper and the passes are listed while a document is open. "
                      "The manual's page Editing has the gestures."),
                   StyleRole::Muted));
}

} // namespace irloom
