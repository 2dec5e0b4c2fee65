#pragma once

#include "model/core/Annotations.h"
#include "model/listing/Listing.h"

namespace irloom {

class Snapshot;

/// Whether attributes, metadata attachments and debug records are listed, and names stay mangled.
enum class Detail : std::uint8_t { Full, Folded };

/// Empty if there is no such function.
FunctionListing listFunction(const Snapshot& snapshot, FunctionId function, Detail detail = Detail::Full);

/// Lists a function again and again, and marks up only the blocks that differ from the last time. It finds those by
/// itself, so it need not hear of changes.
class ListingCache {
public:
    /// All that the lines of a block are made from.
    struct Source {
        std::string printed;
        /// Of each instruction and what it names.
        std::vector<ValueId> ids;
        std::vector<std::pair<ValueId, Comments>> comments;

        friend bool operator==(const Source&, const Source&) = default;
    };

    /// The same as `listFunction`, and valid until the next call.
    const FunctionListing& list(const Snapshot& snapshot, FunctionId function, Detail detail);

private:
    FunctionListing m_listing;
    Detail m_detail = Detail::Full;
    /// For each of its blocks. None for one that is always listed anew.
    std::vector<std::optional<Source>> m_sources;
};

/// What the edge from a successor slot means. `target` is the index of the block that it leads to.
PortListing portOf(const llvm::Instruction& terminator, unsigned successor, int target);

} // namespace irloom
