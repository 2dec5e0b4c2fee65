#include "model/analysis/CriticalEdges.h"
#include "views/canvas/scene/Frame.h"
#include "views/overlays/figures/Arrows.h"
#include "views/overlays/kinds/Sketch.h"

#include <QPainter>

namespace irloom {
namespace {

constexpr double glowWidth = 8;
/// Below the port, where no other edge shares the way.
constexpr QPointF diamondOffset(0, 17);

QPen glowOf(const QColor& ink) {
    return {translucent(ink, 0.22F), glowWidth, Qt::SolidLine, Qt::FlatCap};
}

void paintDiamond(QPainter& painter, QPointF centre, const QColor& ink, const QColor& paper) {
    painter.setPen(QPen(paper, 1));
    painter.setBrush(ink);
    painter.drawPolygon(QPolygonF({{0, -7}, {7, 0}, {0, 7}, {-7, 0}}).translated(centre));
}

class CriticalEdgeFigure : public Figure {
public:
    explicit CriticalEdgeFigure(std::vector<EdgeId> edges) : m_ids(std::move(edges)) {}

    QRectF place(const GraphScene& scene) override {
        m_routes.clear();
        for (const EdgeId id : m_ids)
            m_routes.push_back(scene.edge(id)->points());
        return {};
    }

    void paintUnder(QPainter& painter, const GraphScene& scene, const QRectF& area) const override {
        QPainterPath all; // As one path, a trunk that many share is no darker.
        for (const QPolygonF& route : m_routes)
            if (const QPolygonF part = partWithin(route, around(area)); part.size() > 1)
                all.addPath(roundedPath(part));
        painter.strokePath(all, glowOf(scene.theme().analysis.criticalEdge));
    }

    void paintOver(QPainter& painter, const GraphScene& scene, const QRectF& area) const override {
        for (const QPolygonF& route : m_routes)
            if (showsDetail(painter) && !route.empty() && around(area).contains(route.front()))
                paintDiamond(painter, route.front() + diamondOffset, scene.theme().analysis.criticalEdge,
                             scene.theme().surface);
    }

private:
    static QRectF around(const QRectF& area) { return area.adjusted(-32, -32, 32, 32); }

    std::vector<EdgeId> m_ids;
    std::vector<QPolygonF> m_routes;
};

} // namespace

void drawCriticalEdges(Sketch& sketch) {
    const QColor ink = sketch.theme.analysis.criticalEdge;
    std::vector<EdgeId> edges;
    for (const FlowEdge edge : criticalEdges(sketch.graph))
        edges.push_back({sketch.listing.blocks[edge.from].id, edge.successor});
    const auto paintSign = [ink, paper = sketch.theme.surface](QPainter& painter, const QRectF& box) {
        painter.setPen(glowOf(ink));
        painter.drawLine(QPointF(box.left(), box.center().y()), QPointF(box.right(), box.center().y()));
        paintDiamond(painter, box.center(), ink, paper);
    };
    sketch.explain({Sketch::tr("Critical edges"), ink,
                    edges.empty() ? Sketch::tr("none in this function")
                                  : Sketch::tr("%1, each from a fork straight to a join").arg(edges.size()),
                    paintSign});
    sketch.add<CriticalEdgeFigure>(std::move(edges));
}

} // namespace irloom
