#include "views/widgets/TypeBox.h"

#include "model/core/Names.h"
#include "model/core/Snapshot.h"
#include "views/widgets/ResetText.h"

#include <QLineEdit>
#include <QListView>
#include <QWheelEvent>

namespace irloom {

TypeBox::TypeBox(const Snapshot& snapshot, const QString& type, bool offersVoid) : m_offersVoid(offersVoid) {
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
    reset(snapshot, type);
}

void TypeBox::reset(const Snapshot& snapshot, const QString& type) {
    constexpr std::size_t mostStructs = 200;
    const auto structs = llvm::ArrayRef(snapshot.annotations().structs).take_front(mostStructs);
    const auto names = llvm::map_range(structs, std::mem_fn(&llvm::StructType::getName));
    if (count() == 0 || !llvm::equal(names, m_structNames)) {
        m_structNames = {names.begin(), names.end()};
        QStringList types{"i1",     "i8",  "i16",       "i32",       "i64",         "float",
                          "double", "ptr", "[4 x i32]", "<4 x i32>", "{ i32, i32 }"};
        if (m_offersVoid)
            types.prepend("void");
        for (const llvm::StructType* record : structs)
            types << QString::fromStdString(nameOf(*record));
        clear();
        addItems(types);
    }
    if (const int index = findText(type); index != currentIndex())
        setCurrentIndex(index);
    resetText(*lineEdit(), type);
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
