#include "views/layout/phases/Columns.h"

#include "views/layout/graph/DisjointSets.h"

#include <algorithm>
#include <cmath>
#include <map>

namespace irloom::layout {
namespace {

constexpr double nodeGap = 40;
constexpr double trunkToNodeGap = 28;
constexpr double trunkGap = 14;
constexpr double asideGap = 56;
constexpr int relaxationRounds = 24;
/// The share of the way to the middle that each round pulls a column, so that a long function does not drift sideways.
constexpr double gravity = 0.08;

double centreDistance(const Slot& a, const Slot& b) {
    const double mixedGap = a.isNode() || b.isNode() ? trunkToNodeGap : trunkGap;
    return std::ceil((a.width + b.width) / 2) + (a.isNode() && b.isNode() ? nodeGap : mixedGap);
}

/// Links that should be vertical: first those of straight-line code, then those within trunks.
std::vector<const Link*> straightLinks(const Layers& layers) {
    std::vector<int> linksOut(layers.slots.size());
    std::vector<int> linksIn(layers.slots.size());
    for (const Link& link : layers.links) {
        linksOut[link.from] += layers.descends(link) ? 1 : 0;
        linksIn[link.to] += layers.descends(link) && !layers.rejoins(link) ? 1 : 0;
    }
    std::vector<const Link*> links;
    for (const Link& link : layers.links)
        if (layers.descends(link) && !layers.isSlack(link) && layers.slots[link.from].isNode() &&
            linksOut[link.from] == 1 && linksIn[link.to] == 1)
            links.push_back(&link);
    for (const Link& link : layers.links)
        if (!layers.slots[link.from].isNode() && !layers.slots[link.to].isNode() && !layers.takesLane(link))
            links.push_back(&link);
    return links;
}

/// Ties slots into columns. No two ties cross, so "left of" has no cycle among columns.
DisjointSets tieColumns(const Layers& layers) {
    DisjointSets columns(layers.slots.size());
    std::vector<std::map<Index, Index>> ties(layers.rows.size());
    for (const Link* link : straightLinks(layers)) {
        const Index upper = layers.slots[layers.descends(*link) ? link->from : link->to].position;
        const Index lower = layers.slots[layers.descends(*link) ? link->to : link->from].position;
        auto& channel = ties[link->channel];
        const auto right = channel.lower_bound(upper);
        if ((right != channel.end() && right->second <= lower) ||
            (right != channel.begin() && std::prev(right)->second >= lower))
            continue;
        channel.emplace_hint(right, upper, lower);
        columns.mergeInto(link->to, link->from);
    }
    return columns;
}

class ColumnPlacer {
public:
    explicit ColumnPlacer(Layers& layers) : m_layers(layers) {
        numberColumns();
        collectNeighbours();
        collectPulls();
        sortLeftToRight();
    }

    void place() {
        separate();
        for (int round = 0; round < relaxationRounds; ++round) {
            relax();
            separate();
        }
        for (Column& column : m_columns)
            column.x = std::floor(column.x);
        straightenTrunks();
        for (Index slot = 0; slot < m_layers.slots.size(); ++slot)
            m_layers.slots[slot].left = m_columns[m_columnOf[slot]].x - halfWidth(slot);
    }

private:
    /// Another column, and how far from it this one must, or would like to, stand.
    struct Relation {
        Index column;
        double distance;
    };

    struct Column {
        double x = 0;
        bool holdsNode = false;
        std::vector<Relation> onLeft;
        std::vector<Relation> onRight;
        std::vector<Relation> pulls;
    };

    double halfWidth(Index slot) const { return std::floor(m_layers.slots[slot].width / 2); }

    void numberColumns() {
        DisjointSets sets = tieColumns(m_layers);
        m_columnOf.assign(m_layers.slots.size(), none);
        for (Index slot = 0; slot < m_layers.slots.size(); ++slot) {
            Index& column = m_columnOf[sets.find(slot)];
            if (column == none) {
                column = m_columns.size();
                m_columns.push_back({.holdsNode = m_layers.slots[slot].isNode()});
            }
            m_columnOf[slot] = column;
        }
    }

    void collectNeighbours() {
        for (const auto& row : m_layers.rows) {
            for (Index i = 1; i < row.size(); ++i) {
                if (m_layers.slots[row[i - 1]].isAside != m_layers.slots[row[i]].isAside)
                    continue;
                const double distance = centreDistance(m_layers.slots[row[i - 1]], m_layers.slots[row[i]]);
                const Index left = m_columnOf[row[i - 1]];
                const Index right = m_columnOf[row[i]];
                auto& known = m_columns[left].onRight;
                if (!known.empty() && known.back().column == right && known.back().distance >= distance)
                    continue;
                known.push_back({right, distance});
                m_columns[right].onLeft.push_back({left, distance});
            }
        }
    }

