#pragma once

#include <QListView>
#include <QStyledItemDelegate>

namespace irloom {

/// Gives each row of a list the height that all of its text needs. Qt's own wrapping measures a row wider than a style
/// sheet lets it be drawn, and so loses its end.
class WrappedRows : public QStyledItemDelegate {
public:
    /// Becomes the list's delegate and child.
    explicit WrappedRows(QListView& list);

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;

private:
    const QListView& m_list;
};

} // namespace irloom
