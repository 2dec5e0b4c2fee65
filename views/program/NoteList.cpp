#include "views/program/NoteList.h"

#include "views/widgets/Labels.h"

namespace irloom {

NoteList::NoteList(const QString& name, QWidget* parent) : QListWidget(parent) {
    setObjectName(name);
    setAccessibleName(tr("Notes on the run"));
    setToolTip(tr("Click a note to go to its line"));
    setStyleSheet("QListView::item { padding: 0 4px; }");
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    for (const auto signal : {&QListWidget::itemClicked, &QListWidget::itemActivated})
        connect(this, signal, this,
                [this](const QListWidgetItem* item) { Q_EMIT chosen(RunNote(m_notes.at(row(item)))); });
}

void NoteList::showNotes(std::vector<RunNote> notes) {
    if (notes == m_notes)
        return;
    m_notes = std::move(notes);
    clear();
    for (const RunNote& note : m_notes) {
        auto* item = new QListWidgetItem(note.text, this);
        item->setToolTip(plainToolTip(note.text));
    }
    updateGeometry();
    Q_EMIT countChanged(count());
}

QSize NoteList::sizeHint() const {
    constexpr int mostRows = 3;
    return {0, (std::min(count(), mostRows) * std::max(sizeHintForRow(0), 0)) + (2 * frameWidth())};
}

} // namespace irloom
