#include "views/layout/phases/Loops.h"

#include "views/layout/graph/DisjointSets.h"

#include <algorithm>
#include <ranges>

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

Index Loops::loopLeftBy(const Edge& edge) const {
    Index left = none;
    Index from = loopOf(edge.from);
    Index to = loopOf(edge.to);
    while (from != to && from != none) {
        if (to != none && m_first[to] > m_first[from]) {
            to = parentOf(to);
        } else {
            left = from;
            from = parentOf(from);
        }
    }
    return left;
}

} // namespace irloom::layout
