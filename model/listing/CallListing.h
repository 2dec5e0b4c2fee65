#pragma once

#include "model/listing/Listing.h"

namespace irloom {

class Snapshot;

/// Direct calls as a graph that the canvas can draw: a block for each function, under that function's id.
struct CallListing {
    /// Of the callers and of the callees, so many are added at a time.
    static constexpr std::size_t mostNeighbours = 10;

    FunctionListing graph;
    /// How many functions the module has, intrinsics aside.
    std::size_t total = 0;
};

/// The graph grows from each of `grown` in turn, by callers and callees that it lacks. One may be named many times.
CallListing listCalls(const Snapshot& snapshot, const std::vector<FunctionId>& grown);

} // namespace irloom
