#include "views/widgets/WrappedRows.h"

#include <QPainter>
#include <QTextLayout>

namespace irloom {

namespace {

constexpr QMargins rowPadding(9, 1, 6, 1);

/// Returns the height.
int wrap(QTextLayout& text, int rowWidth) {
    QTextOption breaks;
    breaks.setWrapMode(QTextOption::WrapAtWordBoundaryOrAnywhere);
    text.setTextOption(breaks);
    text.setText(text.text().replace('\n', QChar::LineSeparator));
    text.beginLayout();
    double height = 0;
    for (QTextLine line = text.createLine(); line.isValid(); line = text.createLine()) {
        line.setLineWidth(rowWidth - rowPadding.left() - rowPadding.right());
        line.setPosition({0, height});
        height += line.height();
    }
    text.endLayout();
    return qCeil(height);
}

} // namespace

WrappedRows::WrappedRows(QListView& list) : QStyledItemDelegate(&list), m_list(list) {
    list.setItemDelegate(this);
    list.setWordWrap(true);
    list.setResizeMode(QListView::Adjust);
    list.setVerticalScrollMode(QListView::ScrollPerPixel);
    list.setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    connect(list.model(), &QAbstractItemModel::dataChanged, this, &WrappedRows::sizeHintChanged);
}

QSize WrappedRows::sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QTextLayout text(index.data().toString(), option.font);
    const int width = m_list.viewport()->width();
    return {width, wrap(text, width) + rowPadding.top() + rowPadding.bottom()};
}

void WrappedRows::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const {
    QStyleOptionViewItem row = option;
    initStyleOption(&row, index);
    row.text.clear();
    m_list.style()->drawControl(QStyle::CE_ItemViewItem, &row, painter, &m_list);
    QTextLayout text(index.data().toString(), option.font);
    wrap(text, m_list.viewport()->width());
    painter->setPen(row.palette.color(QPalette::Text));
    text.draw(painter, row.rect.marginsRemoved(rowPadding).topLeft());
}

} // namespace irloom
