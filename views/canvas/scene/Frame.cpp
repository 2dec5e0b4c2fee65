#include "views/canvas/scene/Frame.h"

#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace irloom {
namespace {

/// Edges are cut this far out of sight, where their ends and corners do not show.
constexpr double bleed = 32;

bool touches(QPointF a, QPointF b, const QRectF& area) {
    return std::max(a.x(), b.x()) >= area.left() && std::min(a.x(), b.x()) <= area.right() &&
           std::max(a.y(), b.y()) >= area.top() && std::min(a.y(), b.y()) <= area.bottom();
}

/// Each half of the route follows the block at its end.
QPolygonF routeOf(const EdgeItem& edge, const GraphScene& scene, const Glide& glide) {
    QPolygonF route = edge.points();
    if (glide.starts.empty())
        return route;
    const QPointF atStart = glide.offsetOf(edge.id().from);
    const QPointF atEnd = glide.offsetOf(scene.targetOf(edge.id())->id());
    for (qsizetype i = 0; i < route.size(); ++i)
        route[i] += 2 * i < route.size() ? atStart : atEnd;
    return route;
}

/// Hundreds of edges may share the piece of a trunk that is in sight. It is painted once.
void paintEdges(QPainter& painter, const GraphScene& scene, const QRectF& area, const Glide& glide) {
    std::unordered_set<std::size_t> painted;
    std::vector<std::pair<const EdgeItem*, QPolygonF>> onTop;
    for (const EdgeItem* edge : scene.edges()) {
        if (glide.starts.empty() && !edge->boundingRect().intersects(area))
            continue;
        const QPolygonF part = partWithin(routeOf(*edge, scene, glide), area);
        if (part.empty())
            continue;
        const auto [kind, closesLoop] = edge->look();
        const std::size_t key = qHashBits(part.data(), static_cast<std::size_t>(part.size()) * sizeof(QPointF),
                                          qHashMulti(0, static_cast<int>(kind), closesLoop));
        if (edge->standsOut())
            onTop.emplace_back(edge, part);
        else if (painted.insert(key).second)
            edge->paintAlong(painter, part);
    }
    for (const auto& [edge, part] : onTop)
        edge->paintAlong(painter, part);
}

} // namespace

QPolygonF partWithin(const QPolygonF& route, const QRectF& area) {
    qsizetype first = 0;
    qsizetype last = route.size() - 1;
    while (first < last && !touches(route[first], route[first + 1], area))
        ++first;
    while (first < last && !touches(route[last - 1], route[last], area))
        --last;
    QPolygonF part;
    for (qsizetype i = first; first < last && i <= last; ++i) {
        const QPointF point(std::clamp(route[i].x(), area.left(), area.right()),
                            std::clamp(route[i].y(), area.top(), area.bottom()));
        if (part.empty() || part.back() != point)
            part.append(point);
    }
    return part;
}

QPointF Glide::offsetOf(BlockId block) const {
    const auto found = starts.find(block);
    return found == starts.end() ? QPointF() : found->second * remaining;
}

void paintFrame(QPainter& painter, const GraphScene& scene, const QRectF& area, const Glide& glide, QWidget& surface) {
    // Figures stand where the blocks are going, and so appear as those arrive.
    const double presence = glide.starts.empty() ? 1 : 1 - glide.remaining;
    scene.paintFigures(painter, &Figure::paintUnder, area, presence);
    paintEdges(painter, scene, area.adjusted(-bleed, -bleed, bleed, bleed), glide);
    const auto cornerOf = [&](const BlockItem* block) { return block->pos() + glide.offsetOf(block->id()); };
    std::multimap<double, BlockItem*> inSight;
    for (BlockItem* block : scene.blocks())
        if (block->boundingRect().translated(cornerOf(block)).intersects(area))
            inSight.emplace(block->zValue(), block);
    QStyleOptionGraphicsItem option;
    for (const auto& [height, block] : inSight) {
        option.exposedRect = area.translated(-cornerOf(block));
        painter.save();
        painter.translate(cornerOf(block));
        painter.setOpacity(block->opacity());
        block->paint(&painter, &option, &surface);
        painter.restore();
    }
    scene.paintFigures(painter, &Figure::paintOver, area, presence);
}

} // namespace irloom
