#include "model/algorithms/Algorithm.h"
#include "model/algorithms/Allocation.h"
#include "model/analysis/Cycles.h"
#include "model/analysis/Dominance.h"

#include <llvm/IR/Instructions.h>

#include <cmath>
#include <set>

namespace irloom::algorithms {

namespace {

enum ColouringLine : std::uint8_t { Build, Simplify, ChooseSpill, Select, ActualSpill };

/// Chaitin's allocator, with Briggs's optimism and without coalescing.
class GraphColouring {
public:
    GraphColouring(Recorder& trace, unsigned registers)
        : m_trace(trace), m_values(trace, Diagram::Kind::Interference), m_registers(registers),
          m_stackRow(trace.list("Stack", Table::Shape::Stack)),
          m_edges(m_values.size(), llvm::BitVector(m_values.size())), m_costs(m_values.size()) {}

    void run() {
        m_trace.say(Build, nullptr, "Values that are live at the same time interfere, and cannot share one of the {0}.",
                    counted(m_registers, "register"));
        const std::vector<unsigned> depths = loopDepths(naturalLoops(m_trace.graph()), m_trace.graph().size());
        const BlockTree tree = dominatorTree(m_trace.graph());
        for (BlockIndex block = 0; block < depths.size() && !m_trace.isFull(); ++block)
            build(block, std::pow(10.0, std::min(depths[block], 9U)), !tree[block]);
        simplify();
        if (m_trace.isFull())
            return;
        for (const NodeIndex node : llvm::reverse(m_stack))
            select(node);
        m_values.finish(Select);
    }

private:
    /// With `isRoot`, what is live at its top was defined in no block before it.
    void build(BlockIndex index, double weight, bool isRoot) {
        const std::vector<NodeIndex> leaving = m_values.liveOut(index);
        std::set<NodeIndex> live(leaving.begin(), leaving.end());
        m_trace.spend(10 * live.size());
        std::vector<NodeIndex> atTop;
        for (const llvm::Instruction& instruction : llvm::reverse(*m_trace.block(index))) {
            const bool isPhi = llvm::isa<llvm::PHINode>(instruction);
            if (const auto node = m_values.nodeOf(&instruction)) {
                m_costs[*node] += weight;
                if (isPhi) {
                    atTop.push_back(*node);
                } else {
                    live.erase(*node);
                    interfere(*node, live);
                }
            }
            for (const llvm::Value* operand : instruction.operand_values()) {
                if (const auto node = m_values.nodeOf(operand)) {
                    m_costs[*node] += weight;
                    if (!isPhi)
                        live.insert(*node);
                }
            }
        }
        live.insert(atTop.begin(), atTop.end());
        if (isRoot)
            atTop.assign(live.begin(), live.end());
        for (const NodeIndex node : atTop)
            interfere(node, live);
    }

    void interfere(NodeIndex node, const std::set<NodeIndex>& live) {
        if (m_trace.isFull())
            return;
        m_trace.spend(4 * live.size());
        std::vector<std::string> added;
        for (const NodeIndex other : live) {
            if (other == node || m_edges[node][other])
                continue;
            m_edges[node].set(other);
            m_edges[other].set(node);
            m_trace.connect(node, other);
            added.push_back(m_values.name(other));
            m_trace.light(m_values.value(other));
        }
        if (!added.empty())
            say(Build, node, "Where {0} is defined, it meets what is live there: {1}.", listed(added));
    }

    void simplify() {
        std::vector<unsigned> degrees;
        std::set<NodeIndex> low;
        std::set<NodeIndex> high;
        for (NodeIndex node = 0; node < m_values.size(); ++node) {
            degrees.push_back(m_edges[node].count());
            (degrees.back() < m_registers ? low : high).insert(node);
        }
        while (m_stack.size() < m_values.size() && !m_trace.isFull()) {
            const bool isSafe = !low.empty();
            m_trace.spend(isSafe ? 0 : 2 * high.size());
            const NodeIndex node = isSafe ? *low.begin() : *std::ranges::min_element(high, {}, [&](NodeIndex each) {
                return m_costs[each] / degrees[each];
            });
            (isSafe ? low : high).erase(node);
            m_stack.push_back(node);
            m_trace.push(m_stackRow, m_values.name(node));
            m_trace.show(node, {NodeLook::Kind::Faded});
            say(isSafe ? Simplify : ChooseSpill, node,
                isSafe ? "{0} has {1} left, fewer than {2}, so it is sure of a register and leaves the graph."
                       : "No node has fewer than {2} neighbours, so {0}, with {1} and the least cost for each, leaves "
                         "and may be spilled.",
                counted(degrees[node], "neighbour"), m_registers);
            for (const unsigned other : m_edges[node].set_bits())
                if (degrees[other]-- == m_registers && high.erase(other) > 0)
                    low.insert(other);
        }
    }

    void select(NodeIndex node) {
        m_trace.pop(m_stackRow);
        llvm::BitVector taken(m_registers);
        for (const unsigned other : m_edges[node].set_bits())
            if (const auto number = m_values.registerOf(other))
                taken.set(*number);
        if (taken.all()) {
            m_values.spill(node);
            return say(ActualSpill, node, "The neighbours of {0} hold every register, so it is spilled to memory.");
        }
        std::vector<std::string> names;
        for (const unsigned number : taken.set_bits())
            names.push_back(sentence("r{0}", number));
        m_values.give(node, static_cast<unsigned>(taken.find_first_unset()));
        say(Select, node, "The neighbours of {0} hold {1}, so it gets r{2}.", listed(names), taken.find_first_unset());
    }

    template <class... Arguments>
    void say(ColouringLine line, NodeIndex node, const char* pattern, Arguments&&... arguments) {
        m_trace.focus(node);
        m_trace.say(line, m_values.value(node), pattern, m_values.name(node), std::forward<Arguments>(arguments)...);
    }

    Recorder& m_trace;
    Allocation m_values;
    unsigned m_registers;
    RowIndex m_stackRow;
    std::vector<llvm::BitVector> m_edges;
    /// Of a spill: each definition and use, times ten for each loop around it.
    std::vector<double> m_costs;
    std::vector<NodeIndex> m_stack;
};

llvm::Error colourGraph(Recorder& trace, const Settings& settings) {
    GraphColouring(trace, settings.registers).run();
    return llvm::Error::success();
}

} // namespace

const Algorithm colouring{
    "colouring",
    "Register allocation by colouring",
    Algorithm::Family::Allocation,
    {{"build: join each value to those live with it", "What does {0} interfere with?"},
     {"simplify: push a node of degree < K", "{0} leaves the graph. Is it sure of a register?"},
     {"spill: if there is none, push the cheapest", "{0} leaves the graph. Is it sure of a register?"},
     {"select: pop a node, and give it a free colour", "Which register does {0} get?"},
     {"  if none is free, it stays in memory", "Which register does {0} get?"}},
    colourGraph};

} // namespace irloom::algorithms
