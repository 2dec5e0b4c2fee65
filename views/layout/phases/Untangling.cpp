#include "views/layout/phases/Untangling.h"

#include "views/layout/phases/Bundles.h"
#include "views/layout/phases/Order.h"

#include <algorithm>

namespace irloom::layout {

namespace {

/// Only a drawing that one can take in as a whole is worth more than one try.
constexpr Index mostNodesUntangled = 200;
/// How many slots may be sorted before no more tries begin.
constexpr std::size_t mostEffort = 100'000;

class Untangler {
public:
    Untangler(const Graph& graph, const Loops& loops)
        : m_graph(graph), m_loops(loops), m_best(tryOut(rankNodes(graph, loops), Trunks::Shared)) {}

    Layers run() {
        if (m_graph.nodes.size() <= mostNodesUntangled) {
            // Edges to one node may do better on both sides of what lies between them.
            improveWith(m_best.ranking, Trunks::Separate);
            staggerJoins();
        }
        if (m_best.trunks == Trunks::Separate)
            bundleTrunks(m_best.layers);
        return std::move(m_best.layers);
    }

private:
    struct Try {
        Ranking ranking;
        Trunks trunks;
        Layers layers;
        Tangle tangle;
    };

    Try tryOut(const Ranking& ranking, Trunks trunks) {
        Layers layers = buildLayers(m_graph, m_loops, ranking, trunks);
        Tangle tangle = orderLayers(layers, m_loops);
        m_effort += tangle.effort + layers.slots.size();
        return {ranking, trunks, std::move(layers), std::move(tangle)};
    }

    bool improveWith(const Ranking& ranking, Trunks trunks) {
        if (m_best.tangle.crossedRanks.empty() || m_effort >= mostEffort)
            return false;
        Try other = tryOut(ranking, trunks);
        // Crossings with lanes are not counted.
        if (other.tangle.cost >= m_best.tangle.cost || std::ranges::any_of(other.layers.slots, &Slot::isInLane))
            return false;
        m_best = std::move(other);
        return true;
    }

    /// The edges to two joins in one layer often must cross. With one join lower, its edges can go around the other.
    void staggerJoins() {
        std::vector<Index> entries(m_graph.nodes.size());
        for (const Edge& edge : m_graph.edges)
            entries[edge.to] += m_loops.isBackEdge(edge) || !m_loops.isReachable(edge.from) ? 0 : 1;
        const auto isJoin = [&](Index slot) { return slot < entries.size() && entries[slot] > 1; };
        for (const Index node : m_loops.reversePostorder()) {
            const Index rank = m_best.ranking.ranks[node];
            if (!isJoin(node) || !std::ranges::binary_search(m_best.tangle.crossedRanks, rank) ||
                std::ranges::count_if(m_best.layers.rows[rank], isJoin) < 2)
                continue;
            std::vector<Index> leastRanks = m_leastRanks;
            leastRanks[node] = rank + 1;
            if (improveWith(rankNodes(m_graph, m_loops, leastRanks), Trunks::Separate))
                m_leastRanks = std::move(leastRanks);
        }
    }

    const Graph& m_graph;
    const Loops& m_loops;
    std::size_t m_effort = 0;
    std::vector<Index> m_leastRanks = std::vector<Index>(m_graph.nodes.size());
    Try m_best;
};

} // namespace

Layers untangledLayers(const Graph& graph, const Loops& loops) {
    return Untangler(graph, loops).run();
}

} // namespace irloom::layout
