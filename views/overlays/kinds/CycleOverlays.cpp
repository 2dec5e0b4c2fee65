#include "model/analysis/Cycles.h"
#include "views/overlays/figures/RegionFigure.h"
#include "views/overlays/kinds/Sketch.h"

namespace irloom {
namespace {

/// The tints of a deeper nest add up to one colour, and its outlines cost the square of its depth.
constexpr unsigned deepestRegion = 16;

/// A block may play one part for several loops.
void tag(Sketch& sketch, const BlockSet& blocks, const Tag& tag) {
    for (const BlockIndex block : blocks)
        if (std::vector<Tag>& tags = sketch.notesOn(block).tags; !llvm::is_contained(tags, tag))
            tags.push_back(tag);
}

/// The loops inside `loops.front()` follow it.
unsigned levelsInside(std::span<const NaturalLoop> loops) {
    unsigned deepest = loops.front().depth;
    for (auto inner = loops.begin() + 1; inner != loops.end() && inner->depth > loops.front().depth; ++inner)
        deepest = std::max(deepest, inner->depth);
    return deepest - loops.front().depth;
}

Note tripNote(const Sketch& sketch, BlockIndex header) {
    const Findings& findings = sketch.findings;
    const auto found = findings.tripCounts.find(sketch.listing.blocks[header].id);
    const bool isFound = found != findings.tripCounts.end();
    const TripCount count = isFound ? found->second : TripCount();
    Note note{.label = Sketch::tr("trip count"), .ink = sketch.theme.analysis.loop};
    if (!findings.isStale && (count.exact || count.most))
        note.items << QString::fromStdString(count.text());
    else
        note.otherwise = findings.isStale && !isFound ? "…" : QString::fromStdString(count.text());
    return note;
}

QString aboutLoops(std::size_t count, const Findings& findings) {
    if (count == 0)
        return Sketch::tr("none in this function");
    if (!findings.excuse.isEmpty())
        return Sketch::tr("trip counts are unknown: %1").arg(findings.excuse);
    return Sketch::tr("the trip count is how often the header runs");
}

} // namespace

void drawLoops(Sketch& sketch) {
    const QColor ink = sketch.theme.analysis.loop;
    const QPen border(ink, 1.2, Qt::DashLine);
    const std::vector<NaturalLoop> loops = naturalLoops(sketch.graph);
    for (const auto [index, loop] : llvm::enumerate(loops)) {
        tag(sketch, {loop.header}, {Sketch::tr("header"), ink});
        sketch.notesOn(loop.header).above.push_back(tripNote(sketch, loop.header));
        if (loop.depth > deepestRegion) {
            tag(sketch, {loop.header}, {Sketch::tr("depth %1").arg(loop.depth), ink});
            continue;
        }
        sketch.add<RegionFigure>(loop.blocks,
                                 RegionFigure::Look{border, Sketch::tr("loop, depth %1").arg(loop.depth), Qt::AlignLeft,
                                                    levelsInside(std::span(loops).subspan(index))});
    }
    for (const NaturalLoop& loop : loops) {
        tag(sketch, loop.latches, {Sketch::tr("latch"), ink});
        tag(sketch, loop.exiting, {Sketch::tr("exiting"), ink});
        tag(sketch, loop.exits, {Sketch::tr("exit"), ink});
    }
    sketch.explain({Sketch::tr("Loops"), ink, aboutLoops(loops.size(), sketch.findings), regionSign(border)});
}

void drawCycles(Sketch& sketch) {
    const QColor ink = sketch.theme.analysis.cycle;
    const QPen border(ink, 1.6, Qt::DotLine);
    const std::vector<IrreducibleCycle> cycles = irreducibleCycles(sketch.graph);
    for (const IrreducibleCycle& cycle : cycles) {
        tag(sketch, cycle.entries, {Sketch::tr("cycle entry"), ink});
        sketch.add<RegionFigure>(cycle.blocks,
                                 RegionFigure::Look{border, Sketch::tr("irreducible"), Qt::AlignRight, 1});
    }
    sketch.explain({Sketch::tr("Irreducible cycles"), ink,
                    cycles.empty() ? Sketch::tr("none in this function") : Sketch::tr("entered at more than one block"),
                    regionSign(border)});
}

} // namespace irloom
