#include "model/diagnostics/rules/Inspection.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/IR/CFG.h>

namespace irloom {

namespace {

constexpr std::size_t mostSearchedProblems = 100;

} // namespace

const llvm::DominatorTree& Inspection::tree() {
    return m_tree ? *m_tree : m_tree.emplace(m_function);
}

bool Inspection::isInLoop(const llvm::BasicBlock& block) {
    if (!m_blocksInLoops) {
        m_blocksInLoops.emplace();
        for (auto component = llvm::scc_begin(&m_function); !component.isAtEnd(); ++component) {
            if (component.hasCycle())
                m_blocksInLoops->insert_range(*component);
        }
    }
    return m_blocksInLoops->contains(&block);
}

bool Inspection::reachesEveryBlock() {
    if (!m_reachesEveryBlock)
        m_reachesEveryBlock = llvm::all_of(
            m_function, [&](const llvm::BasicBlock& block) { return tree().isReachableFromEntry(&block); });
    return *m_reachesEveryBlock;
}

std::string Inspection::name(const llvm::Value& value) {
    if (value.hasName())
        return nameOf(value);
    return (m_names ? *m_names : m_names.emplace(m_function))(value);
}

std::string Inspection::describe(const llvm::Instruction& instruction) {
    return instruction.getType()->isVoidTy() ? irloom::describe(instruction) : name(instruction);
}

Diagnostic& Inspection::error(Code code, const llvm::Value& subject, std::string message, llvm::StringRef llvmMessage) {
    m_problems.push_back(
        {.code = code, .message = std::move(message), .llvmMessage = llvmMessage.str(), .subject = id(subject)});
    return m_problems.back();
}

Diagnostic& Inspection::warning(Code code, const llvm::Value& subject, std::string message) {
    Diagnostic& problem = error(code, subject, std::move(message), "");
    problem.severity = Severity::Warning;
    return problem;
}

void Inspection::relate(Diagnostic& problem, const llvm::Value& place, std::string message) const {
    problem.related.push_back({.message = std::move(message), .subject = id(place)});
}

bool Inspection::isCrowded() const {
    return m_problems.size() - m_formerCount > mostSearchedProblems;
}

void offer(Diagnostic& problem, std::string title, Edit edit) {
    offer(problem, std::move(title), std::move(edit), false);
}

void offer(Diagnostic& problem, std::string title, Edit edit, bool isCertain) {
    problem.repairs.push_back({.title = std::move(title), .isCertain = isCertain, .edit = std::move(edit)});
}

} // namespace irloom
