#pragma once

#include "model/analysis/Dominance.h"
#include "views/overlays/figures/Arrows.h"

namespace irloom {

/// An arrow to each block from its parent in a tree.
class TreeFigure : public Figure {
public:
    /// A tree that grows down keeps to the right of the blocks, and one that grows up to the left.
    enum class Growth : std::uint8_t { Down, Up };

    TreeFigure(BlockTree parents, Growth growth, QPen pen)
        : m_parents(std::move(parents)), m_growth(growth), m_pen(std::move(pen)) {}

    QRectF place(const GraphScene& scene) override;
    void paintUnder(QPainter& painter, const GraphScene& scene, const QRectF& area) const override;

private:
    struct Arrow {
        QRectF from;
        QRectF to;
        QPolygonF route;
    };

    QPolygonF routeOf(const QRectF& parent, const QRectF& child, double clearance, const Lanes& lanes) const;

    BlockTree m_parents;
    Growth m_growth;
    QPen m_pen;
    /// One to each block. That to a root has no route.
    std::vector<Arrow> m_arrows;
    std::uint64_t m_arrangement = 0;
};

} // namespace irloom
