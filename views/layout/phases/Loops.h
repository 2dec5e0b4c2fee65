#pragma once

#include "views/layout/graph/Graph.h"

#include <limits>

namespace irloom::layout {

constexpr Index none = std::numeric_limits<Index>::max();

/// The loops of a graph, each named by its header. An irreducible one is headed by the entry that is found first.
class Loops {
public:
    explicit Loops(const Graph& graph);

    /// Every edge but the back edges points forward in this order.
    const std::vector<Index>& reversePostorder() const { return m_reversePostorder; }
    /// Indices of the edges that leave `node`.
    const std::vector<Index>& edgesFrom(Index node) const { return m_edgesFrom[node]; }
    bool isReachable(Index node) const { return m_first[node] < m_end[0]; }
    bool isBackEdge(const Edge& edge) const { return descendsFrom(edge.from, edge.to); }

    /// The innermost loop that holds `node`, or `none`.
    Index loopOf(Index node) const { return m_isHeader[node] ? node : m_enclosing[node]; }
    Index parentOf(Index loop) const { return m_enclosing[loop]; }
    /// The outermost loop that `edge` leaves, or `none`.
    Index loopLeftBy(const Edge& edge) const;

private:
    void search(const Graph& graph, Index root);
    void nest(const Graph& graph);
    void indexNesting();
    bool holds(Index loop, Index node) const {
        return m_treeFirst[loop] <= m_treeFirst[node] && m_treeFirst[node] < m_treeEnd[loop];
    }
    bool descendsFrom(Index node, Index ancestor) const {
        return m_first[ancestor] <= m_first[node] && m_first[node] < m_end[ancestor];
    }

    std::vector<std::vector<Index>> m_edgesFrom;
    std::vector<Index> m_preorder;
    std::vector<Index> m_reversePostorder;
    /// A node's descendants in the search are those from m_first up to m_end in preorder.
    std::vector<Index> m_first;
    std::vector<Index> m_end;
    std::vector<Index> m_enclosing;
    std::vector<bool> m_isHeader;
    /// The same numbering for the tree of `m_enclosing`, and for each node an ancestor there to skip to.
    std::vector<Index> m_treeFirst;
    std::vector<Index> m_treeEnd;
    std::vector<Index> m_skip;
};

} // namespace irloom::layout
