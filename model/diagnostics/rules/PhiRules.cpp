#include "model/diagnostics/rules/Repairs.h"
#include "model/diagnostics/rules/Rules.h"
#include "model/edits/EntryEdits.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/ValueEdits.h"
#include "model/edits/flow/Dataflow.h"
#include "model/edits/surgery/Phis.h"
#include "model/journal/Transaction.h"

#include <llvm/ADT/MapVector.h>
#include <llvm/IR/CFG.h>

namespace irloom {

namespace {

constexpr std::size_t mostAlternatives = 3;

/// A block that a phi names, or that branches to the phi's block.
struct Source {
    llvm::BasicBlock* block = nullptr;
    std::size_t edges = 0;
    llvm::SmallVector<unsigned, 2> entries;

    bool isStray() const { return edges == 0; }
    bool isForgotten() const { return entries.empty(); }
};

std::vector<Source> sourcesOf(llvm::PHINode& phi) {
    llvm::MapVector<llvm::BasicBlock*, Source> byBlock;
    for (const auto [entry, block] : llvm::enumerate(phi.blocks()))
        byBlock[block].entries.push_back(entry);
    for (llvm::BasicBlock* block : llvm::predecessors(phi.getParent()))
        ++byBlock[block].edges;
    std::vector<Source> sources;
    for (auto& [block, source] : byBlock) {
        source.block = block;
        sources.push_back(std::move(source));
    }
    return sources;
}

/// Leaves the block of `entry` with one entry for each of its edges, all with the value of that one.
Edit keepingEntry(InstructionId phi, unsigned entry, std::size_t edges) {
    return AlterInstruction{"Mend phi entries", phi, [entry, edges](Recipe& recipe) {
                                llvm::BasicBlock* from = recipe.blocks.at(entry);
                                llvm::Value* value = recipe.operands.at(entry);
                                const auto at = llvm::find(recipe.blocks, from) - recipe.blocks.begin();
                                removeEntries(recipe, [from](const llvm::BasicBlock* each) { return each == from; });
                                recipe.blocks.insert(recipe.blocks.begin() + at, edges, from);
                                recipe.operands.insert(recipe.operands.begin() + at, edges, value);
                            }};
}

/// Adds a hole for each edge from a block.
struct AddEntriesFor {
    InstructionId phi;
    BlockId from;
    std::size_t edges = 0;

    std::string label() const { return "Add phi entry"; }
    llvm::Error check(const Snapshot& snapshot) const { return AddPhiEntry{phi}.check(snapshot); }
    llvm::Expected<ValueId> perform(Transaction& transaction) const {
        llvm::BasicBlock* block = transaction.snapshot().find(from);
        const auto addHoles = [&](Recipe& recipe) {
            recipe.blocks.insert(recipe.blocks.end(), edges, block);
            recipe.operands.insert(recipe.operands.end(), edges, recipe.hole(recipe.form.type));
        };
        return Edit(AlterInstruction{label(), phi, addHoles}).apply(transaction);
    }
};

class EntryCheck {
public:
    EntryCheck(Inspection& inspection, llvm::PHINode& phi)
        : m_inspection(inspection), m_phi(phi), m_id(inspection.id(phi)), m_sources(sourcesOf(phi)),
          m_strays(llvm::count_if(m_sources, std::mem_fn(&Source::isStray))),
          m_countsDiffer(phi.getNumIncomingValues() != llvm::pred_size(phi.getParent())) {
        for (const Source& source : m_sources) {
            if (source.isForgotten())
                m_forgotten.push_back(&source);
        }
    }

    void run() {
        for (const Source& source : m_sources) {
            if (source.isStray())
                reportStray(source);
            else if (!source.isForgotten())
                checkCount(source);
        }
        // Each stray entry is most likely meant for one of the forgotten blocks, which is a single fault.
        if (m_forgotten.size() > m_strays) {
            for (const Source* source : m_forgotten)
                reportForgotten(*source);
        }
    }

private:
    std::string name(const llvm::Value* value) { return m_inspection.name(*value); }
    llvm::Value* valueAt(unsigned entry) const { return m_phi.getIncomingValue(entry); }

