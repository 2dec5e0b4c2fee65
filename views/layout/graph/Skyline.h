#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>
#include <map>

namespace irloom::layout {

/// Stacks ranges, each on the first level past all that it overlaps.
class Skyline {
public:
    /// Returns the level, counted from 0. `to` is not part of the range.
    std::size_t stack(double from, double to) {
        const auto begin = split(from);
        const auto end = split(to);
        std::size_t level = 0;
        for (auto step = begin; step != end; ++step)
            level = std::max(level, step->second);
        m_steps.erase(std::next(begin), end);
        begin->second = level + 1;
        return level;
    }

private:
    /// From each point on, up to the next: the first free level.
    using Steps = std::map<double, std::size_t>;

    Steps::iterator split(double at) { return m_steps.emplace(at, std::prev(m_steps.upper_bound(at))->second).first; }

    Steps m_steps{{std::numeric_limits<double>::lowest(), 0}};
};

} // namespace irloom::layout
