#include "views/overlays/figures/TreeFigure.h"
#include "views/overlays/kinds/Sketch.h"

#include <QPainter>

namespace irloom {
namespace {

bool hasBranches(const BlockTree& tree) {
    return std::ranges::any_of(tree, [](const auto& parent) { return parent.has_value(); });
}

Note parentNote(const Sketch& sketch, const QString& label, QColor ink, std::optional<BlockIndex> parent) {
    return {label, ink, parent ? QStringList{sketch.nameOf(*parent)} : QStringList(), 0, Sketch::tr("none")};
}

void paintRing(QPainter& painter, const QRectF& box, const QColor& ink) {
    painter.setPen(QPen(ink, 2));
    painter.setBrush(translucent(ink, 0.12F));
    painter.drawRoundedRect(box, box.height() > 20 ? 12 : 4, box.height() > 20 ? 12 : 4);
}

/// Rings the frontier of the block in the spotlight.
class FrontierFigure : public Figure {
public:
    explicit FrontierFigure(std::vector<BlockSet> frontiers) : m_frontiers(std::move(frontiers)) {}

    QRectF place(const GraphScene& /*scene*/) override { return {}; }

    void paintUnder(QPainter& painter, const GraphScene& scene, const QRectF& area) const override {
        const auto lit = std::ranges::find(scene.blocks(), scene.blockAround(scene.spotlight()));
        if (lit == scene.blocks().end())
            return;
        for (const BlockIndex block : m_frontiers[static_cast<std::size_t>(lit - scene.blocks().begin())])
            if (const QRectF ring = scene.blocks()[block]->box().adjusted(-6, -6, 6, 6); ring.intersects(area))
                paintRing(painter, ring, scene.theme().analysis.frontier);
    }

private:
    std::vector<BlockSet> m_frontiers;
};

} // namespace

void drawDominators(Sketch& sketch) {
    const QColor ink = sketch.theme.analysis.dominator;
    const QPen pen(ink, 1.5, Qt::DashLine);
    BlockTree tree = dominatorTree(sketch.graph);
    for (BlockIndex block = 0; block < tree.size(); ++block) {
        Note note = parentNote(sketch, Sketch::tr("idom"), ink, tree[block]);
        if (block != 0)
            note.otherwise = Sketch::tr("unreachable");
        sketch.notesOn(block).above.push_back(std::move(note));
    }
    sketch.explain({Sketch::tr("Dominators"), ink,
                    hasBranches(tree) ? Sketch::tr("from a block's idom") : Sketch::tr("no block dominates another"),
                    arrowSign(pen)});
    sketch.add<TreeFigure>(std::move(tree), TreeFigure::Growth::Down, pen);
}

void drawPostDominators(Sketch& sketch) {
    const QColor ink = sketch.theme.analysis.postDominator;
    QPen pen(ink, 2, Qt::CustomDashLine, Qt::RoundCap);
    pen.setDashPattern({0.1, 2.2});
    BlockTree tree = postDominatorTree(sketch.graph);
    for (BlockIndex block = 0; block < tree.size(); ++block)
        sketch.notesOn(block).below.push_back(parentNote(sketch, Sketch::tr("ipdom"), ink, tree[block]));
    sketch.explain(
        {Sketch::tr("Post-dominators"), ink,
         hasBranches(tree) ? Sketch::tr("from a block's ipdom") : Sketch::tr("no block post-dominates another"),
         arrowSign(pen)});
    sketch.add<TreeFigure>(std::move(tree), TreeFigure::Growth::Up, pen);
}

void drawFrontiers(Sketch& sketch) {
    const QColor ink = sketch.theme.analysis.frontier;
    std::vector<BlockSet> frontiers = dominanceFrontiers(sketch.graph);
    for (BlockIndex block = 0; block < frontiers.size(); ++block) {
        Note note{.label = Sketch::tr("frontier"), .ink = ink, .otherwise = Sketch::tr("empty")};
        for (const BlockIndex member : llvm::ArrayRef(frontiers[block]).take_front(Sketch::mostItems))
            note.items << sketch.nameOf(member);
        note.omitted = std::ssize(frontiers[block]) - note.items.size();
        sketch.notesOn(block).above.push_back(std::move(note));
    }
    sketch.explain({Sketch::tr("Frontiers"), ink,
                    std::ranges::all_of(frontiers, &BlockSet::empty)
                        ? Sketch::tr("all are empty, since no paths join")
                        : Sketch::tr("point at a block to ring its frontier"),
                    [ink](QPainter& painter, const QRectF& box) { paintRing(painter, box, ink); }});
    sketch.add<FrontierFigure>(std::move(frontiers));
}

} // namespace irloom
