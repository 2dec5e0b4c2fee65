#include "views/passes/DifferenceList.h"

#include "codegen/common/PassedName.h"
#include "views/widgets/Labels.h"

#include <QHeaderView>

namespace irloom {

DifferenceList::DifferenceList(PassSession& session) : m_session(session) {
    setObjectName("differences");
    setAccessibleName(tr("What differs"));
    setHeaderLabels({tr("What differs"), tr("How")});
    setRootIsDecorated(false);
    setUniformRowHeights(true);
    header()->setStretchLastSection(false);
    header()->setSectionResizeMode(0, QHeaderView::Stretch);
    header()->setSectionResizeMode(1, QHeaderView::ResizeToContents);
    connect(this, &QTreeWidget::itemSelectionChanged, this, [this] {
        if (selectedItems().isEmpty())
            return;
        m_session.showFunction(selectedItems().front()->data(0, Qt::UserRole).toString().toStdString());
        if (!m_session.stop())
            m_session.goTo(m_session.stops().back());
    });
    connect(&session, &PassSession::resultChanged, this, &DifferenceList::refill);
    connect(&session, &PassSession::moved, this, &DifferenceList::showCurrent);
}

void DifferenceList::refill() {
    const QSignalBlocker blocker(this);
    clear();
    if (!m_session.sides())
        return;
    QList<QTreeWidgetItem*> rows;
    const auto addRow = [&rows](const ItemDifference& item, const std::string& shownAs) {
        const QString how = item.isCosmetic ? tr("names or debug info") : QString(nameOf(item.change).data());
        rows << new QTreeWidgetItem({QString::fromStdString(readableFunction(item.name)), how});
        rows.back()->setData(0, Qt::UserRole, QString::fromStdString(shownAs));
        rows.back()->setToolTip(0, plainToolTip(rows.back()->text(0)));
    };
    for (const ItemDifference& function : m_session.sides()->difference.functions)
        addRow(function, function.name);
    for (const ItemDifference& global : m_session.sides()->difference.globals)
        addRow(global, std::string(globalsName));
    addTopLevelItems(rows);
}

void DifferenceList::showCurrent() {
    const QSignalBlocker blocker(this);
    const QString name = QString::fromStdString(m_session.function());
    if (m_session.stop() && !selectedItems().isEmpty() && selectedItems().front()->data(0, Qt::UserRole) == name)
        return;
    clearSelection();
    const QModelIndexList found = model()->match(model()->index(0, 0), Qt::UserRole, name, 1, Qt::MatchExactly);
    if (m_session.stop() && !found.isEmpty())
        setCurrentIndex(found.front());
}

} // namespace irloom
