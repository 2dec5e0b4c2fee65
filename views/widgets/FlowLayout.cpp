#include "views/widgets/FlowLayout.h"

namespace irloom {

FlowLayout::FlowLayout(QWidget* parent, int gap) : QLayout(parent) {
    setContentsMargins({});
    QLayout::setSpacing(gap);
}

FlowLayout::~FlowLayout() {
    qDeleteAll(m_items);
}

int FlowLayout::heightForWidth(int width) const {
    int height = 0;
    for (const auto& [item, rect] : arrange(width))
        height = std::max(height, rect.bottom() + 1);
    return height;
}

QSize FlowLayout::sizeHint() const {
    const auto places = arrange(std::numeric_limits<int>::max());
    return {places.empty() ? 0 : places.back().second.right() + 1, minimumSize().height()};
}

QSize FlowLayout::minimumSize() const {
    return {0, heightForWidth(std::numeric_limits<int>::max())};
}

void FlowLayout::setGeometry(const QRect& rect) {
    QLayout::setGeometry(rect);
    for (const auto& [item, place] : arrange(rect.width()))
        item->setGeometry(place.translated(rect.topLeft()));
}

std::vector<std::pair<QLayoutItem*, QRect>> FlowLayout::arrange(int width) const {
    std::vector<std::pair<QLayoutItem*, QRect>> places;
    QPoint next;
    int nextRow = 0;
    for (QLayoutItem* item : m_items) {
        if (item->isEmpty())
            continue;
        const QSize size = item->sizeHint();
        if (next.x() > 0 && size.width() > width - next.x())
            next = {0, nextRow};
        places.emplace_back(item, QRect(next, size));
        nextRow = std::max(nextRow, next.y() + size.height() + spacing());
        next.rx() += size.width() + spacing();
    }
    return places;
}

} // namespace irloom
