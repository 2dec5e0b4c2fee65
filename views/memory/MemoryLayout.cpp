#include "views/memory/MemoryLayout.h"

#include <algorithm>
#include <deque>

namespace irloom {

namespace {

constexpr double paperMargin = 10;
constexpr double frameGap = 8;
constexpr double columnGap = 44;
constexpr double siblingGap = 14;
constexpr double levelGap = 18;

bool isInColumn(const MemoryBox& box) {
    return box.kind == MemoryBox::Kind::Globals || box.kind == MemoryBox::Kind::Frame;
}

class Forest {
public:
    Forest(const std::vector<MemoryBox>& boxes, std::vector<QRectF>& places)
        : m_boxes(boxes), m_places(places), m_children(boxes.size()), m_isTaken(boxes.size()),
          m_isPointedAt(boxes.size()) {
        for (std::size_t box = 0; box < boxes.size(); ++box) {
            m_isTaken[box] = isInColumn(boxes[box]);
            for (const MemoryField& field : boxes[box].fields) {
                if (field.target && !m_isTaken[box] && field.target->box != box)
                    m_isPointedAt[field.target->box] = true;
            }
        }
    }

    /// A tree starts at a box that no other of the heap points at, wherever variables point into it. Rings come last.
    void place(double left) {
        double top = paperMargin;
        for (const bool takesRings : {false, true}) {
            for (std::size_t root = 0; root < m_boxes.size(); ++root) {
                if (m_isTaken[root] || (m_isPointedAt[root] && !takesRings))
                    continue;
                grow(root);
                top = placeTree(root, {left, top}) + levelGap;
            }
        }
    }

private:
    void grow(std::size_t root) {
        m_isTaken[root] = true;
        for (std::deque waiting{root}; !waiting.empty(); waiting.pop_front()) {
            Children& children = m_children[waiting.front()];
            for (const MemoryField& field : m_boxes[waiting.front()].fields) {
                if (field.target && !m_isTaken[field.target->box]) {
                    m_isTaken[field.target->box] = true;
                    children.emplace_back(waiting.emplace_back(field.target->box));
                } else if (field.state == MemoryField::State::Pointer && field.text == "null") {
                    children.emplace_back();
                }
            }
            if (children.size() != 2 || (!children[0] && !children[1]))
                std::erase(children, std::nullopt);
        }
    }

    double widthOfChildren(std::size_t box) const {
        double width = -siblingGap;
        for (const std::optional<std::size_t> child : m_children[box])
            width += (child ? widthOf(*child) : m_places[box].width() / 2) + siblingGap;
        return width;
    }
    double widthOf(std::size_t box) const { return std::max(m_places[box].width(), widthOfChildren(box)); }

    /// Returns the bottom of the tree.
    double placeTree(std::size_t box, QPointF corner) {
        const double width = widthOf(box);
        m_places[box].moveTopLeft(corner + QPointF((width - m_places[box].width()) / 2, 0));
        double bottom = m_places[box].bottom();
        QPointF next(corner.x() + ((width - widthOfChildren(box)) / 2), bottom + levelGap);
        for (const std::optional<std::size_t> child : m_children[box]) {
            if (child)
                bottom = std::max(bottom, placeTree(*child, next));
            next.rx() += (child ? widthOf(*child) : m_places[box].width() / 2) + siblingGap;
        }
        return bottom;
    }

    /// Of two, one may be missing, which keeps the other on its side.
    using Children = std::vector<std::optional<std::size_t>>;

    const std::vector<MemoryBox>& m_boxes;
    std::vector<QRectF>& m_places;
    std::vector<Children> m_children;
    std::vector<bool> m_isTaken;
    std::vector<bool> m_isPointedAt;
};

} // namespace

std::vector<QRectF> layOutMemory(const std::vector<MemoryBox>& boxes, const std::vector<QSizeF>& sizes) {
    double width = 0;
    for (std::size_t box = 0; box < boxes.size(); ++box)
        width = std::max(width, isInColumn(boxes[box]) ? sizes[box].width() : 0);
    std::vector<QRectF> places;
    double top = paperMargin;
    for (std::size_t box = 0; box < boxes.size(); ++box) {
        places.emplace_back(QPointF(paperMargin, top), sizes[box]);
        if (isInColumn(boxes[box]) && !sizes[box].isEmpty()) {
            places.back().setWidth(width);
            top = places.back().bottom() + frameGap;
        }
    }
    Forest(boxes, places).place(paperMargin + width + columnGap);
    return places;
}

} // namespace irloom
