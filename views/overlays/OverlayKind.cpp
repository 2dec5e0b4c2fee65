#include "views/overlays/OverlayKind.h"

#include "views/overlays/kinds/Sketch.h"

namespace irloom {
namespace {

/// Some results grow with the square of the number of blocks.
constexpr std::size_t mostBlocks = 5000;

constexpr auto kinds = std::to_array<OverlayKind>({
    {"loops",
     QT_TRANSLATE_NOOP("Overlays", "&Loops"),
     QT_TRANSLATE_NOOP("Overlays", "Each loop with its header, latches, exits, depth and trip count"),
     drawLoops,
     {.tripCounts = true}},
    {"cycles", QT_TRANSLATE_NOOP("Overlays", "&Irreducible Cycles"),
     QT_TRANSLATE_NOOP("Overlays", "Cycles that can be entered at more than one block"), drawCycles},
    {"critical-edges", QT_TRANSLATE_NOOP("Overlays", "&Critical Edges"),
     QT_TRANSLATE_NOOP("Overlays", "Edges from a block with several ways out to one with several ways in"),
     drawCriticalEdges},
    {"dominators", QT_TRANSLATE_NOOP("Overlays", "&Dominator Tree"),
     QT_TRANSLATE_NOOP("Overlays", "The nearest block that every path to a block comes through"), drawDominators},
    {"post-dominators", QT_TRANSLATE_NOOP("Overlays", "&Post-dominator Tree"),
     QT_TRANSLATE_NOOP("Overlays", "The nearest block that every path from a block goes on through"),
     drawPostDominators},
    {"frontiers", QT_TRANSLATE_NOOP("Overlays", "Dominance &Frontiers"),
     QT_TRANSLATE_NOOP("Overlays", "Where a block's dominance ends, and its definitions need phis"), drawFrontiers},
    {"liveness", QT_TRANSLATE_NOOP("Overlays", "Li&veness"),
     QT_TRANSLATE_NOOP("Overlays", "The values that are still needed on entering and on leaving each block"),
     drawLiveness},
    {"def-use", QT_TRANSLATE_NOOP("Overlays", "Def-&Use Arrows"),
     QT_TRANSLATE_NOOP("Overlays", "An arrow from each result to the lines that use it"), drawUses},
    {"ranges",
     QT_TRANSLATE_NOOP("Overlays", "Known &Bits and Ranges"),
     QT_TRANSLATE_NOOP("Overlays", "What LLVM can prove about each integer"),
     drawRanges,
     {.integers = true}},
});

} // namespace

QString OverlayKind::translated(const char* text) {
    return QCoreApplication::translate("Overlays", text);
}

std::span<const OverlayKind> overlayKinds() {
    return kinds;
}

std::vector<std::string> overlayNames() {
    std::vector<std::string> names;
    for (const OverlayKind& kind : kinds)
        names.emplace_back(kind.name);
    return names;
}

OverlayChoice overlaysNamed(std::span<const std::string> names) {
    OverlayChoice choice;
    for (const OverlayKind& kind : kinds)
        if (llvm::is_contained(names, kind.name))
            choice.insert(&kind);
    return choice;
}

Wanted wantedBy(const OverlayChoice& choice) {
    Wanted wanted;
    for (const OverlayKind* kind : choice) {
        wanted.tripCounts |= kind->wanted.tripCounts;
        wanted.integers |= kind->wanted.integers;
    }
    return wanted;
}

Decoration decorate(const OverlayChoice& choice, const Snapshot& snapshot, const FunctionListing& listing,
                    const Findings& findings, const Theme& theme) {
    if (choice.empty() || listing.blocks.empty())
        return {};
    if (listing.blocks.size() > mostBlocks)
        return {.legend = {{Sketch::tr("Overlays"), theme.text,
                            Sketch::tr("not drawn for more than %L1 blocks").arg(mostBlocks)}}};
    Sketch sketch{FlowGraph(*snapshot.find(listing.id)), snapshot, listing, findings, theme};
    for (const OverlayKind* kind : choice)
        kind->draw(sketch);
    return std::move(sketch.decoration);
}

} // namespace irloom
