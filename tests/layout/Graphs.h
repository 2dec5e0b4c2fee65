#pragma once

#include "views/layout/Layout.h"

namespace irloom::layout {

using Successors = std::vector<std::vector<Index>>;

/// Boxes of one size, unless a node needs more room for its ports.
Graph graphOf(const Successors& successors);

/// These draw from RapidCheck's generators. The graph is either structured as a compiler's would be, or arbitrary:
/// with irreducible loops, self-loops, parallel edges and unreachable nodes.
Successors randomSuccessors();
Graph withRandomSizes(const Successors& successors);
Graph randomGraph();

/// Along paths that do not touch `avoided`.
std::vector<bool> reachableFrom(const Graph& graph, Index start, std::optional<Index> avoided = {});

/// These throw, which fails the current property or test.
void assertSound(const Graph& graph, const Drawing& drawing);
void assertNoSharedTrack(const Graph& graph, const Drawing& drawing);

} // namespace irloom::layout