    Diagnostic& report(Code code, std::string message) {
        return m_inspection.error(code, m_phi, std::move(message),
                                  m_countsDiffer ? complaint::phiCount : complaint::phiBlocks);
    }

    void relateBranch(Diagnostic& problem, const Source& source) {
        m_inspection.relate(problem, source.block->back(), sentence("{0} branches here", name(source.block)));
    }

    /// Whether the one stray entry names a block that control always passes on its way to the one forgotten block.
    bool isPlainlyMeant(const Source& stray, const Source& meant) {
        const llvm::DominatorTree& tree = m_inspection.tree();
        return m_strays == 1 && m_forgotten.size() == 1 && stray.entries.size() == 1 &&
               m_inspection.reachesEveryBlock() && tree.dominates(stray.block, meant.block) &&
               tree.dominates(valueAt(stray.entries.front()), &meant.block->back());
    }

    void reportStray(const Source& source) {
        const unsigned entry = source.entries.front();
        std::string message = sentence("{0} has an entry for {1}, but {1} does not branch to {2}. An entry names the "
                                       "block that control has just left",
                                       name(&m_phi), name(source.block), name(m_phi.getParent()));
        message += m_forgotten.size() == 1 ? sentence(", and {0} has none.", name(m_forgotten[0]->block)) : ".";
        Diagnostic& problem = report(Code::PhiNotPredecessor, std::move(message));
        problem.operand = entry;
        m_inspection.relate(problem, source.block->back(), sentence("{0} ends here", name(source.block)));
        for (const Source* meant : llvm::ArrayRef(m_forgotten).take_front(mostAlternatives)) {
            relateBranch(problem, *meant);
            offer(problem, sentence("Change {0} to {1}", name(source.block), name(meant->block)),
                  SetPhiBlock{{m_id, entry}, m_inspection.id(*meant->block)}, isPlainlyMeant(source, *meant));
        }
        if (m_strays > m_forgotten.size())
            offer(problem, "Remove the entry", keepingEntry(m_id, entry, 0));
    }

    void reportForgotten(const Source& source) {
        Diagnostic& problem = report(Code::PhiMissingEntry,
                                     sentence("{0} does not say what its value is when control comes from {1}. A phi "
                                              "needs one entry for each edge into its block.",
                                              name(&m_phi), name(source.block)));
        relateBranch(problem, source);
        offer(problem, "Add an entry for " + name(source.block),
              AddEntriesFor{m_id, m_inspection.id(*source.block), source.edges});
    }

    void checkCount(const Source& source) {
        const unsigned first = source.entries.front();
        const auto* other =
            llvm::find_if(source.entries, [&](unsigned each) { return valueAt(each) != valueAt(first); });
        if (other != source.entries.end())
            reportConflict(source, first, *other);
        else if (source.entries.size() != source.edges)
            reportMiscount(source);
    }

    void reportConflict(const Source& source, unsigned first, unsigned other) {
        Diagnostic& problem = m_inspection.error(
            Code::PhiConflictingEntries, m_phi,
            sentence("{0} is given both {1} and {2} for {3}. A phi knows only which block control came from, so each "
                     "block has one value.",
                     name(&m_phi), name(valueAt(first)), name(valueAt(other)), name(source.block)),
            m_countsDiffer ? complaint::phiCount : complaint::phiConflict);
        problem.operand = other;
        relateBranch(problem, source);
        for (const unsigned entry : {first, other})
            offer(problem, "Keep " + name(valueAt(entry)), keepingEntry(m_id, entry, source.edges));
    }

