#include "model/algorithms/Algorithm.h"
#include "model/algorithms/Recorder.h"

#include <llvm/Analysis/ConstantFolding.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

#include <deque>
#include <set>

namespace irloom::algorithms {

namespace {

enum PropagationLine : std::uint8_t { StartAtTop, TakeFlowEdge, TakeUse, MeetPhi, FoldValue, FollowBranch, Rewrite };

/// ⊤ until it has a constant or varies, which is ⊥.
struct Lattice {
    llvm::Constant* constant = nullptr;
    bool varies = false;

    bool isTop() const { return !constant && !varies; }
    friend bool operator==(Lattice, Lattice) = default;

    /// Poison, undef, addresses and aggregates are taken to vary, which is always safe.
    static Lattice of(llvm::Constant* value) {
        return llvm::isa_and_nonnull<llvm::ConstantInt, llvm::ConstantFP, llvm::ConstantPointerNull>(value)
                   ? Lattice{value}
                   : Lattice{nullptr, true};
    }
    Lattice meet(Lattice other) const {
        return isTop() ? other : other.isTop() || other == *this ? *this : Lattice{nullptr, true};
    }
};

/// Wegman and Zadeck's sparse conditional constant propagation.
class Propagation {
public:
    explicit Propagation(Recorder& trace)
        : m_trace(trace), m_edgeRow(trace.list("Edges", Table::Shape::Queue)),
          m_useRow(trace.list("Uses", Table::Shape::Queue)) {
        const TableIndex table = trace.table("Lattice", Table::Shape::Sets);
        for (llvm::Instruction& instruction : llvm::instructions(trace.function())) {
            m_positions.try_emplace(&instruction, m_positions.size());
            if (!instruction.getType()->isVoidTy()) {
                m_rows[&instruction] = trace.row(table, trace.name(&instruction), &instruction);
                show(instruction);
            }
        }
    }

    void propagate() {
        m_trace.say(StartAtTop, nullptr,
                    "Every result starts at ⊤, not known yet; it can fall to a constant, and then to ⊥, which varies.");
        enter(nullptr, m_trace.block(0));
        while ((!m_edgeWork.empty() || !m_useWork.empty()) && !m_trace.isFull()) {
            if (!m_edgeWork.empty()) {
                const auto [from, to] = m_edgeWork.front();
                m_edgeWork.pop_front();
                m_trace.popFront(m_edgeRow);
                enter(from, to);
                continue;
            }
            llvm::Instruction* user = m_useWork.front();
            m_useWork.pop_front();
            m_waiting.erase(user);
            m_trace.popFront(m_useRow);
            if (!visit(*user))
                m_trace.say(TakeUse, user, "An operand of {0} has fallen, but that changes nothing.",
                            m_trace.name(user));
        }
    }

    void rewrite() {
        llvm::json::Object constants;
        std::vector<llvm::BasicBlock*> dead;
        for (llvm::Instruction& instruction : llvm::make_early_inc_range(llvm::instructions(m_trace.function()))) {
            if (llvm::Constant* constant = m_values.lookup(&instruction).constant) {
                constants[m_trace.name(&instruction)] = m_trace.name(constant);
                remove(instruction, "{0} is always {1}, so its uses take that.", constant);
                instruction.replaceAllUsesWith(constant);
                instruction.eraseFromParent();
            }
        }
        for (llvm::BasicBlock& block : m_trace.function()) {
            if (!m_reached.contains(&block)) {
                dead.push_back(&block);
                remove(block, "No executable edge leads to {0}, so it goes.", &block);
            } else if (llvm::BasicBlock* only = onlySuccessor(*block.getTerminator())) {
                foldBranch(*block.getTerminator(), *only);
            }
        }
        std::vector<BlockIndex> unreachable = m_trace.graph().setOf(dead);
        llvm::DeleteDeadBlocks(dead, nullptr, /*KeepOneInputPHIs=*/true);
        m_trace.say(Rewrite, nullptr, "In all, that found {0} and {1}.", counted(constants.size(), "constant"),
                    counted(dead.size(), "dead block"));
        m_trace.result = [constants, unreachable] {
            return llvm::json::Object{{"constants", llvm::json::Object(constants)}, {"unreachable", unreachable}};
        };
    }

private:
    using Edge = std::pair<llvm::BasicBlock*, llvm::BasicBlock*>;

