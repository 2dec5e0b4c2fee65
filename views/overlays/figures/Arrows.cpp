#include "views/overlays/figures/Arrows.h"

#include "views/canvas/scene/Frame.h"

#include <QPainter>

namespace irloom {
namespace {

/// Past more blocks than this, an arrow goes around the whole graph.
constexpr std::size_t mostObstacles = 200;
constexpr double leastDetailedScale = 0.3;
constexpr double bleed = 32;
constexpr double dotRadius = 3;

} // namespace

Lanes::Lanes(const GraphScene& scene) {
    for (const BlockItem* block : scene.blocks()) {
        m_all |= m_boxes.emplace_back(block->box());
        m_tallest = std::max(m_tallest, m_boxes.back().height());
    }
    std::ranges::sort(m_boxes, {}, &QRectF::top);
}

std::vector<Lanes::Stretch> Lanes::blockedBetween(double top, double bottom, double clearance) const {
    std::vector<Stretch> stretches;
    for (auto box = std::ranges::lower_bound(m_boxes, top - m_tallest, {}, &QRectF::top);
         box != m_boxes.end() && box->top() < bottom; ++box) {
        if (box->bottom() > top)
            stretches.emplace_back(box->left() - clearance, box->right() + clearance);
        if (stretches.size() > mostObstacles)
            return {{m_all.left() - clearance, m_all.right() + clearance}};
    }
    std::ranges::sort(stretches);
    std::vector<Stretch> merged;
    for (const Stretch& stretch : stretches) {
        if (merged.empty() || stretch.first > merged.back().second)
            merged.push_back(stretch);
        merged.back().second = std::max(merged.back().second, stretch.second);
    }
    return merged;
}

QPolygonF Lanes::route(QPointF from, QPointF to, double clearance, Qt::Edge side) const {
    const std::vector<Stretch> blocked =
        blockedBetween(std::min(from.y(), to.y()), std::max(from.y(), to.y()), clearance);
    std::vector<double> lanes;
    for (const double wish : {from.x(), to.x()}) {
        const auto hit =
            std::ranges::find_if(blocked, [&](Stretch each) { return each.first < wish && wish < each.second; });
        if (hit == blocked.end())
            lanes.push_back(wish);
        else
            lanes.insert(lanes.end(), {hit->first, hit->second});
    }
    const double lane = std::ranges::min(lanes, {}, [&](double x) {
        const int turns = static_cast<int>(x != from.x()) + static_cast<int>(x != to.x());
        return std::tuple(std::round(std::abs(x - from.x()) + std::abs(x - to.x())), turns,
                          side == Qt::LeftEdge ? x : -x);
    });
    return QPolygonF({from, {lane, from.y()}, {lane, to.y()}, to});
}

QPolygonF straightened(const QPolygonF& route) {
    layout::Polyline line;
    for (const QPointF point : route)
        layout::extend(line, {point.x(), point.y()});
    QPolygonF corners;
    for (const auto [x, y] : line)
        corners.append({x, y});
    return corners;
}

ArrowPainter::ArrowPainter(QPainter& painter, const QRectF& area)
    : m_painter(painter), m_area(area.adjusted(-bleed, -bleed, bleed, bleed)) {}

void ArrowPainter::paint(const QPolygonF& route, const QPen& pen) {
    const QPolygonF part = partWithin(route, m_area);
    const std::size_t key = qHashBits(part.data(), static_cast<std::size_t>(part.size()) * sizeof(QPointF),
                                      qHashMulti(0, pen.color().rgba(), pen.widthF()));
    if (part.size() < 2 || !m_painted.insert(key).second)
        return;
    if (!showsDetail(m_painter)) {
        m_painter.setPen(QPen(pen.color(), 0));
        m_painter.drawPolyline(part);
        return;
    }
    m_painter.strokePath(roundedPath(part), pen);
    paintArrowhead(m_painter, part[part.size() - 2], part.back(), pen.color());
    m_painter.drawEllipse(part.front(), dotRadius, dotRadius);
}

std::function<void(QPainter&, const QRectF&)> arrowSign(const QPen& pen) {
    return [pen](QPainter& painter, const QRectF& box) {
        const double y = box.center().y();
        painter.setPen(pen);
        painter.drawLine(QPointF(box.left(), y), QPointF(box.right() - 8, y));
        paintArrowhead(painter, {box.left(), y}, {box.right(), y}, pen.color());
    };
}

bool showsDetail(const QPainter& painter) {
    return painter.worldTransform().m11() >= leastDetailedScale;
}

} // namespace irloom
