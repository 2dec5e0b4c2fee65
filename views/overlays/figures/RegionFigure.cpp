#include "views/overlays/figures/RegionFigure.h"

#include "views/overlays/figures/Arrows.h"

#include <QPainter>

#include <set>

namespace irloom {
namespace {

constexpr double leastPadding = 14;
constexpr double paddingPerLevel = 7;
constexpr unsigned mostLevels = 2;
constexpr double labelHeight = 24;
constexpr double labelInset = 11;
constexpr double cornerRadius = 12;
constexpr QMarginsF aroundStrangers(7, 7, 7, 11);

QColor tintOf(const QPen& border) {
    return translucent(border.color(), 0.055F);
}

/// Cuts `bounds` into bands at the tops of `blocks`, and narrows each to the blocks and `edges` in it.
std::vector<QRectF> bandsOf(const QRectF& bounds, const std::vector<QRectF>& blocks, const std::vector<QRectF>& edges) {
    std::set<double> cuts{bounds.top(), bounds.bottom()};
    for (const QRectF& box : blocks)
        if (box.top() > bounds.top() + labelHeight)
            cuts.insert(box.top());
    const std::vector<double> tops(cuts.begin(), cuts.end());
    std::vector<QRectF> bands(tops.size() - 1);
    for (const QRectF& box : llvm::concat<const QRectF>(blocks, edges)) {
        auto band = static_cast<std::size_t>(std::ranges::upper_bound(tops, box.top()) - tops.begin()) - 1;
        for (; band < bands.size() && tops[band] < box.bottom(); ++band)
            bands[band] |= QRectF(QPointF(box.left(), tops[band]), QPointF(box.right(), tops[band + 1]));
    }
    std::erase_if(bands, std::mem_fn(&QRectF::isEmpty));
    return bands;
}

/// Down the right sides and up the left ones.
QPainterPath outlineOf(const std::vector<QRectF>& bands) {
    QPolygonF corners;
    for (const QRectF& band : bands)
        corners << band.topRight() << band.bottomRight();
    for (const QRectF& band : llvm::reverse(bands))
        corners << band.bottomLeft() << band.topLeft();
    corners = straightened(corners);
    const auto towards = [&](qsizetype from, qsizetype step) {
        const QLineF side(corners[from], corners[(from + step + corners.size()) % corners.size()]);
        return side.pointAt(std::min(0.5, cornerRadius / side.length()));
    };
    QPainterPath path(towards(0, -1));
    for (qsizetype i = 0; i < corners.size(); ++i) {
        path.lineTo(towards(i, -1));
        path.quadTo(corners[i], towards(i, 1));
    }
    path.closeSubpath();
    return path;
}

QRectF unionOf(auto&& boxes) {
    QRectF all;
    for (const QRectF& box : boxes)
        all |= box;
    return all;
}

} // namespace

QMarginsF RegionFigure::padding() const {
    const double side = leastPadding + (paddingPerLevel * std::min(m_look.levelsInside, mostLevels));
    return {side, side, side, side};
}

std::vector<QRectF> RegionFigure::boxesOfBlocks(const GraphScene& scene) const {
    QMarginsF margins = padding();
    margins.setTop(std::max(margins.top(), labelHeight));
    std::vector<QRectF> boxes;
    for (const BlockIndex block : m_blocks)
        boxes.push_back(scene.blocks()[block]->box() + margins);
    return boxes;
}

std::vector<QRectF> RegionFigure::boxesOfEdges(const GraphScene& scene) const {
    const QMarginsF margins = padding() - (leastPadding / 3);
    std::vector<QRectF> boxes;
    for (const BlockIndex block : m_blocks) {
        const BlockListing& listing = scene.blocks()[block]->listing();
        for (const auto [slot, port] : llvm::enumerate(listing.ports)) {
            if (!holds(static_cast<BlockIndex>(port.target)))
                continue;
            const QPolygonF& points = scene.edge({listing.id, static_cast<unsigned>(slot)})->points();
            for (qsizetype i = 1; i < points.size(); ++i)
                boxes.push_back(QRectF(points[i - 1], points[i]).normalized() + margins);
        }
    }
    return boxes;
}

std::vector<QRectF> RegionFigure::strangersIn(const QRectF& area, const GraphScene& scene) const {
    std::vector<QRectF> boxes;
    const layout::Box bounds{area.left(), area.top(), area.right(), area.bottom()};
    const std::vector<layout::Box>& all = scene.drawing().boxes;
    for (BlockIndex block = 0; block < all.size(); ++block)
        if (all[block].overlaps(bounds) && !holds(block))
            boxes.push_back(scene.blocks()[block]->box() + aroundStrangers);
    return boxes;
}

/// A plain rectangle where no other block is in the way. Otherwise a staircase, with a hole for each that still is.
QRectF RegionFigure::place(const GraphScene& scene) {
    const std::vector<QRectF> blocks = boxesOfBlocks(scene);
    const std::vector<QRectF> edges = boxesOfEdges(scene);
    m_bounds = unionOf(llvm::concat<const QRectF>(blocks, edges));
    const std::vector<QRectF> strangers = strangersIn(m_bounds, scene);
    const std::vector<QRectF> bands = strangers.empty() ? std::vector{m_bounds} : bandsOf(m_bounds, blocks, edges);
    m_shape = outlineOf(bands);
    for (const QRectF& stranger : strangers) {
        const QRectF hole = unionOf(llvm::map_range(bands, [&](const QRectF& band) { return band & stranger; }));
        if (!hole.isEmpty())
            m_shape.addRoundedRect(hole, cornerRadius, cornerRadius);
    }
    m_labelBox = {bands.front().topLeft(), QSizeF(bands.front().width(), labelHeight)};
    return m_bounds;
}

void RegionFigure::paintUnder(QPainter& painter, const GraphScene& scene, const QRectF& area) const {
    if (!m_bounds.intersects(area))
        return;
    painter.fillPath(m_shape, tintOf(m_look.border));
    QPen border = showsDetail(painter) ? m_look.border : QPen(m_look.border.color(), 0);
    border.setColor(translucent(border.color(), 0.55F));
    painter.strokePath(m_shape, border);
    if (!showsDetail(painter))
        return;
    painter.setFont(scene.theme().captionFont);
    painter.setPen(m_look.border.color());
    painter.drawText(m_labelBox.adjusted(labelInset, 0, -labelInset, 0),
                     static_cast<int>(m_look.labelSide | Qt::AlignVCenter), m_look.label);
}

std::function<void(QPainter&, const QRectF&)> regionSign(const QPen& border) {
    return [border](QPainter& painter, const QRectF& box) {
        painter.setPen(border);
        painter.setBrush(tintOf(border));
        painter.drawRoundedRect(box, 4, 4);
    };
}

} // namespace irloom
