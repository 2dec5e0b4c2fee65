#pragma once

#include "model/listing/Listing.h"
#include "views/canvas/decoration/Decoration.h"
#include "views/overlays/kinds/Findings.h"

#include <set>

namespace irloom {

struct Sketch;

struct OverlayKind {
    /// On the command line.
    const char* name;
    /// These two are for `translated`.
    const char* title;
    const char* tip;
    void (*draw)(Sketch& sketch);
    /// What it needs of a worker.
    Wanted wanted = {};

    static QString translated(const char* text);
};

/// In the order of the menu, which is also the order of painting.
std::span<const OverlayKind> overlayKinds();
std::vector<std::string> overlayNames();

/// Members of `overlayKinds`, and so in its order.
using OverlayChoice = std::set<const OverlayKind*>;

/// What is no overlay's name is passed over.
OverlayChoice overlaysNamed(std::span<const std::string> names);
Wanted wantedBy(const OverlayChoice& choice);

/// Runs the analyses that are quick and safe on any function, and takes the rest from `findings`.
Decoration decorate(const OverlayChoice& choice, const Snapshot& snapshot, const FunctionListing& listing,
                    const Findings& findings, const Theme& theme);

} // namespace irloom