    void enter(llvm::BasicBlock* from, llvm::BasicBlock* block) {
        const bool isFirst = m_reached.insert(block).second;
        if (from) {
            m_executable.insert({from, block});
            m_trace.lightEdges(from, block);
        }
        m_trace.badge(block, "reached");
        m_trace.say(TakeFlowEdge, block,
                    !from     ? "{0} always runs, so its instructions are visited."
                    : isFirst ? "This edge is the first to reach {0}, so all its instructions are visited."
                              : "Another edge into {0} is executable, so only its phis are visited again.",
                    m_trace.name(block));
        if (isFirst)
            for (llvm::Instruction& instruction : *block)
                m_waiting.insert(&instruction);
        for (llvm::Instruction& instruction : *block) {
            if (isFirst)
                m_waiting.erase(&instruction);
            if (isFirst || llvm::isa<llvm::PHINode>(instruction))
                visit(instruction);
        }
    }

    /// Returns whether that made a step.
    bool visit(llvm::Instruction& instruction) {
        m_trace.spend(4 * static_cast<std::size_t>(instruction.getNumOperands()));
        const bool hasFallen = !instruction.getType()->isVoidTy() && lower(instruction);
        return (instruction.isTerminator() && follow(instruction)) || hasFallen;
    }

    bool lower(llvm::Instruction& instruction) {
        const Lattice old = m_values.lookup(&instruction);
        const auto [found, why] = evaluate(instruction);
        if (old.meet(found) == old)
            return false;
        m_values[&instruction] = old.meet(found);
        show(instruction);
        std::vector<llvm::Instruction*> users;
        for (llvm::User* each : instruction.users())
            if (auto* user = llvm::cast<llvm::Instruction>(each);
                m_reached.contains(user->getParent()) && m_waiting.insert(user).second)
                users.push_back(user);
        std::ranges::sort(users, {}, [this](const llvm::Instruction* user) { return m_positions.lookup(user); });
        for (llvm::Instruction* user : users) {
            m_useWork.push_back(user);
            m_trace.push(m_useRow, m_trace.name(user));
        }
        for (const llvm::Value* operand : instruction.operand_values())
            if (llvm::isa<llvm::Instruction>(operand))
                m_trace.light(operand);
        m_trace.say(llvm::isa<llvm::PHINode>(instruction) ? MeetPhi : FoldValue, &instruction,
                    "{0} falls to {1}, since {2}.", m_trace.name(&instruction), textOf(m_values[&instruction]), why);
        return true;
    }

    std::pair<Lattice, std::string> evaluate(llvm::Instruction& instruction) {
        if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction)) {
            Lattice all;
            for (const auto [value, from] : llvm::zip(phi->incoming_values(), phi->blocks()))
                if (m_executable.contains({from, phi->getParent()}))
                    all = all.meet(valueOf(value));
            return {all, all.varies ? "its executable edges do not agree on one constant"
                                    : "no executable edge brings anything else"};
        }
        if (auto* select = llvm::dyn_cast<llvm::SelectInst>(&instruction)) {
            const Lattice condition = valueOf(select->getCondition());
            if (condition.constant)
                return {valueOf(select->getOperand(condition.constant->isNullValue() ? 2 : 1)),
                        "its condition is " + textOf(condition)};
            return {condition.isTop() ? Lattice()
                                      : valueOf(select->getTrueValue()).meet(valueOf(select->getFalseValue())),
                    "that is the meet of its two choices"};
        }
        if (!llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CastInst, llvm::CmpInst, llvm::FreezeInst>(
                instruction))
            return {{nullptr, true}, sentence("nothing is known of what this {0} gives", instruction.getOpcodeName())};
        std::vector<llvm::Constant*> operands;
        for (llvm::Value* operand : instruction.operand_values()) {
            if (valueOf(operand).varies)
                return {{nullptr, true}, m_trace.name(operand) + " is no known constant"};
            operands.push_back(valueOf(operand).constant);
        }
        if (llvm::is_contained(operands, nullptr))
            return {};
        const Lattice folded = Lattice::of(llvm::ConstantFoldInstOperands(
            &instruction, operands, instruction.getDataLayout(), nullptr, /*AllowNonDeterministic=*/false));
        return {folded, folded.varies ? "its operands fold to no plain constant" : "all its operands are constants"};
    }

