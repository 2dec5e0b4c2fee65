#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/IR/Function.h>

#include <algorithm>
#include <vector>

namespace irloom {

/// A block's position in its function. Results are plain data that name blocks so, and can leave a worker.
using BlockIndex = unsigned;
/// In function order.
using BlockSet = std::vector<BlockIndex>;

/// One successor slot.
struct FlowEdge {
    BlockIndex from = 0;
    unsigned successor = 0;
    BlockIndex to = 0;
    friend bool operator==(FlowEdge, FlowEdge) = default;
};

/// A function with a body, and the numbers of its blocks. What takes a FlowGraph changes nothing and, unless it says
/// otherwise, accepts any function that parses, valid or not.
class FlowGraph {
public:
    explicit FlowGraph(llvm::Function& function) : m_function(function) {
        for (const llvm::BasicBlock& block : function)
            m_indices.try_emplace(&block, m_indices.size());
    }

    llvm::Function& function() const { return m_function; }
    std::size_t size() const { return m_indices.size(); }
    BlockIndex indexOf(const llvm::BasicBlock* block) const { return m_indices.lookup(block); }

    template <class Blocks>
    BlockSet setOf(const Blocks& blocks) const {
        BlockSet set;
        for (const llvm::BasicBlock* block : blocks)
            set.push_back(indexOf(block));
        std::ranges::sort(set);
        set.erase(std::unique(set.begin(), set.end()), set.end());
        return set;
    }

private:
    llvm::Function& m_function;
    llvm::DenseMap<const llvm::BasicBlock*, BlockIndex> m_indices;
};

} // namespace irloom