    void reportMiscount(const Source& source) {
        const bool isShort = source.entries.size() < source.edges;
        Diagnostic& problem =
            report(isShort ? Code::PhiMissingEntry : Code::PhiSurplusEntry,
                   sentence("{0} reaches {1} by {2}, but {3} lists it {4}. A phi needs one entry for each edge.",
                            name(source.block), name(m_phi.getParent()), counted(source.edges, "edge"), name(&m_phi),
                            source.entries.size() == 1 ? "once" : counted(source.entries.size(), "time")));
        problem.operand = source.entries.back();
        relateBranch(problem, source);
        // A br with one block on both sides is more likely a slip in the br, and a surplus entry may be another
        // block's.
        const bool isCertain = m_inspection.reachesEveryBlock() &&
                               (isShort ? llvm::isa<llvm::SwitchInst>(source.block->back()) : m_forgotten.empty());
        offer(problem,
              sentence(isShort ? "Repeat the entry for {0}" : "Remove the extra entry for {0}", name(source.block)),
              keepingEntry(m_id, source.entries.front(), source.edges), isCertain);
    }

    Inspection& m_inspection;
    llvm::PHINode& m_phi;
    InstructionId m_id;
    std::vector<Source> m_sources;
    std::vector<const Source*> m_forgotten;
    std::size_t m_strays;
    bool m_countsDiffer;
};

void reportInEntry(Inspection& inspection, llvm::PHINode& phi) {
    Diagnostic& problem = inspection.error(
        Code::PhiInEntry, phi,
        sentence("{0} chooses by the block that control came from, but {1} is where the function starts, so there is "
                 "none.",
                 inspection.name(phi), inspection.name(*phi.getParent())),
        complaint::phiCount);
    const Delete removal{{inspection.id(phi)}};
    const auto* start = llvm::find_if(phi.incoming_values(), llvm::IsaPred<llvm::ConstantData, llvm::Argument>);
    if (start != phi.op_end()) {
        llvm::Value& value = *start->get();
        const Operand operand = llvm::isa<llvm::Argument>(value) ? Operand(inspection.id(value)) : Literal{&value};
        std::vector<Edit> steps{removal};
        if (!phi.use_empty())
            steps.insert(steps.begin(), ReplaceUses{inspection.id(phi), operand});
        offer(problem, "Replace it with " + inspection.name(value), Sequence{"Replace phi", std::move(steps)});
    }
    offer(problem, "Delete the phi", removal);
}

void reportMisplaced(Inspection& inspection, const llvm::PHINode& phi, const llvm::Instruction& firstOther) {
    Diagnostic& problem = inspection.error(
        Code::PhiMisplaced, phi,
        sentence("{0} must stand at the top of {1}: all phis take their values together, as the block is entered.",
                 inspection.name(phi), inspection.name(*phi.getParent())),
        complaint::phiPlace);
    inspection.relate(problem, firstOther, sentence("this {0} comes before it", firstOther.getOpcodeName()));
    offer(problem, sentence("Move {0} up", inspection.name(phi)),
          MoveInstruction{inspection.id(phi), {inspection.id(*phi.getParent()), inspection.id(firstOther)}}, true);
}

void checkPhi(Inspection& inspection, llvm::PHINode& phi, const llvm::Instruction& firstOther) {
    const llvm::BasicBlock* block = phi.getParent();
    if (block->isEntryBlock() && llvm::pred_empty(block) && phi.getNumIncomingValues() > 0)
        return reportInEntry(inspection, phi);
    if (firstOther.comesBefore(&phi))
        reportMisplaced(inspection, phi, firstOther);
    EntryCheck(inspection, phi).run();
}

} // namespace

void checkPhis(Inspection& inspection) {
    for (llvm::BasicBlock& block : inspection.function()) {
        const llvm::Instruction& firstOther = *block.getFirstNonPHIIt();
        for (llvm::Instruction& instruction : block) {
            if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
                checkPhi(inspection, *phi, firstOther);
        }
    }
}

} // namespace irloom
