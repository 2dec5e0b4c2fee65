#pragma once

#include "model/algorithms/Recorder.h"
#include "model/analysis/Liveness.h"

namespace irloom::algorithms {

/// What both register allocators keep: a node of the diagram for each argument and result, and where each ends up.
class Allocation {
public:
    Allocation(Recorder& trace, Diagram::Kind diagram);

    NodeIndex size() const { return static_cast<NodeIndex>(m_values.size()); }
    const llvm::Value* value(NodeIndex node) const { return m_values[node]; }
    std::string name(NodeIndex node) const { return m_trace.name(m_values[node]); }
    /// None for what needs no register, such as a constant.
    std::optional<NodeIndex> nodeOf(const llvm::Value* value) const;
    std::vector<NodeIndex> liveIn(BlockIndex block) const { return nodesOf(m_live.in[block]); }
    std::vector<NodeIndex> liveOut(BlockIndex block) const { return nodesOf(m_live.out[block]); }

    std::optional<unsigned> registerOf(NodeIndex node) const { return m_registers[node]; }
    void give(NodeIndex node, unsigned number);
    void spill(NodeIndex node);
    /// Says how it ended, and makes the result.
    void finish(unsigned line);

private:
    std::vector<NodeIndex> nodesOf(const llvm::BitVector& live) const;

    Recorder& m_trace;
    Liveness m_live;
    std::vector<const llvm::Value*> m_values;
    llvm::DenseMap<const llvm::Value*, NodeIndex> m_nodes;
    std::vector<std::optional<unsigned>> m_registers;
    RowIndex m_spilledRow;
};

} // namespace irloom::algorithms
