#include "model/algorithms/Algorithm.h"
#include "model/algorithms/Basics.h"

#include <llvm/IR/Dominators.h>
#include <llvm/Transforms/Utils/Local.h>

#include <map>

namespace irloom::algorithms {

namespace {

enum NumberingLine : std::uint8_t { OpenScope, UselessPhi, FoundInTable, NewNumber, CloseScope };

/// Briggs, Cooper and Simpson's numbering down the dominator tree. A value's number is the first value that equals it.
class DominatorNumbering {
public:
    explicit DominatorNumbering(Recorder& trace)
        : m_trace(trace), m_dominance(trace.function()),
          m_table(trace.table("Expressions in scope", Table::Shape::Entries)) {
        const BlockTree tree = dominatorTree(trace.graph());
        m_children = childrenIn(tree);
        drawTree(trace, tree, true);
        // In reverse postorder, a phi's operands are numbered before it, but for those on back edges.
        std::vector<std::size_t> places(tree.size());
        for (const auto [place, block] : llvm::enumerate(reversePostorder(trace.graph())))
            places[block] = place;
        for (BlockSet& children : m_children)
            std::ranges::sort(children, {}, [&](BlockIndex block) { return places[block]; });
    }

    void number(BlockIndex index) {
        llvm::BasicBlock* block = m_trace.block(index);
        m_trace.focus(index);
        m_trace.say(OpenScope, block,
                    index == 0 ? "Numbering starts in {0}, with an empty table."
                               : "{0} opens a scope, and sees what the blocks that dominate it computed.",
                    m_trace.name(block));
        std::vector<std::pair<Key, RowIndex>> scope;
        for (llvm::Instruction& instruction : llvm::make_early_inc_range(*block)) {
            if (!isPure(instruction) || m_trace.isFull())
                continue;
            m_trace.focus(index);
            const Key key = keyOf(instruction);
            if (llvm::Value* sole = soleInputOf(instruction)) {
                replace(instruction, *sole, UselessPhi, "Every edge brings {1} to {0}, so {0} is {1}.");
            } else if (llvm::Instruction* earlier = find(key, instruction)) {
                const bool dropsFlags = !earlier->hasSameSubclassOptionalData(&instruction);
                earlier->andIRFlags(&instruction);
                llvm::combineMetadataForCSE(earlier, &instruction, /*DoesKMove=*/false);
                replace(instruction, *earlier, FoundInTable,
                        dropsFlags
                            ? "{2} is in the table as {1}, so {0} is {1}, which keeps only the flags that both have."
                            : "{2} is in the table as {1}, so {0} is {1}.");
            } else {
                m_known[key].push_back(&instruction);
                scope.emplace_back(key, m_trace.row(m_table, m_trace.name(&instruction), &instruction));
                m_trace.set(scope.back().second, textOf(instruction));
                m_trace.say(NewNumber, &instruction, "{1} is not in the table, so {0} is entered as its number.",
                            m_trace.name(&instruction), textOf(instruction));
            }
        }
        for (const BlockIndex child : m_children[index])
            number(child);
        for (const auto& [key, row] : scope) {
            m_known[key].pop_back();
            m_trace.assign(row, {});
        }
        if (!scope.empty()) {
            m_trace.focus(index);
            m_trace.say(CloseScope, block, "All that {0} dominates is done, so its scope closes and drops {1}.",
                        m_trace.name(block), counted(scope.size(), "expression"));
        }
    }

    llvm::json::Object replaced;

private:
    using Key = std::pair<unsigned, std::vector<const llvm::Value*>>;

    static bool isPure(const llvm::Instruction& instruction) {
        return llvm::isa<llvm::BinaryOperator, llvm::UnaryOperator, llvm::CastInst, llvm::CmpInst, llvm::SelectInst,
                         llvm::GetElementPtrInst, llvm::PHINode, llvm::ExtractValueInst, llvm::InsertValueInst,
                         llvm::ExtractElementInst, llvm::InsertElementInst, llvm::ShuffleVectorInst>(instruction);
    }
    static bool commutes(const llvm::Instruction& instruction) {
        const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(&instruction);
        return comparison ? comparison->isCommutative() : instruction.isCommutative();
    }

    static Key keyOf(const llvm::Instruction& instruction) {
        Key key{instruction.getOpcode(), {instruction.value_op_begin(), instruction.value_op_end()}};
        if (commutes(instruction))
            std::ranges::sort(key.second);
        if (llvm::isa<llvm::PHINode>(instruction))
            key.second.push_back(instruction.getParent());
        return key;
    }

    llvm::Instruction* find(const Key& key, const llvm::Instruction& instruction) {
        m_trace.spend(m_known[key].size());
        for (llvm::Instruction* earlier : m_known[key])
            if (commutes(instruction) ? earlier->isSameOperationAs(&instruction)
                                      : earlier->isIdenticalToWhenDefined(&instruction))
                return earlier;
        return nullptr;
    }

    llvm::Value* soleInputOf(llvm::Instruction& instruction) const {
        auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction);
        llvm::Value* sole = phi ? phi->hasConstantValue() : nullptr;
        return sole && m_dominance.dominates(sole, phi) ? sole : nullptr;
    }

    void replace(llvm::Instruction& instruction, llvm::Value& number, NumberingLine line, const char* pattern) {
        replaced[m_trace.name(&instruction)] = m_trace.name(&number);
        m_trace.noteChangedFunction();
        m_trace.light(&number);
        m_trace.strike(&instruction);
        m_trace.badge(&instruction, "= " + m_trace.name(&number));
        m_trace.say(line, &instruction, pattern, m_trace.name(&instruction), m_trace.name(&number),
                    textOf(instruction));
        instruction.replaceAllUsesWith(&number);
        instruction.eraseFromParent();
    }

    std::string textOf(const llvm::Instruction& instruction) {
        std::string text = instruction.getOpcodeName();
        if (const auto* comparison = llvm::dyn_cast<llvm::CmpInst>(&instruction))
            text += " " + llvm::CmpInst::getPredicateName(comparison->getPredicate()).str();
        std::vector<std::string> operands;
        for (const llvm::Value* operand : instruction.operand_values())
            operands.push_back(m_trace.name(operand));
        return text + "(" + llvm::join(operands, ", ") + ")";
    }

    Recorder& m_trace;
    llvm::DominatorTree m_dominance;
    TableIndex m_table;
    std::vector<BlockSet> m_children;
    std::map<Key, std::vector<llvm::Instruction*>> m_known;
};

llvm::Error numberValues(Recorder& trace, const Settings& /*settings*/) {
    DominatorNumbering numbering(trace);
    numbering.number(0);
    trace.result = [replaced = numbering.replaced] {
        return llvm::json::Object{{"replaced", llvm::json::Object(replaced)}};
    };
    return llvm::Error::success();
}

} // namespace

const Algorithm valueNumbering{"value-numbering",
                               "Value numbering",
                               Algorithm::Family::Transformation,
                               {{"number(b): open a scope; for each pure value:"},
                                {"  a phi with one input is that input", "Is {0} a new value?"},
                                {"  if it is in the table, use that one", "Is {0} a new value?"},
                                {"  otherwise enter it", "Is {0} a new value?"},
                                {"  number b's children; close the scope"}},
                               numberValues};

} // namespace irloom::algorithms
