#include "views/layout/Layers.h"

#include <algorithm>

namespace irloom::layout {
namespace {

class LayerBuilder {
public:
    LayerBuilder(const Graph& graph, const std::vector<Index>& ranks)
        : m_descending(graph.nodes.size()), m_climbing(graph.nodes.size()) {
        for (Index i = 0; i < graph.nodes.size(); ++i)
            m_layers.slots.push_back(
                {.node = i, .rank = ranks[i], .width = graph.nodes[i].width, .height = graph.nodes[i].height});
        m_layers.firstLink.resize(graph.edges.size());
        m_layers.rows.resize(std::ranges::max(ranks) + 1);
    }

    void addEdge(Index index, const Edge& edge, double lean) {
        const Index from = m_layers.slots[edge.from].rank;
        const Index to = m_layers.slots[edge.to].rank;
        Link link{.from = edge.from, .to = edge.to, .channel = from + 1, .exit = edge.port, .lean = lean};
        if (to != from + 1) {
            link.next = to > from ? trunkLink(Slot::Kind::Descending, edge.to, to - from - 2)
                                  : trunkLink(Slot::Kind::Climbing, edge.to, from - to);
            link.to = m_layers.links[link.next].from;
        }
        m_layers.firstLink[index] = m_layers.links.size();
        m_layers.links.push_back(link);
    }

    Layers take() { return std::move(m_layers); }

private:
    /// The link of a trunk that has `distance` more after it. The trunk grows away from its target on demand.
    Index trunkLink(Slot::Kind kind, Index target, Index distance) {
        const bool climbs = kind == Slot::Kind::Climbing;
        std::vector<Index>& trunk = (climbs ? m_climbing : m_descending)[target];
        const Index targetRank = m_layers.slots[target].rank;
        while (trunk.size() <= distance) {
            const Index rank = climbs ? targetRank + trunk.size() : targetRank - trunk.size() - 1;
            const Index next = trunk.empty() ? none : trunk.back();
            trunk.push_back(m_layers.links.size());
            m_layers.links.push_back({.from = m_layers.slots.size(),
                                      .to = next == none ? target : m_layers.links[next].from,
                                      .channel = climbs ? rank : rank + 1,
                                      .next = next});
            m_layers.slots.push_back({.kind = kind, .node = target, .rank = rank});
        }
        return trunk[distance];
    }

    Layers m_layers;
    std::vector<std::vector<Index>> m_descending;
    std::vector<std::vector<Index>> m_climbing;
};

} // namespace

Layers buildLayers(const Graph& graph, const Loops& loops, const std::vector<Index>& ranks) {
    LayerBuilder builder(graph, ranks);
    for (Index node = 0; node < graph.nodes.size(); ++node) {
        // Back edges climb on the left of a loop, so its exits lean right.
        std::vector<Index> edges = loops.edgesFrom(node);
        std::ranges::stable_partition(edges, [&](Index i) { return loops.loopLeftBy(graph.edges[i]) == none; });
        for (Index i = 0; i < edges.size(); ++i)
            builder.addEdge(edges[i], graph.edges[edges[i]],
                            static_cast<double>(i + 1) / static_cast<double>(edges.size() + 1));
    }
    return builder.take();
}

} // namespace irloom::layout
