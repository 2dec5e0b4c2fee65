#include "views/gestures/drags/BlockDrag.h"

#include "model/document/Document.h"
#include "model/document/Selection.h"
#include "model/edits/BlockEdits.h"
#include "model/edits/EdgeEdits.h"

#include <QPainter>

namespace irloom {
namespace {

constexpr double raised = 1;

} // namespace

BlockDrag::BlockDrag(CanvasContext& context, QPointF grip) : Gesture(context), m_grip(grip) {
    for (const ValueId value : context.selection().values()) {
        if (BlockItem* block = scene().block(value.as<BlockId>())) {
            m_origins[block->id()] = block->pos();
            block->setZValue(raised);
            block->setOpacity(0.9);
        }
    }
}

BlockDrag::~BlockDrag() {
    for (const auto& [id, origin] : m_origins) {
        scene().block(id)->setZValue(0);
        scene().block(id)->setOpacity(1);
    }
    scene().arrange();
}

Prospect BlockDrag::aim(const Pointer& pointer) {
    std::map<BlockId, QPointF> positions;
    PlaceBlocks move;
    Place place;
    for (const auto& [id, origin] : m_origins) {
        place = placeAt(origin + pointer.scene - m_grip);
        positions[id] = QPointF(place.x, place.y);
        move.places.emplace_back(id, place);
    }
    scene().previewPositions(positions);
    m_splice = edgeToSplice(pointer.scene);
    if (m_splice) {
        Prospect prospect = propose(splice(*m_splice, m_origins.begin()->first, place),
                                    tr("Release to splice the block into this edge"));
        if (prospect.commit) // The edge is what stays still on the screen, and the block comes to it.
            prospect.commit = [&selection = context().selection(), edge = *m_splice, commit = prospect.commit] {
                selection.selectEdge(edge);
                commit();
            };
        return prospect;
    }
    if (positions == m_origins)
        return {};
    Prospect prospect = propose(move, tr("Release to leave it here"));
    if (prospect.commit) // The selection stays as it is.
        prospect.commit = [&context = context(), move] { context.apply(move); };
    return prospect;
}

std::optional<EdgeId> BlockDrag::edgeToSplice(QPointF point) const {
    if (m_origins.size() != 1)
        return std::nullopt;
    const BlockId block = m_origins.begin()->first;
    const EdgeItem* edge =
        scene().edgeAt(point, [&](EdgeId id) { return id.from != block && scene().targetOf(id)->id() != block; });
    if (edge == nullptr || context().document().whyNot(SpliceBlock{edge->id(), block}))
        return std::nullopt;
    return edge->id();
}

/// Between blocks that the layout placed, the layout makes room for this one too.
Edit BlockDrag::splice(EdgeId edge, BlockId block, Place place) const {
    const bool amongPlaced = scene().block(edge.from)->listing().place || scene().targetOf(edge)->listing().place;
    const SpliceBlock edit{edge, block};
    return Sequence{edit.label(), {edit, PlaceBlocks{{{block, amongPlaced ? std::optional(place) : std::nullopt}}}}};
}

void BlockDrag::paintForeground(QPainter& painter) const {
    if (!m_splice)
        return;
    painter.setPen(QPen(translucent(theme().success, 0.45F), 7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
    painter.drawPolyline(scene().edge(*m_splice)->points());
}

} // namespace irloom
