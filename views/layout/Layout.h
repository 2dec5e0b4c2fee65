#pragma once

#include "views/layout/graph/Graph.h"

#include <cstddef>

namespace irloom::layout {

/// A layered drawing, the same for the same graph. Each connected part goes through these phases, one a file:
///
/// 1. Loops: a depth-first search finds the back edges and how loops nest.
/// 2. Ranks: each node gets a layer, below its predecessors and below the loops that it leaves.
/// 3. Layers: edges that skip layers or climb join one trunk per target, which takes a slot in each layer.
/// 4. Order: layers are sorted (Rows) to avoid Crossings. Sizes play no part, so editing a line reorders nothing.
///    Untangling repeats 2 to 4 with other ranks and trunks while edges cross.
/// 5. Columns: straight runs are tied together and pulled towards their neighbours, which gives x. Trunks too long to
/// take slots run in Lanes outside.
/// 6. Channels: horizontal segments get Tracks between the layers, which gives y.
/// 7. Routes: edges are traced along their links.
///
/// Parts without the entry are then set aside, and Placement moves what the user placed and routes around it.
Drawing layOut(const Graph& graph);

} // namespace irloom::layout
