#include "model/diagnostics/rules/Repairs.h"
#include "model/diagnostics/rules/Rules.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/flow/Dataflow.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/ValueTracking.h>
#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>

namespace irloom {

namespace {

constexpr std::size_t longestSpelledPath = 6;

using Path = std::vector<const llvm::BasicBlock*>;

/// A shortest path on which `avoided`, if given, yields no value. Empty if there is none.
Path findPath(const llvm::BasicBlock& from, const llvm::BasicBlock& to, const llvm::Instruction* avoided) {
    llvm::DenseMap<const llvm::BasicBlock*, const llvm::BasicBlock*> cameFrom{{&from, nullptr}};
    Path queue{&from};
    for (std::size_t next = 0; next < queue.size() && !cameFrom.contains(&to); ++next) {
        const llvm::BasicBlock* block = queue[next];
        for (const auto [index, successor] : llvm::enumerate(llvm::successors(block))) {
            // An invoke has no result on its unwind edge.
            const bool yields = avoided && avoided->getParent() == block && (!avoided->isTerminator() || index == 0);
            if (!yields && cameFrom.try_emplace(successor, block).second)
                queue.push_back(successor);
        }
    }
    Path path;
    for (const llvm::BasicBlock* block = &to; cameFrom.contains(block); block = cameFrom.lookup(block))
        path.push_back(block);
    std::ranges::reverse(path);
    return path;
}

std::string spellPath(Inspection& inspection, const Path& path) {
    std::vector<std::string> names;
    for (const auto [index, block] : llvm::enumerate(path)) {
        if (path.size() <= longestSpelledPath || index < 2 || index + 3 >= path.size())
            names.push_back(inspection.name(*block));
        else if (index == 2)
            names.emplace_back("…");
    }
    return llvm::join(names, " → ");
}

bool canStandAbove(Inspection& inspection, const llvm::Instruction& moved, const llvm::Instruction& point) {
    return !moved.isTerminator() && !moved.isEHPad() && !llvm::isa<llvm::PHINode>(moved) &&
           llvm::all_of(moved.operand_values(), [&](const llvm::Value* operand) {
               return !llvm::isa<llvm::Instruction>(operand) || inspection.tree().dominates(operand, &point);
           });
}

/// Whether it touches memory, or may trap as a division does.
bool dependsOnOrder(const llvm::Instruction& instruction) {
    return instruction.mayReadOrWriteMemory() || !llvm::isSafeToSpeculativelyExecute(&instruction);
}

/// An operand whose value may not have been computed.
class BadUse {
public:
    BadUse(Inspection& inspection, const llvm::Use& use)
        : m_inspection(inspection), m_use(use), m_user(*llvm::cast<llvm::Instruction>(use.getUser())),
          m_definition(*llvm::cast<llvm::Instruction>(use.get())), m_phi(llvm::dyn_cast<llvm::PHINode>(&m_user)),
          m_name(inspection.name(m_definition)) {}

    void report() {
        if (m_phi || m_definition.getParent() != m_user.getParent())
            reportSkipped();
        else if (&m_definition == &m_user)
            reportSelfReference();
        else
            reportOrder();
    }

private:
    unsigned slot() const {
        if (m_phi)
            return m_use.getOperandNo();
        const std::vector<llvm::Value*> operands = operandsOf(m_user);
        return llvm::find(operands, &m_definition) - operands.begin();
    }

    Diagnostic& add(Code code, std::string message) {
        const bool isOwn = code == Code::SelfReference;
        Diagnostic& problem = m_inspection.error(code, m_user, std::move(message),
                                                 isOwn ? complaint::selfReference : complaint::dominance);
        problem.operand = slot();
        if (!isOwn)
            m_inspection.relate(problem, m_definition, m_name + " is defined here");
        return problem;
    }

    /// The operand may be a pad or the like, which has no slot.
    void offerOtherValues(Diagnostic& problem) {
        if (slot() < operandsOf(m_user).size())
            offerValues(m_inspection, problem, m_user, slot());
    }

    void offerEarlierRound(Diagnostic& problem) {
        if (m_inspection.isInLoop(*m_user.getParent()))
            offer(problem, "Take it from the last round with a phi", InsertPhis{m_inspection.id(m_definition)});
    }

    /// In a loop each round has a slot of its own, whose address may be kept.
    void offerSlotInEntry(Diagnostic& problem) {
        offerMoveToEntry(m_inspection, problem, m_definition,
                         m_inspection.reachesEveryBlock() && !m_inspection.isInLoop(*m_definition.getParent()));
    }

    Edit moveAbove(const llvm::Instruction& moved, const llvm::Instruction& point) const {
        return MoveInstruction{m_inspection.id(moved), {m_inspection.id(*point.getParent()), m_inspection.id(point)}};
    }

    void reportSelfReference() {
        Diagnostic& problem =
            add(Code::SelfReference, sentence("{0} is the result of this {1}, so it cannot also be its input. A name "
                                              "is given its value once, and is never updated.",
                                              m_name, m_user.getOpcodeName()));
        offerEarlierRound(problem);
        offerOtherValues(problem);
    }

    void reportOrder() {
        Diagnostic& problem = add(Code::UsedBeforeDefined,
                                  sentence("{0} is used here, but is only defined further down in {1}. A block runs "
                                           "from top to bottom.",
                                           m_name, m_inspection.name(*m_user.getParent())));
        if (isFixedSlot(m_definition))
            return offerSlotInEntry(problem);
        if (!m_inspection.isCrowded())
            offerReordering(problem);
        offerEarlierRound(problem);
        offerOtherValues(problem);
    }

