#include "views/widgets/TypeBox.h"

#include "model/core/Names.h"
#include "model/core/Snapshot.h"

#include <QLineEdit>
#include <QListView>
#include <QWheelEvent>

namespace irloom {

TypeBox::TypeBox(const Snapshot& snapshot, const QString& type, bool offersVoid) {
    constexpr std::size_t mostStructs = 200;
    setEditable(true);
    setInsertPolicy(NoInsert);
    // Completion would turn a typed i1 into i16.
    setCompleter(nullptr);
    setFocusPolicy(Qt::StrongFocus);
    setSizeAdjustPolicy(AdjustToMinimumContentsLengthWithIcon);
    setMinimumContentsLength(8);
    // Otherwise each change of style or font measures every struct's name.
    if (auto* list = qobject_cast<QListView*>(view()))
        list->setUniformItemSizes(true);
    if (offersVoid)
        addItem("void");
    addItems({"i1", "i8", "i16", "i32", "i64", "float", "double", "ptr", "[4 x i32]", "<4 x i32>", "{ i32, i32 }"});
    for (const llvm::StructType* record : llvm::ArrayRef(snapshot.annotations().structs).take_front(mostStructs))
        addItem(QString::fromStdString(nameOf(*record)));
    setCurrentIndex(findText(type));
    setEditText(type);
}

void TypeBox::changeEvent(QEvent* event) {
    QComboBox::changeEvent(event);
    // Under a style sheet, a font does not pass to children by itself.
    if (event->type() == QEvent::FontChange && lineEdit())
        lineEdit()->setFont(font());
}

void TypeBox::wheelEvent(QWheelEvent* event) {
    event->ignore();
}

} // namespace irloom
