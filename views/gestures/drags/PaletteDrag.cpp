#include "views/gestures/drags/PaletteDrag.h"

#include "model/document/Preview.h"
#include "model/edits/code/Drops.h"
#include "views/canvas/layers/SelectionLayer.h"
#include "views/gestures/context/Questions.h"

namespace irloom {

PaletteDrag::PaletteDrag(CanvasContext& context, PaletteItem item)
    : Gesture(context), m_item(std::move(item)), m_preview(previewOf(m_item)) {}

Prospect PaletteDrag::aim(const Pointer& pointer) {
    m_replaced = {};
    if (pointer.hit.isOnBlock()) {
        BlockItem& block = *scene().block(pointer.hit.block);
        return aimAt(block, block.mapFromScene(pointer.scene).y());
    }
    m_gap.close();
    if (pointer.isOverCanvas && scene().blocks().empty())
        return {.refusal = tr("Add a function first: instructions live in its blocks.")};
    return {.hint = tr("Drop %1 into a block").arg(m_item.label)};
}

Prospect PaletteDrag::aimAt(BlockItem& block, double y) {
    const BlockListing& listing = block.listing();
    const std::size_t wish = m_item.isTerminator() ? listing.lines.size() : block.geometry().insertionAt(y);
    const std::size_t before = snapped(listing, wish, m_item.isPhi());
    const Position position = positionAt(listing, before);
    Prospect prospect = propose(dropOf(m_item, position), hintFor(listing, position));
    m_gap.close();
    if (!prospect.commit)
        return prospect;
    if (m_item.isTerminator() && !listing.isOpen())
        m_replaced = listing.lines.back().id;
    else
        m_gap.open(block, before);
    prospect.commit = [&context = context(), item = m_item, position] { insertFromPalette(context, item, position); };
    return prospect;
}

QString PaletteDrag::hintFor(const BlockListing& block, Position position) const {
    if (m_item.isTerminator())
        return tr("Release to end %1 with %2").arg(block.name, m_item.label);
    if (position.before)
        return tr("Release to insert %1 before %2").arg(m_item.label, context().nameOf(position.before));
    return tr("Release to add %1 to %2").arg(m_item.label, block.name);
}

void PaletteDrag::paintLine(QPainter& painter, const BlockShape& block, std::size_t line) const {
    if (block.listing().lines[line].id == m_replaced)
        paintPatch(painter, block.lineRect(line).adjusted(6, 1, -6, -1), theme().selection, theme().accent);
}

} // namespace irloom
