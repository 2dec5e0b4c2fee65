#pragma once

#include "model/listing/Listing.h"

namespace irloom {

class Snapshot;

/// Empty if there is no such function.
FunctionListing listFunction(const Snapshot& snapshot, FunctionId function);

} // namespace irloom
