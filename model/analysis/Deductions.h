#pragma once

#include "model/analysis/FlowGraph.h"
#include "model/core/Positions.h"

#include <optional>
#include <string>

namespace irloom {

/// How often a loop's header runs each time that the loop is entered.
struct TripCount {
    BlockIndex header = 0;
    /// Each is a number, or a formula such as `smax(1, %n)`.
    std::optional<std::string> exact;
    std::optional<std::string> most;
    /// Of the header.
    TextPosition position;

    /// "10", "at most 10" or "unknown".
    std::string text() const;
};

/// Both ends are included, in decimal.
struct Interval {
    std::string least;
    std::string greatest;
    /// Whether it rules anything out.
    bool isNarrowed = false;
};

/// What holds of an integer where it is defined, unless it is poison.
struct IntegerFacts {
    TextPosition position;
    /// `0`, `1` or `?` for each bit, the highest first.
    std::string bits;
    Interval asSigned;
    Interval asUnsigned;
};

/// What LLVM can prove about a valid function. A worker finds it, because those analyses can crash or hang.
struct Deductions {
    std::vector<TripCount> tripCounts;
    std::vector<IntegerFacts> integers;

    TripCount tripCountOf(BlockIndex header) const;
};

/// What to deduce.
struct Wanted {
    bool tripCounts = false;
    bool integers = false;
    friend bool operator==(Wanted, Wanted) = default;
};

} // namespace irloom
