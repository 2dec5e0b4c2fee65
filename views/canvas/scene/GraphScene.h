#pragma once

#include "views/canvas/decoration/Decoration.h"
#include "views/canvas/scene/BlockItem.h"
#include "views/canvas/scene/EdgeItem.h"
#include "views/layout/Layout.h"

#include <QGraphicsScene>

#include <chrono>
#include <map>
#include <unordered_map>
#include <unordered_set>

namespace irloom {

/// A function's listing, laid out and ready to paint. It needs no view and no document, and takes no input.
class GraphScene : public QGraphicsScene {
public:
    /// Where a line stands; `block` is null if it is not shown.
    struct LinePlace {
        BlockItem* block = nullptr;
        std::size_t index = 0;

        explicit operator bool() const { return block != nullptr; }
        const LineListing& listing() const { return block->listing().lines[index]; }
    };

    explicit GraphScene(const Theme& theme, QObject* parent = nullptr);

    /// Keeps the items of the blocks and edges that were shown before, and the layout if no size, edge or place
    /// changed.
    void show(const FunctionListing& listing, Decoration decoration = {});
    /// The same, but repaints only what differs. It is for a caller that repaints when a layer changes.
    void showChanges(const FunctionListing& listing, Decoration decoration);
    /// Moves blocks for the moment, with their edges.
    void previewPositions(const std::map<BlockId, QPointF>& positions);
    /// Puts every block where the layout, or its place, says.
    void arrange();
    /// A block stays collapsed while other functions are shown.
    void setCollapsed(const std::vector<BlockId>& blocks, bool collapsed);
    void expandEverything();

    /// Later layers paint over earlier ones. A layer must be removed before it dies, unless the scene dies with it.
    void addLayer(const Layer* layer);
    void removeLayer(const Layer* layer);

    const Decoration& decoration() const { return m_decoration; }
    /// The hovered or selected argument, block or instruction, which figures may pick out.
    ValueId spotlight() const { return m_spotlight; }
    void setSpotlight(ValueId value) { m_spotlight = value; }
    using FigurePass = decltype(&Figure::paintUnder);
    void paintFigures(QPainter& painter, FigurePass pass, const QRectF& area, double opacity = 1) const;

    const CodePainter& code() const { return m_code; }
    const Theme& theme() const { return m_code.theme(); }
    /// In function order. The edges are by block and then by successor, and the drawing is parallel to both.
    const std::vector<BlockItem*>& blocks() const { return m_blocks; }
    const std::vector<EdgeItem*>& edges() const { return m_edges; }
    const layout::Drawing& drawing() const { return m_drawing; }
    /// Of the last layout: from the sizes of the blocks to finished routes.
    std::chrono::nanoseconds layoutTime() const { return m_layoutTime; }
    QRectF bounds() const { return m_bounds; }
    /// Grows whenever `arrange` may have moved something.
    std::uint64_t arrangement() const { return m_arrangement; }

    /// These find nothing for an id that is not shown.
    BlockItem* block(BlockId id) const;
    EdgeItem* edge(EdgeId id) const;
    LinePlace line(InstructionId id) const;
    BlockItem* targetOf(EdgeId id) const;
    /// The block itself, or the one that holds the instruction.
    BlockItem* blockAround(ValueId id) const;

    /// These are in scene coordinates, and empty for what is not shown.
    QRectF rectOf(ValueId blockOrLine) const;
    QRectF headerRect(BlockId id) const;
    QRectF resultRect(InstructionId id) const;
    QRectF operandRect(OperandSlot slot) const;
    QRectF successorRect(EdgeId id) const;
    /// Successor 0 of an open block is its open port.
    QRectF portRect(EdgeId id) const;

    Hit hitAt(QPointF point) const;
    /// The nearest edge within reach, whether or not a block covers it.
    EdgeItem* edgeAt(QPointF point, const std::function<bool(EdgeId)>& accepts = {}) const;

protected:
    void drawBackground(QPainter* painter, const QRectF& area) override;
    void drawForeground(QPainter* painter, const QRectF& area) override;

private:
    QRectF placeFigures();
    void measure();
    void showBlocks(const FunctionListing& listing);
    void index(BlockItem& item);
    void forget(const BlockItem& item);
    void applyDrawing();
    void showEdges();
    layout::Graph graph() const;
    void applyRoute(std::size_t edge);

    CodePainter m_code;
    std::vector<const Layer*> m_layers;
    Decoration m_decoration;
    ValueId m_spotlight;
    std::vector<BlockItem*> m_blocks;
    std::vector<EdgeItem*> m_edges;
    std::unordered_map<BlockId, std::size_t> m_blockIndex;
    std::map<EdgeId, EdgeItem*> m_edgeById;
    std::unordered_map<InstructionId, LinePlace> m_lines;
    std::unordered_map<InstructionId, BlockItem*> m_openEnds;
    layout::Graph m_graph;
    layout::Drawing m_drawing;
    /// The drawing as it was before a preview.
    std::optional<layout::Drawing> m_settled;
    /// Whether blocks or ports have come or gone since the drawing was applied.
    bool m_isRewired = false;
    std::unordered_set<BlockId> m_collapsed;
    std::uint64_t m_arrangement = 0;
    QRectF m_bounds;
    std::chrono::nanoseconds m_layoutTime{};
};

} // namespace irloom
