#pragma once

#include <compare>
#include <string>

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

/// Whole lines of a text that were replaced by others.
struct Splice {
    unsigned firstLine = 0;
    std::string removed;
    std::string added;
};

} // namespace irloom
