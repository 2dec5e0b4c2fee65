#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace irloom::layout {

/// Union-find in which the caller says which member names a merged set.
class DisjointSets {
public:
    explicit DisjointSets(std::size_t size) : m_parent(size) { std::iota(m_parent.begin(), m_parent.end(), 0); }

    std::size_t find(std::size_t member) {
        while (m_parent[member] != member)
            member = m_parent[member] = m_parent[m_parent[member]];
        return member;
    }

    void mergeInto(std::size_t survivor, std::size_t other) { m_parent[find(other)] = find(survivor); }

private:
    std::vector<std::size_t> m_parent;
};

} // namespace irloom::layout
