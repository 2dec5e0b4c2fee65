#include "views/layout/phases/Layers.h"

#include <algorithm>
#include <array>

namespace irloom::layout {
namespace {

class LayerBuilder {
public:
    LayerBuilder(const Graph& graph, const Loops& loops, const std::vector<Index>& ranks)
        : m_loops(loops), m_trunks(graph.nodes.size()) {
        for (Index i = 0; i < graph.nodes.size(); ++i)
            m_layers.slots.push_back({.node = i,
                                      .rank = ranks[i],
                                      .loop = loops.loopOf(i),
                                      .isAside = !loops.isReachable(i),
                                      .width = graph.nodes[i].width,
                                      .height = graph.nodes[i].height});
        m_layers.rows.resize(std::ranges::max(ranks) + 1);
    }

    void addEdge(const Edge& edge) {
        const Index from = m_layers.slots[edge.from].rank;
        const Index to = m_layers.slots[edge.to].rank;
        Link link{.from = edge.from, .to = edge.to, .channel = from + 1, .exit = edge.port, .weight = 1};
        if (to != from + 1) {
            link.next = to > from ? trunkLink(Slot::Kind::Descending, edge, to - from - 2)
                                  : trunkLink(Slot::Kind::Climbing, edge, from - to);
            link.to = m_layers.links[link.next].from;
        }
        m_layers.firstLink.push_back(m_layers.links.size());
        m_layers.links.push_back(link);
    }

    Layers take() {
        for (Index i = m_layers.links.size(); i-- > 0;)
            if (const Link& link = m_layers.links[i]; link.next != none)
                m_layers.links[link.next].weight += link.weight;
        return std::move(m_layers);
    }

private:
    /// The link of a trunk that has `distance` more after it. The trunk grows away from its target on demand.
    Index trunkLink(Slot::Kind kind, const Edge& edge, Index distance) {
        const bool climbs = kind == Slot::Kind::Climbing;
        const bool isAside = m_layers.slots[edge.from].isAside;
        std::vector<Index>& trunk = m_trunks[edge.to][climbs ? 1 : 0][isAside ? 1 : 0];
        const Slot target = m_layers.slots[edge.to];
        while (trunk.size() <= distance) {
            const Index rank = climbs ? target.rank + trunk.size() : target.rank - trunk.size() - 1;
            const Index next = trunk.empty() ? none : trunk.back();
            const Index to = next == none ? edge.to : m_layers.links[next].from;
            const Index loop = isAside == target.isAside ? loopAt(rank, m_layers.slots[to].loop) : none;
            trunk.push_back(m_layers.links.size());
            m_layers.links.push_back(
                {.from = m_layers.slots.size(), .to = to, .channel = climbs ? rank : rank + 1, .next = next});
            m_layers.slots.push_back({.kind = kind, .node = edge.to, .rank = rank, .loop = loop, .isAside = isAside});
        }
        return trunk[distance];
    }

    /// The innermost of `loop` and those around it that has begun by `rank`.
    Index loopAt(Index rank, Index loop) const {
        while (loop != none && m_layers.slots[loop].rank > rank)
            loop = m_loops.parentOf(loop);
        return loop;
    }

    const Loops& m_loops;
    Layers m_layers;
    /// The links of each trunk: by target, by whether it climbs, and by whether it stands aside.
    std::vector<std::array<std::array<std::vector<Index>, 2>, 2>> m_trunks;
};

} // namespace

Layers buildLayers(const Graph& graph, const Loops& loops, const std::vector<Index>& ranks) {
    LayerBuilder builder(graph, loops, ranks);
    for (const Edge& edge : graph.edges)
        builder.addEdge(edge);
    return builder.take();
}

} // namespace irloom::layout
