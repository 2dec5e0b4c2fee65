#pragma once

#include "model/analysis/FlowGraph.h"
#include "views/canvas/decoration/Decoration.h"

#include <QPainterPath>
#include <QPen>

namespace irloom {

/// A tinted, labelled area behind some blocks and the edges between them. It leaves out all other blocks.
class RegionFigure : public Figure {
public:
    struct Look {
        QPen border;
        QString label;
        /// Qt::AlignLeft or Qt::AlignRight, along the top.
        Qt::Alignment labelSide;
        /// How many regions nest inside it, one in another, which it leaves room for.
        unsigned levelsInside = 0;
    };

    RegionFigure(BlockSet blocks, Look look) : m_blocks(std::move(blocks)), m_look(std::move(look)) {}

    QRectF place(const GraphScene& scene) override;
    void paintUnder(QPainter& painter, const GraphScene& scene, const QRectF& area) const override;
    const QPainterPath& shape() const { return m_shape; }

private:
    bool holds(BlockIndex block) const { return std::ranges::binary_search(m_blocks, block); }
    std::vector<QRectF> boxesOfBlocks(const GraphScene& scene) const;
    std::vector<QRectF> boxesOfEdges(const GraphScene& scene) const;
    std::vector<QRectF> strangersIn(const QRectF& area, const GraphScene& scene) const;
    QMarginsF padding() const;

    BlockSet m_blocks;
    Look m_look;
    QRectF m_bounds;
    QRectF m_labelBox;
    QPainterPath m_shape;
};

/// A region's specimen, for the legend.
std::function<void(QPainter&, const QRectF&)> regionSign(const QPen& border);

} // namespace irloom