    /// In a loop the user may have meant the last round's value, and around memory or a trap the order may matter.
    void offerReordering(Diagnostic& problem) {
        // A distant value that has other users may just be the wrong name here.
        const bool isPlainlyMeant = m_definition.hasOneUser() || m_user.getNextNode() == &m_definition;
        const auto isHarmless = [&](const llvm::Instruction& moved, auto passed) {
            return isPlainlyMeant && !m_inspection.isInLoop(*m_user.getParent()) &&
                   (!dependsOnOrder(moved) || llvm::none_of(passed, dependsOnOrder));
        };
        const auto above = llvm::make_range(m_user.getIterator(), m_definition.getIterator());
        const auto below = llvm::make_range(std::next(above.begin()), std::next(above.end()));
        const auto needsUser = [&](const llvm::Instruction& each) {
            return llvm::is_contained(each.operand_values(), &m_user);
        };
        if (canStandAbove(m_inspection, m_definition, m_user))
            offer(problem, sentence("Move {0} above its use", m_name), moveAbove(m_definition, m_user),
                  isHarmless(m_definition, above));
        else if (!m_definition.isTerminator() && !m_user.isEHPad() && llvm::none_of(below, needsUser))
            offer(problem, sentence("Move {0} below {1}", m_inspection.describe(m_user), m_name),
                  moveAbove(m_user, *m_definition.getNextNode()), isHarmless(m_user, below));
    }

    llvm::BasicBlock& blockOfUse() const { return m_phi ? *m_phi->getIncomingBlock(m_use) : *m_user.getParent(); }

    Path skippingPath() const {
        if (m_inspection.isCrowded())
            return {};
        Path path = findPath(m_inspection.function().getEntryBlock(), blockOfUse(), &m_definition);
        if (m_phi && !path.empty())
            path.push_back(m_phi->getParent());
        return path;
    }

    std::string explainSkip(const Path& path) {
        const std::string route = path.size() < 2 ? "" : " " + spellPath(m_inspection, path);
        if (m_definition.isTerminator())
            return sentence("{0} has a value only if its {1} returns normally, and the path{2} gets here without that.",
                            m_name, m_definition.getOpcodeName(), route);
        return sentence("{0} is {1} in {2}, but {3} gets here without passing it, so on that path {0} does not exist.",
                        m_name, llvm::isa<llvm::AllocaInst>(m_definition) ? "allocated" : "computed",
                        m_inspection.name(*m_definition.getParent()), route.empty() ? "control" : "the path" + route);
    }

    void reportSkipped() {
        const Path path = skippingPath();
        Diagnostic& problem = add(Code::NotDominated, explainSkip(path));
        for (const llvm::BasicBlock* block : path)
            problem.path.push_back(m_inspection.id(*block));
        if (isFixedSlot(m_definition))
            return offerSlotInEntry(problem);
        if (!path.empty() && !m_definition.isTerminator()) {
            if (!findPath(*m_definition.getParent(), blockOfUse(), nullptr).empty())
                offer(problem, "Insert a phi", InsertPhis{m_inspection.id(m_definition)});
            offerHoisting(problem);
        }
        offerOtherValues(problem);
    }

    void offerHoisting(Diagnostic& problem) {
        const llvm::DominatorTree& tree = m_inspection.tree();
        if (!tree.isReachableFromEntry(m_definition.getParent()))
            return;
        const llvm::BasicBlock* common = tree.findNearestCommonDominator(m_definition.getParent(), &blockOfUse());
        const llvm::Instruction& point = !m_phi && common == m_user.getParent() ? m_user : common->back();
        if (canStandAbove(m_inspection, m_definition, point))
            offer(problem, sentence("Move {0} to {1}", m_name, m_inspection.name(*common)),
                  moveAbove(m_definition, point));
    }

    Inspection& m_inspection;
    const llvm::Use& m_use;
    llvm::Instruction& m_user;
    llvm::Instruction& m_definition;
    const llvm::PHINode* m_phi;
    std::string m_name;
};

/// Whether a rule about phis already reports what lies behind this use.
bool followsFromBadPhi(const llvm::Use& use) {
    const auto* user = llvm::cast<llvm::Instruction>(use.getUser());
    if (const auto* phi = llvm::dyn_cast<llvm::PHINode>(user))
        return !llvm::is_contained(llvm::successors(phi->getIncomingBlock(use)), phi->getParent());
    const auto* definition = llvm::dyn_cast<llvm::PHINode>(use.get());
    return definition && definition->getParent() == user->getParent();
}

} // namespace

void checkDominance(Inspection& inspection) {
    for (llvm::Instruction& user : llvm::instructions(inspection.function())) {
        llvm::SmallPtrSet<const llvm::Value*, 4> reported;
        for (const llvm::Use& use : user.operands()) {
            if (!llvm::isa<llvm::Instruction>(use) || inspection.tree().dominates(use.get(), use) ||
                followsFromBadPhi(use))
                continue;
            if (llvm::isa<llvm::PHINode>(user) || reported.insert(use.get()).second)
                BadUse(inspection, use).report();
        }
    }
}

} // namespace irloom
