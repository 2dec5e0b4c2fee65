#pragma once

#include "model/core/Id.h"

#include <optional>
#include <unordered_map>

namespace irloom {

/// Both count from 1, and the column counts bytes. Line 0 is no place.
struct Location {
    unsigned line = 0;
    unsigned column = 0;

    explicit operator bool() const { return line != 0; }
    friend auto operator<=>(Location, Location) = default;
};

/// `end` is one past the last byte.
struct SourceRange {
    Location begin;
    Location end;
};

/// Where the globals, blocks and instructions of a module stand in one text. A range holds all of its thing's parts.
class SourceMap {
public:
    void set(ValueId id, SourceRange range) { m_ranges[id] = range; }
    std::optional<SourceRange> rangeOf(ValueId id) const;
    /// No place if the text does not hold `id`.
    Location locationOf(ValueId id) const;
    /// The innermost thing on `line`.
    ValueId idAt(unsigned line) const;

private:
    std::unordered_map<ValueId, SourceRange> m_ranges;
};

} // namespace irloom
