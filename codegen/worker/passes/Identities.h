#pragma once

#include "model/core/Snapshot.h"

#include <llvm/IR/ValueMap.h>

namespace irloom {

/// Keeps the ids of a snapshot's values while passes delete and replace them, which its own table cannot.
class Identities {
public:
    explicit Identities(const Snapshot& snapshot);

    /// A new value gets a new id.
    ValueId idOf(const llvm::Value& value);
    /// Whether the value was there before any pass.
    bool isOriginal(ValueId id) const { return id.number() <= m_lastOriginal; }
    /// Makes the snapshot's table true again, so that comments and places go with what is left.
    void rebind(Snapshot& snapshot);

private:
    /// What replaces a value is another line, often in another place: a phi for a load.
    struct Config : llvm::ValueMapConfig<const llvm::Value*> {
        enum : bool { FollowRAUW = false };
    };

    llvm::ValueMap<const llvm::Value*, ValueId, Config> m_ids;
    std::uint32_t m_last = 0;
    std::uint32_t m_lastOriginal = 0;
};

} // namespace irloom
