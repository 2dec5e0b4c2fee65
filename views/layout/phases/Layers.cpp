#include "views/layout/phases/Layers.h"

#include <algorithm>
#include <map>
#include <tuple>

namespace irloom::layout {

namespace {

/// How many slots the trunks may take. Compilers' output stays far below it, unless it nests hundreds deep.
constexpr Index baseTrunkSlots = 10'000;
constexpr Index trunkSlotsPerEdge = 6;

class LayerBuilder {
public:
    LayerBuilder(const Graph& graph, const Loops& loops, const Ranking& ranking) : m_graph(graph), m_loops(loops) {
        for (Index i = 0; i < graph.nodes.size(); ++i)
            m_layers.slots.push_back({.node = i,
                                      .rank = ranking.ranks[i],
                                      .loop = ranking.homes[i],
                                      .isAside = !loops.isReachable(i),
                                      .width = graph.nodes[i].width,
                                      .height = graph.nodes[i].height});
        m_layers.rows.resize(std::ranges::max(ranking.ranks) + 1);
    }

    Layers build(Trunks trunks) {
        std::vector<Trunk*> trunkOf;
        for (const Edge& edge : m_graph.edges)
            trunkOf.push_back(rankOf(edge.to) == rankOf(edge.from) + 1 ? nullptr : &join(edge, trunks));
        sendLongestToLanes();
        for (Index i = 0; i < m_graph.edges.size(); ++i)
            addEdge(m_graph.edges[i], trunkOf[i]);
        keepExitsInside();
        for (Index i = m_layers.links.size(); i-- > 0;)
            if (const Link& link = m_layers.links[i]; link.next != none)
                m_layers.links[link.next].weight += link.weight;
        return std::move(m_layers);
    }

private:
    struct Trunk {
        Index length = 0;
        /// The node that is furthest from the target.
        Index source = 0;
        bool isInLane = false;
        /// By how many layers each is from the last. A lane has only those where edges join it.
        std::vector<Index> links;
        std::map<Index, Index> laneLinks;
    };

    Index rankOf(Index node) const { return m_layers.slots[node].rank; }
    bool climbs(const Edge& edge) const { return rankOf(edge.to) <= rankOf(edge.from); }
    Index distanceOf(const Edge& edge) const {
        return climbs(edge) ? rankOf(edge.from) - rankOf(edge.to) : rankOf(edge.to) - rankOf(edge.from) - 2;
    }

    Trunk& join(const Edge& edge, Trunks trunks) {
        const Index source = trunks == Trunks::Separate && !climbs(edge) ? edge.from : none;
        Trunk& trunk = m_trunks[{edge.to, source, climbs(edge), m_layers.slots[edge.from].isAside}];
        if (distanceOf(edge) >= trunk.length) {
            trunk.length = distanceOf(edge) + 1;
            trunk.source = edge.from;
        }
        return trunk;
    }

    void sendLongestToLanes() {
        std::vector<Trunk*> trunks;
        for (auto& [key, trunk] : m_trunks)
            trunks.push_back(&trunk);
        std::ranges::stable_sort(trunks, {}, &Trunk::length);
        Index slots = 0;
        for (Trunk* trunk : trunks) {
            slots += trunk->length;
            trunk->isInLane = slots > baseTrunkSlots + (trunkSlotsPerEdge * m_graph.edges.size());
        }
    }

    void addEdge(const Edge& edge, Trunk* trunk) {
        Link link{.from = edge.from, .to = edge.to, .channel = rankOf(edge.from) + 1, .exit = edge.port, .weight = 1};
        if (trunk != nullptr) {
            link.next = trunk->isInLane ? laneLink(*trunk, edge, distanceOf(edge)) : trunkLink(*trunk, edge);
            link.to = m_layers.links[link.next].from;
        }
        m_layers.firstLink.push_back(m_layers.links.size());
        m_layers.links.push_back(link);
    }

    /// The trunk grows away from its target on demand.
    Index trunkLink(Trunk& trunk, const Edge& edge) {
        while (trunk.links.size() <= distanceOf(edge))
            trunk.links.push_back(addStep(edge, trunk.links.size(), trunk.links.empty() ? none : trunk.links.back()));
        return trunk.links[distanceOf(edge)];
    }

    Index laneLink(Trunk& trunk, const Edge& edge, Index distance) {
        const auto [known, isNew] = trunk.laneLinks.try_emplace(distance);
        if (isNew) {
            known->second = addStep(edge, distance, distance == 0 ? none : laneLink(trunk, edge, 0));
            m_layers.slots.back().isInLane = true;
        }
        return known->second;
    }

    /// Adds a slot of the edge's trunk, and returns the link that leaves it.
    Index addStep(const Edge& edge, Index distance, Index next) {
        const bool isAside = m_layers.slots[edge.from].isAside;
        const Index rank = climbs(edge) ? rankOf(edge.to) + distance : rankOf(edge.to) - distance - 1;
        const Index to = next == none ? edge.to : m_layers.links[next].from;
        const Index loop = isAside == m_layers.slots[edge.to].isAside ? loopAt(rank, m_layers.slots[to].loop) : none;
        m_layers.links.push_back(
            {.from = m_layers.slots.size(), .to = to, .channel = climbs(edge) ? rank : rank + 1, .next = next});
        m_layers.slots.push_back({.kind = climbs(edge) ? Slot::Kind::Climbing : Slot::Kind::Descending,
                                  .node = edge.to,
                                  .rank = rank,
                                  .loop = loop,
                                  .isAside = isAside});
        return m_layers.links.size() - 1;
    }

    /// An exit runs down among its loop's blocks until the loop ends. Leaving sideways at once would cross more.
    void keepExitsInside() {
        std::vector<Index> bottoms(m_graph.nodes.size());
        for (const Slot& slot : m_layers.slots)
            if (slot.closesLoop())
                bottoms[slot.loop] = std::max(bottoms[slot.loop], slot.rank);
        for (const auto& [key, trunk] : m_trunks) {
            Index loop = m_layers.slots[trunk.source].loop;
            for (Index i = trunk.links.size(); i-- > 0;) {
                Slot& slot = m_layers.slots[m_layers.links[trunk.links[i]].from];
                while (loop != none && bottoms[loop] < slot.rank)
                    loop = m_loops.parentOf(loop);
                if (slot.kind == Slot::Kind::Descending && loop != none &&
                    (slot.loop == none || rankOf(slot.loop) < rankOf(loop)))
                    slot.loop = loop;
            }
        }
    }

    /// The innermost of `loop` and those around it that has begun by `rank`.
    Index loopAt(Index rank, Index loop) const {
        while (loop != none && rankOf(loop) > rank)
            loop = m_loops.parentOf(loop);
        return loop;
    }

    const Graph& m_graph;
    const Loops& m_loops;
    Layers m_layers;
    /// By target, by source if it has only one, by whether it climbs, and by whether it stands aside.
    std::map<std::tuple<Index, Index, bool, bool>, Trunk> m_trunks;
};

} // namespace

Layers buildLayers(const Graph& graph, const Loops& loops, const Ranking& ranking, Trunks trunks) {
    return LayerBuilder(graph, loops, ranking).build(trunks);
}

} // namespace irloom::layout