    /// Nodes pull on nodes and on trunks. A trunk pulls only on a node that has nothing else to follow.
    void collectPulls() {
        std::vector<bool> followsNode(m_columns.size());
        for (const Link& link : m_layers.links)
            if (m_layers.slots[link.from].isNode() && m_layers.slots[link.to].isNode() && !m_layers.rejoins(link))
                followsNode[m_columnOf[link.to]] = followsNode[m_columnOf[link.from]] = true;
        for (const Link& link : m_layers.links) {
            const Index from = m_columnOf[link.from];
            const Index to = m_columnOf[link.to];
            if (from == to || m_layers.isSlack(link))
                continue;
            const double port = m_columns[to].holdsNode ? 0 : link.exit - halfWidth(link.from);
            if (m_columns[from].holdsNode || !followsNode[to])
                m_columns[to].pulls.push_back({from, port});
            if (m_columns[to].holdsNode || !followsNode[from])
                m_columns[from].pulls.push_back({to, -port});
        }
    }

    void sortLeftToRight() {
        std::vector<Index> waitingFor(m_columns.size());
        for (Index column = 0; column < m_columns.size(); ++column) {
            waitingFor[column] = m_columns[column].onLeft.size();
            if (waitingFor[column] == 0)
                m_leftToRight.push_back(column);
        }
        for (Index i = 0; i < m_leftToRight.size(); ++i)
            for (const Relation& right : m_columns[m_leftToRight[i]].onRight)
                if (--waitingFor[right.column] == 0)
                    m_leftToRight.push_back(right.column);
    }

    void relax() {
        std::vector<double> wishes;
        wishes.reserve(m_columns.size());
        for (const Column& column : m_columns) {
            double sum = column.x;
            for (const Relation& pull : column.pulls)
                sum += m_columns[pull.column].x + pull.distance;
            wishes.push_back(sum / static_cast<double>(column.pulls.size() + 1));
        }
        for (Index column = 0; column < m_columns.size(); ++column)
            m_columns[column].x = wishes[column] * (1 - gravity);
    }

    /// Pushing everything right makes room, and so does pushing left. So does their mean, which favours no side.
    void separate() {
        std::vector<double> pushedRight(m_columns.size());
        std::vector<double> pushedLeft(m_columns.size());
        for (const Index column : m_leftToRight) {
            pushedRight[column] = m_columns[column].x;
            for (const auto [left, distance] : m_columns[column].onLeft)
                pushedRight[column] = std::max(pushedRight[column], pushedRight[left] + distance);
        }
        for (Index i = m_leftToRight.size(); i-- > 0;) {
            const Index column = m_leftToRight[i];
            pushedLeft[column] = m_columns[column].x;
            for (const auto [right, distance] : m_columns[column].onRight)
                pushedLeft[column] = std::min(pushedLeft[column], pushedLeft[right] - distance);
            m_columns[column].x = (pushedLeft[column] + pushedRight[column]) / 2;
        }
    }

    /// Moves each trunk under the highest port that feeds it, or as near as there is room.
    void straightenTrunks() {
        std::vector<const Link*> feeds(m_columns.size());
        for (const Link& link : m_layers.links) {
            const Link*& feed = feeds[m_columnOf[link.to]];
            if (m_layers.slots[link.from].isNode() && (feed == nullptr || link.channel < feed->channel))
                feed = &link;
        }
        for (const Index i : m_leftToRight) {
            Column& column = m_columns[i];
            if (column.holdsNode || feeds[i] == nullptr)
                continue;
            column.x = m_columns[m_columnOf[feeds[i]->from]].x - halfWidth(feeds[i]->from) + feeds[i]->exit;
            for (const auto [left, distance] : column.onLeft)
                column.x = std::max(column.x, m_columns[left].x + distance);
            for (const auto [right, distance] : column.onRight)
                column.x = std::min(column.x, m_columns[right].x - distance);
        }
    }

    Layers& m_layers;
    std::vector<Index> m_columnOf;
    std::vector<Column> m_columns;
    std::vector<Index> m_leftToRight;
};

/// Moves unreachable code, which was placed without regard to the rest, to the right of it all.
void setAside(std::vector<Slot>& slots) {
    double reachableEnd = std::numeric_limits<double>::lowest();
    double asideStart = std::numeric_limits<double>::max();
    for (const Slot& slot : slots) {
        if (slot.isInLane)
            continue;
        if (slot.isAside)
            asideStart = std::min(asideStart, slot.left);
        else
            reachableEnd = std::max(reachableEnd, slot.left + slot.width);
    }
    for (Slot& slot : slots)
        if (slot.isAside)
            slot.left += std::ceil(reachableEnd - asideStart) + asideGap;
}

} // namespace

void placeColumns(Layers& layers) {
    ColumnPlacer(layers).place();
    setAside(layers.slots);
}

} // namespace irloom::layout
