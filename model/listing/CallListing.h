#pragma once

#include "model/listing/Listing.h"

namespace irloom {

class Snapshot;

/// Direct calls as a graph that the canvas can draw: a block for each function, under that function's id.
struct CallListing {
    static constexpr std::size_t mostFunctions = 24;

    FunctionListing graph;
    /// How many functions the module has, intrinsics aside.
    std::size_t total = 0;
};

/// Of a module with more than `mostFunctions`, those nearest to `focus`.
CallListing listCalls(const Snapshot& snapshot, FunctionId focus);

} // namespace irloom
