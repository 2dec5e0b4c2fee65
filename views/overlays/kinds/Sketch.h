#pragma once

#include "model/analysis/FlowGraph.h"
#include "model/core/Snapshot.h"
#include "model/listing/Listing.h"
#include "views/canvas/decoration/Decoration.h"
#include "views/overlays/kinds/Findings.h"

#include <QCoreApplication>

namespace irloom {

/// What an overlay reads, and the decoration that it adds to. Each adds one entry to the legend.
struct Sketch {
    /// A note holds no more items than this.
    static constexpr qsizetype mostItems = 150;

    FlowGraph graph;
    const Snapshot& snapshot;
    const FunctionListing& listing;
    const Findings& findings;
    const Theme& theme;
    Decoration decoration;

    static QString tr(const char* text) { return QCoreApplication::translate("Overlays", text); }

    BlockNotes& notesOn(BlockIndex block) { return decoration.notes[listing.blocks[block].id]; }
    QString nameOf(BlockIndex block) const { return '%' + listing.blocks[block].name; }
    void explain(LegendEntry entry) { decoration.legend.push_back(std::move(entry)); }

    template <class AnyFigure, class... Arguments>
    AnyFigure& add(Arguments&&... arguments) {
        return static_cast<AnyFigure&>(
            *decoration.figures.emplace_back(std::make_unique<AnyFigure>(std::forward<Arguments>(arguments)...)));
    }
};

void drawLoops(Sketch& sketch);
void drawCycles(Sketch& sketch);
void drawCriticalEdges(Sketch& sketch);
void drawDominators(Sketch& sketch);
void drawPostDominators(Sketch& sketch);
void drawFrontiers(Sketch& sketch);
void drawLiveness(Sketch& sketch);
void drawUses(Sketch& sketch);
void drawRanges(Sketch& sketch);

} // namespace irloom
