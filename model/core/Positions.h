#pragma once

#include "model/core/Id.h"
#include "model/core/Location.h"

#include <llvm/ADT/DenseMap.h>

#include <vector>

namespace llvm {
class Module;
}

namespace irloom {

class Snapshot;
class SourceMap;

/// Names a function, an argument, a block or an instruction to anyone who has the same text.
struct TextPosition {
    Location location;
    /// Tells apart what shares a location. An unlabelled block comes before its first instruction. What has no code
    /// of its own, as an argument or an instruction that LLVM's parser added, follows the last thing that has.
    unsigned rank = 0;

    friend auto operator<=>(TextPosition, TextPosition) = default;
};

/// A source map as it was at one moment, for look-ups in both directions. A worker names things by it, and the window
/// keeps the one of the text that it sent, which holds however the lines have moved since.
class Positions {
public:
    Positions() = default;
    /// Both belong to a snapshot, whose text the map is of.
    Positions(const llvm::Module& module, const SourceMap& map);
    Positions(const llvm::Function& function, const SourceMap& map);

    /// These find nothing for what the text did not hold.
    TextPosition of(ValueId id) const { return m_positions.lookup(id.number()); }
    ValueId idAt(TextPosition position) const;
    /// The innermost thing whose code begins exactly there.
    ValueId beginningAt(Location location) const;

private:
    struct Entry {
        TextPosition position;
        ValueId id;
        bool hasCode = false;
    };

    void add(const llvm::Function& function, const Snapshot& snapshot, const SourceMap& map);
    void rank();

    /// In the order of the text.
    std::vector<Entry> m_entries;
    llvm::DenseMap<std::uint32_t, TextPosition> m_positions;
};

/// What a location in a job's answer stands for: what begins there, or else the innermost thing on its line.
ValueId subjectAt(Location location, const Snapshot& snapshot, const SourceMap& map);

} // namespace irloom
