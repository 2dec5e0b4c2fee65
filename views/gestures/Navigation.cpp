#include "views/gestures/Navigation.h"

#include "model/document/Selection.h"
#include "model/edits/BlockEdits.h"
#include "model/edits/InstructionEdits.h"
#include "views/gestures/drags/Gap.h"

namespace irloom {
namespace {

constexpr double nudgeStep = 20;

QPointF unitOf(Qt::ArrowType direction) {
    const double sign = direction == Qt::DownArrow || direction == Qt::RightArrow ? 1 : -1;
    return direction == Qt::UpArrow || direction == Qt::DownArrow ? QPointF(0, sign) : QPointF(sign, 0);
}

/// The nearest block that lies in `direction`. One straight ahead counts as nearer, and one that an edge joins more so.
const BlockItem* neighbour(const GraphScene& scene, const BlockItem& from, Qt::ArrowType direction) {
    const QPointF unit = unitOf(direction);
    const auto leadsTo = [&](const BlockItem& a, const BlockItem& b) {
        return std::ranges::any_of(a.listing().ports, [&](const PortListing& port) {
            return scene.blocks()[static_cast<std::size_t>(port.target)] == &b;
        });
    };
    const auto anchor = [](const BlockItem& block) { return QPointF(block.box().center().x(), block.box().top()); };
    const BlockItem* best = nullptr;
    std::pair<bool, double> least;
    for (const BlockItem* block : scene.blocks()) {
        const QPointF offset = anchor(*block) - anchor(from);
        const double ahead = QPointF::dotProduct(offset, unit);
        const bool joined = unit.x() == 0 && (leadsTo(from, *block) || leadsTo(*block, from));
        const std::pair cost{!joined, ahead + (3 * (offset - (unit * ahead)).manhattanLength())};
        if (ahead > 1 && (best == nullptr || cost < least)) {
            best = block;
            least = cost;
        }
    }
    return best;
}

ValueId stepFrom(const GraphScene& scene, const BlockItem& block, ValueId current, Qt::ArrowType direction) {
    const std::vector<LineListing>& lines = block.listing().lines;
    const GraphScene::LinePlace line = scene.line(current.as<InstructionId>());
    const std::size_t below = line ? line.index + 1 : 0;
    if (direction == Qt::DownArrow && below < lines.size() && !block.geometry().isCollapsed())
        return lines[below].id;
    if (direction == Qt::UpArrow && line)
        return line.index > 0 ? ValueId(lines[line.index - 1].id) : ValueId(block.id());
    const BlockItem* next = neighbour(scene, block, direction);
    if (next == nullptr)
        return current;
    const bool entersFromBelow =
        direction == Qt::UpArrow && !next->listing().lines.empty() && !next->geometry().isCollapsed();
    return entersFromBelow ? ValueId(next->listing().lines.back().id) : ValueId(next->id());
}

void nudgeLine(CanvasContext& context, GraphScene::LinePlace line, bool down) {
    const BlockListing& block = line.block->listing();
    const std::size_t wish = down ? line.index + 2 : std::max<std::size_t>(line.index, 1) - 1;
    const std::size_t before = snapped(block, wish, line.listing().isPhi);
    if (before != line.index && before != line.index + 1)
        context.applyAndShow(MoveInstruction{line.listing().id, positionAt(block, before)});
}

} // namespace

void moveSelection(CanvasContext& context, Qt::ArrowType direction) {
    const GraphScene& scene = context.scene();
    Selection& selection = context.selection();
    const BlockItem* block = context.currentBlock();
    if (const std::optional<EdgeId> edge = selection.edge())
        selection.reveal(direction == Qt::UpArrow ? edge->from : scene.targetOf(*edge)->id());
    else if (block != nullptr)
        selection.reveal(stepFrom(scene, *block, selection.current(), direction));
    else if (!scene.blocks().empty())
        selection.reveal(scene.blocks().front()->id());
}

void selectNextEdge(CanvasContext& context) {
    const BlockItem* block = context.currentBlock();
    if (block == nullptr || block->listing().ports.empty())
        return;
    const std::optional<EdgeId> selected = context.selection().edge();
    const auto count = static_cast<unsigned>(block->listing().ports.size());
    const EdgeId next{block->id(), selected ? (selected->successor + 1) % count : 0};
    context.selection().selectEdge(next);
    context.view().reveal(context.scene().portRect(next));
}

void nudge(CanvasContext& context, Qt::ArrowType direction) {
    const QPointF unit = unitOf(direction);
    if (const GraphScene::LinePlace line = context.scene().line(context.selection().current().as<InstructionId>())) {
        if (unit.x() == 0)
            nudgeLine(context, line, unit.y() > 0);
        return;
    }
    PlaceBlocks move;
    for (const ValueId value : context.selection().values())
        if (const BlockItem* block = context.scene().block(value.as<BlockId>()))
            move.places.emplace_back(block->id(), placeAt(block->pos() + (unit * nudgeStep)));
    if (!move.places.empty() && context.apply(move))
        context.reveal(context.selection().current());
}

} // namespace irloom
