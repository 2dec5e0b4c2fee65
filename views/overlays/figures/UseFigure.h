#pragma once

#include "views/overlays/figures/Arrows.h"

namespace irloom {

/// Arrows from each result to the lines that use it: in the block's gutter, or around the blocks in between.
class UseFigure : public Figure {
public:
    UseFigure(const FunctionListing& listing, QColor ink);

    bool isEmpty() const { return m_gutters.empty() && m_crossings.empty(); }
    /// If not, there are too many, and those that are left out are drawn only for the scene's spotlight.
    bool showsAll() const { return showsCrossings() && !m_hasFullGutter; }
    /// The width that the block must keep free.
    double gutterOf(BlockId block) const;

    QRectF place(const GraphScene& scene) override;
    void paintUnder(QPainter& painter, const GraphScene& scene, const QRectF& area) const override;
    void paintOver(QPainter& painter, const GraphScene& scene, const QRectF& area) const override;

private:
    /// A result and its uses in its own block, as lines of that block.
    struct Chain {
        std::size_t definition = 0;
        std::vector<std::size_t> uses;
        /// None if the gutter is full.
        std::optional<unsigned> lane;
    };
    struct Gutter {
        std::vector<Chain> chains;
        unsigned laneCount = 0;
    };
    struct Crossing {
        InstructionId definition;
        InstructionId use;
        /// The arrows of one result share a lane.
        std::size_t lane = 0;
        QPolygonF route;
    };

    void collect(const FunctionListing& listing);
    void assignLanes(Gutter& gutter, std::size_t lineCount);
    bool showsCrossings() const;
    QPolygonF routeOf(const Crossing& crossing, const GraphScene& scene) const;
    void paintGutter(QPainter& painter, const GraphScene& scene, const BlockItem& block, const QRectF& area) const;
    QPen penFor(bool isLit) const;

    QColor m_ink;
    std::unordered_map<BlockId, Gutter> m_gutters;
    std::vector<Crossing> m_crossings;
    bool m_hasFullGutter = false;
    Lanes m_lanes;
};

} // namespace irloom
