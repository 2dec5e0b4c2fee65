#include "views/run/FunctionChooser.h"

#include "model/core/Names.h"
#include "model/core/Snapshot.h"
#include "model/listing/Demangle.h"

#include <QListView>
#include <QStandardItemModel>

namespace irloom {

namespace {

/// Of thousands few are ever seen, so each is demangled only then.
class FunctionItem : public QStandardItem {
public:
    using QStandardItem::QStandardItem;

    QVariant data(int role) const override {
        const QVariant stored = QStandardItem::data(role);
        const QString source =
            role == Qt::DisplayRole ? sourceNameOf(bareName(stored.toString().toStdString())).full : QString();
        return source.isEmpty() ? stored : source;
    }
};

} // namespace

FunctionChooser::FunctionChooser(QWidget* parent) : QComboBox(parent) {
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(4);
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
        items << new FunctionItem(QString::fromStdString(each.hasName() ? spell('@', each.getName()) : nameOf(each)));
        items.back()->setData(snapshot.idOf(&each).number(), Qt::UserRole);
    }
    clear();
    // Together, since the box and its list look at every insertion.
    if (!items.empty())
        static_cast<QStandardItemModel*>(model())->invisibleRootItem()->appendRows(items);
    setCurrentIndex(std::max(findData(snapshot.idOf(snapshot.module().getFunction("main")).number()), 0));
    choose(chosen);
}

void FunctionChooser::choose(FunctionId function) {
    if (const int index = findData(function.number()); index >= 0)
        setCurrentIndex(index);
}

} // namespace irloom
