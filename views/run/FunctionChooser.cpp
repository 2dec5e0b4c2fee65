#include "views/run/FunctionChooser.h"

#include "model/core/Names.h"
#include "model/core/Snapshot.h"

#include <QListView>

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
    clear();
    for (const llvm::Function& each : snapshot.module())
        if (!each.isDeclaration())
            addItem(QString::fromStdString(nameOf(each)), snapshot.idOf(&each).number());
    setCurrentIndex(std::max(findText("@main"), 0));
    choose(chosen);
}

void FunctionChooser::choose(FunctionId function) {
    if (const int index = findData(function.number()); index >= 0)
        setCurrentIndex(index);
}

} // namespace irloom
