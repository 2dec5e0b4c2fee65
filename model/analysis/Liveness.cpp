#include "model/analysis/Liveness.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/Instructions.h>

namespace irloom {
namespace {

/// A use before the definition in the same block is invalid, but it is there to be seen while editing.
bool isUsedAcrossBlocks(const llvm::Instruction& definition) {
    return llvm::any_of(definition.users(), [&](const llvm::User* each) {
        const auto* user = llvm::cast<llvm::Instruction>(each);
        return user->getParent() != definition.getParent() || llvm::isa<llvm::PHINode>(user) || user == &definition ||
               user->comesBefore(&definition);
    });
}

/// Solves `in = exposed ∪ (out − defined)` and `out = used by phis ∪ in of each successor`.
class Solver {
public:
    explicit Solver(const FlowGraph& graph) : m_graph(graph) {
        numberValues();
        m_defined.assign(graph.size(), llvm::BitVector(static_cast<unsigned>(m_live.values.size())));
        m_live.in = m_live.out = m_defined;
    }

    Liveness solve() && {
        llvm::SetVector<const llvm::BasicBlock*> pending;
        for (const llvm::BasicBlock& block : m_graph.function()) {
            scan(block);
            pending.insert(&block);
        }
        while (!pending.empty())
            flowBack(*pending.pop_back_val(), pending);
        return std::move(m_live);
    }

private:
    void numberValues() {
        m_live.values = valuesAcrossBlocks(m_graph.function());
        for (const llvm::Value* value : m_live.values)
            m_bits.try_emplace(value, m_bits.size());
    }

    void mark(llvm::BitVector& set, const llvm::Value* value) const {
        if (const auto bit = m_bits.find(value); bit != m_bits.end())
            set.set(bit->second);
    }

    void scan(const llvm::BasicBlock& block) {
        const BlockIndex index = m_graph.indexOf(&block);
        for (const llvm::Instruction& instruction : block) {
            if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
                scanPhi(*phi);
            else
                scanOperands(instruction, index);
            mark(m_defined[index], &instruction);
        }
    }

    void scanOperands(const llvm::Instruction& user, BlockIndex block) {
        for (const llvm::Value* operand : user.operand_values())
            if (const auto bit = m_bits.find(operand); bit != m_bits.end() && !m_defined[block][bit->second])
                m_live.in[block].set(bit->second);
    }

    /// An entry for a block that is no predecessor is never read.
    void scanPhi(const llvm::PHINode& phi) {
        for (const auto [value, from] : llvm::zip(phi.incoming_values(), phi.blocks()))
            if (llvm::is_contained(llvm::successors(from), phi.getParent()))
                mark(m_live.out[m_graph.indexOf(from)], value);
    }

    void flowBack(const llvm::BasicBlock& block, llvm::SetVector<const llvm::BasicBlock*>& pending) {
        const BlockIndex index = m_graph.indexOf(&block);
        llvm::BitVector passing = m_live.out[index];
        llvm::BitVector& in = m_live.in[index] |= passing.reset(m_defined[index]);
        for (const llvm::BasicBlock* predecessor : llvm::predecessors(&block)) {
            llvm::BitVector& out = m_live.out[m_graph.indexOf(predecessor)];
            if (in.test(out)) { // It has a bit that `out` lacks.
                out |= in;
                pending.insert(predecessor);
            }
        }
    }

    const FlowGraph& m_graph;
    Liveness m_live;
    llvm::DenseMap<const llvm::Value*, unsigned> m_bits;
    std::vector<llvm::BitVector> m_defined;
};

} // namespace

Liveness liveness(const FlowGraph& graph) {
    return Solver(graph).solve();
}

std::vector<const llvm::Value*> valuesAcrossBlocks(const llvm::Function& function) {
    std::vector<const llvm::Value*> values;
    for (const llvm::Argument& argument : function.args())
        values.push_back(&argument);
    for (const llvm::Instruction& instruction : llvm::instructions(function))
        if (isUsedAcrossBlocks(instruction))
            values.push_back(&instruction);
    return values;
}

} // namespace irloom
