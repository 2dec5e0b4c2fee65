#include "views/layout/phases/Loops.h"

#include "views/layout/graph/DisjointSets.h"

#include <algorithm>
#include <ranges>
#include <utility>

namespace irloom::layout {

Loops::Loops(const Graph& graph)
    : m_edgesFrom(graph.nodes.size()), m_first(graph.nodes.size(), none), m_end(graph.nodes.size()),
      m_enclosing(graph.nodes.size(), none), m_isHeader(graph.nodes.size()) {
    for (Index i = 0; i < graph.edges.size(); ++i)
        m_edgesFrom[graph.edges[i].from].push_back(i);
    for (Index root = 0; root < graph.nodes.size(); ++root)
        if (m_first[root] == none)
            search(graph, root);
    std::ranges::reverse(m_reversePostorder);
    nest(graph);
    indexNesting();
}

void Loops::search(const Graph& graph, Index root) {
    struct Visit {
        Index node;
        Index edgesDone;
    };
    std::vector<Visit> stack;
    const auto enter = [&](Index node) {
        m_first[node] = m_preorder.size();
        m_preorder.push_back(node);
        stack.push_back({node, 0});
    };
    enter(root);
    while (!stack.empty()) {
        Visit& visit = stack.back();
        if (visit.edgesDone == m_edgesFrom[visit.node].size()) {
            m_end[visit.node] = m_preorder.size();
            m_reversePostorder.push_back(visit.node);
            stack.pop_back();
        } else if (const Index next = graph.edges[m_edgesFrom[visit.node][visit.edgesDone++]].to;
                   m_first[next] == none) {
            enter(next);
        }
    }
}

// Tarjan's nesting: innermost first, walk back from the latches to the header and collapse what is met into it.
void Loops::nest(const Graph& graph) {
    std::vector<std::vector<Index>> predecessors(graph.nodes.size());
    std::vector<std::vector<Index>> latches(graph.nodes.size());
    for (const Edge& edge : graph.edges)
        (isBackEdge(edge) ? latches : predecessors)[edge.to].push_back(edge.from);
    DisjointSets collapsed(graph.nodes.size());
    for (Index i = m_preorder.size(); i-- > 0;) {
        const Index header = m_preorder[i];
        std::vector<Index> pending = std::move(latches[header]);
        m_isHeader[header] = !pending.empty();
        while (!pending.empty()) {
            const Index member = collapsed.find(pending.back());
            pending.pop_back();
            if (member == header)
                continue;
            if (!descendsFrom(member, header)) {
                predecessors[header].push_back(member); // It enters sideways, and may belong to an outer loop.
                continue;
            }
            m_enclosing[member] = header;
            collapsed.mergeInto(header, member);
            pending.insert(pending.end(), predecessors[member].begin(), predecessors[member].end());
        }
    }
}

// The skips have the lengths of skew binary numbers, so that any ancestor is a logarithmic number of them away.
void Loops::indexNesting() {
    const Index count = m_preorder.size();
    std::vector<Index> sizes(count, 1);
    for (Index i = count; i-- > 0;)
        if (const Index parent = m_enclosing[m_preorder[i]]; parent != none)
            sizes[parent] += sizes[m_preorder[i]];
    m_treeFirst = m_treeEnd = m_skip = std::vector<Index>(count);
    std::vector<Index> depths(count);
    Index rootsEnd = 0;
    for (const Index node : m_preorder) {
        const Index parent = m_enclosing[node];
        Index& end = parent == none ? rootsEnd : m_treeEnd[parent];
        m_treeFirst[node] = std::exchange(end, end + sizes[node]);
        m_treeEnd[node] = m_treeFirst[node] + 1;
        m_skip[node] = node;
        if (parent == none)
            continue;
        depths[node] = depths[parent] + 1;
        const Index skip = m_skip[parent];
        m_skip[node] = depths[parent] - depths[skip] == depths[skip] - depths[m_skip[skip]] ? m_skip[skip] : parent;
    }
}

Index Loops::loopLeftBy(const Edge& edge) const {
    const auto isLeft = [&](Index loop) { return loop != none && !holds(loop, edge.to); };
    Index left = loopOf(edge.from);
    if (!isLeft(left))
        return none;
    while (isLeft(parentOf(left)))
        left = isLeft(m_skip[left]) ? m_skip[left] : parentOf(left);
    return left;
}

} // namespace irloom::layout