    static llvm::Value* conditionOf(llvm::Instruction& terminator) {
        if (auto* branch = llvm::dyn_cast<llvm::BranchInst>(&terminator))
            return branch->isConditional() ? branch->getCondition() : nullptr;
        auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&terminator);
        return choice ? choice->getCondition() : nullptr;
    }

    /// Null unless it has a condition that is constant.
    llvm::BasicBlock* onlySuccessor(llvm::Instruction& terminator) const {
        llvm::Value* condition = conditionOf(terminator);
        auto* constant = llvm::dyn_cast_or_null<llvm::ConstantInt>(condition ? valueOf(condition).constant : nullptr);
        if (!constant)
            return nullptr;
        auto* choice = llvm::dyn_cast<llvm::SwitchInst>(&terminator);
        return choice ? choice->findCaseValue(constant)->getCaseSuccessor()
                      : terminator.getSuccessor(constant->isZero() ? 1 : 0);
    }

    bool follow(llvm::Instruction& terminator) {
        llvm::Value* condition = conditionOf(terminator);
        if (condition && valueOf(condition).isTop())
            return false;
        llvm::BasicBlock* block = terminator.getParent();
        const llvm::BasicBlock* only = onlySuccessor(terminator);
        std::vector<std::string> added;
        for (llvm::BasicBlock* next : llvm::successors(block)) {
            if ((only && next != only) || !m_found.insert({block, next}).second)
                continue;
            m_edgeWork.emplace_back(block, next);
            m_trace.push(m_edgeRow, m_trace.name(block) + "→" + m_trace.name(next));
            m_trace.lightEdges(block, next);
            added.push_back(m_trace.name(next));
        }
        if (!added.empty())
            m_trace.say(FollowBranch, &terminator,
                        only        ? "The condition is {1}, so control goes only to {0}."
                        : condition ? "The condition is ⊥, so control may also go to {0}."
                                    : "Control goes on to {0}.",
                        listed(added), condition ? textOf(valueOf(condition)) : "");
        return !added.empty();
    }

    void foldBranch(llvm::Instruction& terminator, llvm::BasicBlock& only) {
        m_trace.lightEdges(terminator.getParent(), &only);
        m_trace.badge(&terminator, "→ " + m_trace.name(&only));
        remove(terminator, "This always goes to {1}, so it becomes a plain branch.", &only);
        bool isKept = false;
        for (llvm::BasicBlock* next : llvm::successors(&terminator))
            if (next != &only || std::exchange(isKept, true))
                next->removePredecessor(terminator.getParent(), /*KeepOneInputPHIs=*/true);
        llvm::IRBuilder<>(&terminator).CreateBr(&only)->copyMetadata(terminator, {llvm::LLVMContext::MD_loop});
        terminator.eraseFromParent();
    }

    void remove(const llvm::Value& value, const char* pattern, const llvm::Value* other) {
        m_trace.noteChangedFunction();
        m_trace.strike(&value);
        m_trace.say(Rewrite, &value, pattern, m_trace.name(&value), m_trace.name(other));
    }

    Lattice valueOf(llvm::Value* value) const {
        return llvm::isa<llvm::Instruction>(value) ? m_values.lookup(value)
                                                   : Lattice::of(llvm::dyn_cast<llvm::Constant>(value));
    }
    std::string textOf(Lattice value) const {
        return value.constant ? m_trace.name(value.constant) : value.varies ? "⊥" : "⊤";
    }
    void show(llvm::Instruction& instruction) {
        m_trace.set(m_rows[&instruction], textOf(valueOf(&instruction)));
        m_trace.badge(&instruction, textOf(valueOf(&instruction)));
    }

    Recorder& m_trace;
    RowIndex m_edgeRow;
    RowIndex m_useRow;
    llvm::DenseMap<const llvm::Value*, RowIndex> m_rows;
    llvm::DenseMap<const llvm::Value*, unsigned> m_positions;
    llvm::DenseMap<const llvm::Value*, Lattice> m_values;
    llvm::DenseSet<const llvm::BasicBlock*> m_reached;
    /// Those that have been on the work list, and those that have been taken from it.
    llvm::DenseSet<Edge> m_found;
    llvm::DenseSet<Edge> m_executable;
    std::deque<Edge> m_edgeWork;
    std::deque<llvm::Instruction*> m_useWork;
    /// These will be visited anyway.
    llvm::DenseSet<const llvm::Instruction*> m_waiting;
};

llvm::Error propagateConstants(Recorder& trace, const Settings& /*settings*/) {
    Propagation propagation(trace);
    propagation.propagate();
    if (!trace.isFull())
        propagation.rewrite();
    return llvm::Error::success();
}

} // namespace

const Algorithm constantPropagation{"constants",
                                    "Constant propagation",
                                    Algorithm::Family::Transformation,
                                    {{"every value is ⊤; no edge is executable"},
                                     {"take an edge: visit its block, or its phis"},
                                     {"or take a use of what fell, and visit it:", "What is known of {0} now?"},
                                     {"  phi: meet over the executable edges", "What is known of {0} now?"},
                                     {"  other: fold it; if it fell, add its uses", "What is known of {0} now?"},
                                     {"  branch: add the edges that it can take", "Which edges can {0} take?"},
                                     {"replace constants; remove dead blocks"}},
                                    propagateConstants};

} // namespace irloom::algorithms
