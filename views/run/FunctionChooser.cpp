#include "views/run/FunctionChooser.h"

#include "model/core/Names.h"
#include "model/core/Snapshot.h"

#include <QListView>
#include <QStandardItemModel>

namespace irloom {

FunctionChooser::FunctionChooser(QWidget* parent) : QComboBox(parent) {
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(8);
    setMaxVisibleItems(20);
    // Otherwise each change of style or parent measures every name.
    if (auto* list = qobject_cast<QListView*>(view()))
        list->setUniformItemSizes(true);
    setPlaceholderText(tr("No function to run"));
}

void FunctionChooser::listFunctionsOf(const Snapshot& snapshot) {
    const QSignalBlocker silence(this);
    const FunctionId chosen = function();
    QList<QStandardItem*> items;
    for (const llvm::Function& each : snapshot.module()) {
        if (each.isDeclaration())
            continue;
        items << new QStandardItem(QString::fromStdString(each.hasName() ? spell('@', each.getName()) : nameOf(each)));
        items.back()->setData(snapshot.idOf(&each).number(), Qt::UserRole);
    }
    clear();
    // Together, since the box and its list look at every insertion.
    if (!items.empty())
        static_cast<QStandardItemModel*>(model())->invisibleRootItem()->appendRows(items);
    setCurrentIndex(std::max(findText("@main"), 0));
    choose(chosen);
}

void FunctionChooser::choose(FunctionId function) {
    if (const int index = findData(function.number()); index >= 0)
        setCurrentIndex(index);
}

} // namespace irloom
