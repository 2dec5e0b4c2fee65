#pragma once

#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/core/Snapshot.h"
#include "model/diagnostics/Diagnostic.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/Dominators.h>

namespace irloom {

/// One look at one function, which need not verify. It holds what rules share, worked out when first asked for.
class Inspection {
public:
    Inspection(const Snapshot& snapshot, llvm::Function& function, std::vector<Diagnostic>& problems)
        : m_snapshot(snapshot), m_function(function), m_problems(problems), m_formerCount(problems.size()) {}

    const Snapshot& snapshot() const { return m_snapshot; }
    llvm::Function& function() const { return m_function; }
    const llvm::DominatorTree& tree();
    bool isInLoop(const llvm::BasicBlock& block);
    /// If not, a branch may name the wrong block, and so the edges are no evidence for a repair.
    bool reachesEveryBlock();

    std::string name(const llvm::Value& value);
    /// Its name, or `this store` if it has no result.
    std::string describe(const llvm::Instruction& instruction);
    auto id(const auto& value) const { return m_snapshot.idOf(&value); }

    /// The result is valid until the next problem is added.
    Diagnostic& error(Code code, const llvm::Value& subject, std::string message, llvm::StringRef llvmMessage);
    Diagnostic& warning(Code code, const llvm::Value& subject, std::string message);
    void relate(Diagnostic& problem, const llvm::Value& place, std::string message) const;
    /// Whether there are so many problems that further ones do without whatever takes a search to find.
    bool isCrowded() const;

private:
    const Snapshot& m_snapshot;
    llvm::Function& m_function;
    std::vector<Diagnostic>& m_problems;
    std::size_t m_formerCount;
    std::optional<llvm::DominatorTree> m_tree;
    std::optional<LocalNames> m_names;
    std::optional<bool> m_reachesEveryBlock;
    std::optional<llvm::DenseSet<const llvm::BasicBlock*>> m_blocksInLoops;
};

/// Adds a repair for the user to choose.
void offer(Diagnostic& problem, std::string title, Edit edit);
/// The same, for one that may be the only right answer.
void offer(Diagnostic& problem, std::string title, Edit edit, bool isCertain);

} // namespace irloom
