#include "model/algorithms/Allocation.h"

#include <llvm/IR/InstIterator.h>

#include <set>

namespace irloom::algorithms {

Allocation::Allocation(Recorder& trace, Diagram::Kind diagram)
    : m_trace(trace), m_live(liveness(trace.graph())), m_spilledRow(trace.list("Spilled", Table::Shape::Stack)) {
    for (const llvm::Argument& argument : trace.function().args())
        m_values.push_back(&argument);
    for (const llvm::Instruction& instruction : llvm::instructions(trace.function()))
        if (!instruction.getType()->isVoidTy())
            m_values.push_back(&instruction);
    trace.diagram().kind = diagram;
    for (const llvm::Value* each : m_values) {
        m_nodes.try_emplace(each, m_nodes.size());
        trace.diagram().nodes.push_back({trace.name(each)});
        trace.show(m_nodes[each], {NodeLook::Kind::Plain});
    }
    m_registers.resize(size());
}

std::optional<NodeIndex> Allocation::nodeOf(const llvm::Value* value) const {
    const auto found = m_nodes.find(value);
    return found == m_nodes.end() ? std::nullopt : std::optional(found->second);
}

std::vector<NodeIndex> Allocation::nodesOf(const llvm::BitVector& live) const {
    std::vector<NodeIndex> nodes;
    for (const unsigned bit : live.set_bits())
        nodes.push_back(m_nodes.at(m_live.values[bit]));
    m_trace.spend(2 * nodes.size());
    return nodes;
}

void Allocation::give(NodeIndex node, unsigned number) {
    m_registers[node] = number;
    m_trace.show(node, {NodeLook::Kind::InRegister, number});
    m_trace.badge(value(node), sentence("r{0}", number));
}

void Allocation::spill(NodeIndex node) {
    m_registers[node].reset();
    m_trace.show(node, {NodeLook::Kind::Spilled});
    m_trace.badge(value(node), "spill");
    m_trace.push(m_spilledRow, name(node));
}

void Allocation::finish(unsigned line) {
    llvm::json::Object registers;
    std::vector<std::string> spilled;
    std::set<unsigned> used;
    for (NodeIndex node = 0; node < size(); ++node) {
        if (m_registers[node]) {
            registers[name(node)] = *m_registers[node];
            used.insert(*m_registers[node]);
        } else {
            spilled.push_back(name(node));
        }
    }
    m_trace.say(line, nullptr, "In the end that takes {0}, and spills {1}.", counted(used.size(), "register"),
                listed(spilled));
    m_trace.result = [registers, spilled] {
        return llvm::json::Object{{"registers", llvm::json::Object(registers)}, {"spilled", spilled}};
    };
}

} // namespace irloom::algorithms
