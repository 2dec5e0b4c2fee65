#pragma once

#include "model/listing/Listing.h"

namespace irloom {

class Snapshot;

/// Whether attributes, metadata attachments and debug records are listed.
enum class Detail : std::uint8_t { Full, Folded };

/// Empty if there is no such function.
FunctionListing listFunction(const Snapshot& snapshot, FunctionId function, Detail detail = Detail::Full);

/// What the edge from a successor slot means. `target` is the index of the block that it leads to.
PortListing portOf(const llvm::Instruction& terminator, unsigned successor, int target);

} // namespace irloom
