#include "views/overlays/figures/UseFigure.h"

#include <llvm/ADT/STLExtras.h>

#include <QPainter>

#include <bit>
#include <numeric>

namespace irloom {
namespace {

constexpr unsigned mostLanes = 12;
constexpr std::size_t mostCrossings = 24;
constexpr double useLaneGap = 7;
constexpr double firstLane = 22;
/// An arrow leaves a line this far below its middle, and arrives as far above.
constexpr double lift = 4.5;
constexpr double useClearance = 15;
constexpr double outerLaneGap = 5;
constexpr std::size_t outerLanes = 5;

std::vector<InstructionId> localsUsedBy(const LineListing& line) {
    std::vector<InstructionId> used;
    for (const Row& row : line.rows)
        for (const Span& span : row.spans)
            if (span.kind == TokenKind::Local && span.value && !span.defines)
                used.push_back(span.value.as<InstructionId>());
    std::ranges::sort(used);
    used.erase(std::unique(used.begin(), used.end()), used.end());
    return used;
}

/// Just right of the line's first row of code, or of the note beside it.
QPointF endOf(std::size_t line, const BlockItem& block, const CodePainter& code) {
    const BlockShape& shape = block.geometry();
    if (shape.isCollapsed())
        return {block.box().right(), block.y() + shape.headerRect().center().y()};
    const LineListing& listing = block.listing().lines[line];
    const double x =
        shape.notes().beside.contains(listing.id)
            ? shape.gutterRect().left()
            : BlockShape::padding + code.widthOf(listing.rows[static_cast<std::size_t>(listing.firstCodeRow)]);
    return block.pos() +
           QPointF(x + 6, shape.lineRect(line).top() + (CodePainter::rowHeight * (listing.firstCodeRow + 0.5)));
}

} // namespace

UseFigure::UseFigure(const FunctionListing& listing, QColor ink) : m_ink(ink) {
    collect(listing);
    std::unordered_map<InstructionId, std::size_t> lanes;
    for (Crossing& crossing : m_crossings)
        crossing.lane = lanes.try_emplace(crossing.definition, lanes.size() % outerLanes).first->second;
    for (const BlockListing& block : listing.blocks)
        if (const auto gutter = m_gutters.find(block.id); gutter != m_gutters.end())
            assignLanes(gutter->second, block.lines.size());
}

void UseFigure::collect(const FunctionListing& listing) {
    std::unordered_map<InstructionId, std::pair<BlockId, std::size_t>> places;
    for (const BlockListing& block : listing.blocks)
        for (const auto [index, line] : llvm::enumerate(block.lines))
            places[line.id] = {block.id, index};
    for (const BlockListing& block : listing.blocks) {
        std::map<std::size_t, std::vector<std::size_t>> usesByDefinition;
        for (const auto [index, line] : llvm::enumerate(block.lines)) {
            for (const InstructionId used : localsUsedBy(line)) {
                const auto place = places.find(used); // An argument has none.
                if (place != places.end() && place->second.first == block.id)
                    usesByDefinition[place->second.second].push_back(index);
                else if (place != places.end())
                    m_crossings.push_back({used, line.id});
            }
        }
        for (auto& [definition, uses] : usesByDefinition)
            m_gutters[block.id].chains.push_back({definition, std::move(uses)});
    }
}

/// Short chains get the inner lanes. Each line has two halves: arrows arrive in the upper and leave from the lower.
void UseFigure::assignLanes(Gutter& gutter, std::size_t lineCount) {
    std::vector<unsigned> takenLanes(2 * lineCount);
    const auto halvesOf = [&](const Chain& chain) {
        const std::size_t first = std::min((2 * chain.definition) + 1, 2 * chain.uses.front());
        const std::size_t last = std::max((2 * chain.definition) + 1, 2 * chain.uses.back());
        return std::span(takenLanes).subspan(first, last - first + 1);
    };
    std::ranges::sort(gutter.chains, {},
                      [&](const Chain& each) { return std::pair(halvesOf(each).size(), each.definition); });
    for (Chain& chain : gutter.chains) {
        const std::span halves = halvesOf(chain);
        const auto lane =
            static_cast<unsigned>(std::countr_one(std::reduce(halves.begin(), halves.end(), 0U, std::bit_or())));
        gutter.laneCount = std::max(gutter.laneCount, lane + 1);
        m_hasFullGutter |= lane == mostLanes;
        if (lane == mostLanes)
            continue;
        chain.lane = lane;
        for (unsigned& taken : halves)
            taken |= 1U << lane;
    }
}

bool UseFigure::showsCrossings() const {
    return m_crossings.size() <= mostCrossings;
}

double UseFigure::gutterOf(BlockId block) const {
    const auto gutter = m_gutters.find(block);
    return gutter == m_gutters.end() ? 0 : firstLane + (useLaneGap * (gutter->second.laneCount - 1));
}

QRectF UseFigure::place(const GraphScene& scene) {
    m_lanes = Lanes(scene);
    QRectF taken;
    for (Crossing& crossing : m_crossings) {
        if (!showsCrossings())
            break;
        crossing.route = routeOf(crossing, scene);
        taken |= crossing.route.boundingRect().adjusted(-2, -2, 2, 2);
    }
    return taken;
}

/// Out of the right side of one block, along it, between the rows of blocks, and into the right side of the other.
QPolygonF UseFigure::routeOf(const Crossing& crossing, const GraphScene& scene) const {
    const auto [fromBlock, fromLine] = scene.line(crossing.definition);
    const auto [toBlock, toLine] = scene.line(crossing.use);
    const QRectF from = fromBlock->box();
    const QRectF to = toBlock->box();
    const QPointF start(from.right(), endOf(fromLine, *fromBlock, scene.code()).y() + lift);
    const QPointF end(to.right(), endOf(toLine, *toBlock, scene.code()).y() - lift);
    const double clearance = useClearance + (outerLaneGap * static_cast<double>(crossing.lane));
    const double rise = clearance / 2;
    const bool down = to.top() > from.bottom();
    const QPointF out(start.x() + clearance, down ? from.bottom() + rise : from.top() - rise);
    const QPointF in(end.x() + clearance, to.bottom() < from.top() ? to.bottom() + rise : to.top() - rise);
    QPolygonF route({start, QPointF(out.x(), start.y())});
    return straightened(route << m_lanes.route(out, in, clearance, Qt::RightEdge) << QPointF(in.x(), end.y()) << end);
}

QPen UseFigure::penFor(bool isLit) const {
    return isLit ? QPen(m_ink, 2) : QPen(translucent(m_ink, 0.55F), 1);
}

void UseFigure::paintUnder(QPainter& painter, const GraphScene& scene, const QRectF& area) const {
    const auto lit = scene.spotlight().as<InstructionId>();
    ArrowPainter arrows(painter, area);
    for (const Crossing& crossing : m_crossings)
        if (const bool isLit = crossing.definition == lit || crossing.use == lit; isLit || showsCrossings())
            arrows.paint(showsCrossings() ? crossing.route : routeOf(crossing, scene), penFor(isLit));
}

void UseFigure::paintOver(QPainter& painter, const GraphScene& scene, const QRectF& area) const {
    for (const BlockItem* block : scene.blocks())
        if (showsDetail(painter) && block->box().intersects(area) && m_gutters.contains(block->id()) &&
            !block->geometry().isCollapsed())
            paintGutter(painter, scene, *block, area);
}

void UseFigure::paintGutter(QPainter& painter, const GraphScene& scene, const BlockItem& block,
                            const QRectF& area) const {
    const auto isLit = [&](std::size_t line) { return ValueId(block.listing().lines[line].id) == scene.spotlight(); };
    const auto [first, last] = block.geometry().linesIn(area.translated(-block.pos()));
    ArrowPainter arrows(painter, area);
    for (const Chain& chain : m_gutters.at(block.id()).chains) {
        const double x = block.x() + block.geometry().gutterRect().left() + firstLane +
                         (useLaneGap * chain.lane.value_or(mostLanes));
        for (const std::size_t use : chain.uses) {
            const bool lit = isLit(chain.definition) || isLit(use);
            if ((!chain.lane && !lit) || std::max(use, chain.definition) < first ||
                std::min(use, chain.definition) >= last)
                continue;
            const QPointF start = endOf(chain.definition, block, scene.code()) + QPointF(3, lift);
            const QPointF end = endOf(use, block, scene.code()) - QPointF(0, lift);
            arrows.paint(QPolygonF({start, {x, start.y()}, {x, end.y()}, end}), penFor(lit));
        }
    }
}

} // namespace irloom
