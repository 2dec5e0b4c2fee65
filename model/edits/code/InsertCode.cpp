#include "model/edits/code/InsertCode.h"

#include "model/edits/code/GlobalImport.h"
#include "model/edits/surgery/Building.h"
#include "model/edits/surgery/Lookup.h"
#include "model/edits/surgery/Phis.h"
#include "model/edits/surgery/Uses.h"

#include <llvm/IR/InstIterator.h>

namespace irloom {

namespace {

/// Moves the wrapper's code into the host.
class CodeImport {
public:
    CodeImport(Transaction& transaction, const InsertCode& edit, ParsedSnippet& parsed,
               llvm::ValueToValueMapTy& mapping)
        : m_transaction(transaction), m_snapshot(transaction.snapshot()), m_edit(edit), m_parsed(parsed),
          m_mapping(mapping), m_block(*m_snapshot.find(edit.position.block)), m_host(*m_block.getParent()),
          m_isTyped(edit.snippet.source == CodeSource::Typed) {}

    llvm::Expected<ValueId> run() {
        IRLOOM_TRY(checkCode());
        bindNames();
        for (llvm::BasicBlock* block : m_parsed.ownBlocks) {
            for (llvm::Instruction& instruction : *block)
                llvm::RemapInstruction(&instruction, m_mapping, llvm::RF_IgnoreMissingLocals);
        }
        const std::vector<llvm::BasicBlock*> added = addBlocks();
        const ValueId last = addBareInstructions();
        mend(added);
        return last || added.empty() ? last : m_snapshot.idOf(added.front());
    }

private:
    llvm::BasicBlock& bareBlock() const { return *m_parsed.ownBlocks.front(); }
    llvm::Instruction* replaced() const { return m_snapshot.find(m_edit.replaces); }

    llvm::Error checkCode() const {
        for (llvm::Instruction& instruction : llvm::instructions(m_parsed.wrapper)) {
            // The parser joins two blocks that have one label.
            if (instruction.isTerminator() && instruction.getNextNode())
                return refuse("Two blocks are called {0}.", spell('%', ownName(*instruction.getParent())));
            Recipe recipe = recipeOf(instruction);
            recipe.host = m_isTyped ? &m_host : recipe.host;
            IRLOOM_TRY(checkRecipe(recipe));
            if (m_isTyped)
                IRLOOM_TRY(checkLocalName(m_host, ownName(instruction),
                                          &instruction == &bareBlock().front() ? replaced() : nullptr));
        }
        if (!bareBlock().empty() && bareBlock().back().isTerminator())
            IRLOOM_TRY(checkRebuild(m_block.back(), recipeOf(bareBlock().back())));
        if (!replaced())
            return llvm::Error::success();
        if (bareBlock().empty())
            return refuse("Type an instruction, or press Esc to keep the old one.");
        return checkRebuild(*replaced(), recipeOf(bareBlock().front()));
    }

    void bindNames() {
        for (llvm::Argument& argument : m_parsed.wrapper->args())
            m_mapping[&argument] = findLocal(m_host, spelledInSource(argument));
        for (llvm::BasicBlock* outside : m_parsed.outsideBlocks)
            m_mapping[outside] = llvm::dyn_cast_or_null<llvm::BasicBlock>(findLocal(m_host, spelledInSource(*outside)));
        // Only now, since a new block could change what a number names.
        for (llvm::BasicBlock* outside : m_parsed.outsideBlocks) {
            if (m_mapping[outside])
                continue;
            // A pasted phi loses its entry for a block that is not here.
            m_mapping[outside] = m_isTyped || !outside->use_empty()
                                     ? &addOpenBlock(m_transaction, m_host, ownName(*outside))
                                     : &m_host.front();
            if (!m_isTyped && outside->use_empty())
                forgetEntriesFrom(*outside);
        }
    }

    void forgetEntriesFrom(const llvm::BasicBlock& gone) const {
        for (llvm::Instruction& instruction : llvm::instructions(m_parsed.wrapper)) {
            if (auto* phi = llvm::dyn_cast<llvm::PHINode>(&instruction))
                phi->removeIncomingValueIf([&](unsigned entry) { return phi->getIncomingBlock(entry) == &gone; },
                                           false);
        }
    }

    std::vector<llvm::BasicBlock*> addBlocks() {
        std::vector<llvm::BasicBlock*> added(m_parsed.ownBlocks.begin() + 1, m_parsed.ownBlocks.end());
        llvm::BasicBlock* next = m_block.getNextNode();
        for (llvm::BasicBlock* block : added)
            importBlock(m_transaction, m_parsed, *block, m_host, next);
        return added;
    }

    ValueId addBareInstructions() {
        ValueId last;
        for (llvm::Instruction& instruction : llvm::make_early_inc_range(bareBlock())) {
            const std::string name = ownName(instruction);
            instruction.removeFromParent();
            instruction.setName("");
            const bool isPhi = llvm::isa<llvm::PHINode>(instruction);
            const bool isReplacement = !last && replaced();
            if (isReplacement || instruction.isTerminator())
                substitute(m_transaction, isReplacement ? *replaced() : m_block.back(), instruction, name);
            else
                insertAbove(m_transaction, instruction,
                            llvm::cantFail(landingPoint(m_snapshot, m_edit.position, isPhi)), name);
            last = m_snapshot.idOf(&instruction);
            addComments(last, m_parsed.comments.lookup(&instruction), isReplacement);
            m_hasBarePhi |= isPhi;
        }
        return last;
    }

    /// A retyped line shows the comment beside it, and keeps those above it.
    void addComments(ValueId owner, Comments comments, bool isReplacement) {
        if (isReplacement)
            comments.above = m_snapshot.annotations().commentsOn(owner).above;
        if (isReplacement || !comments.empty())
            m_transaction.setComments(owner, std::move(comments));
    }

    /// Makes phis and rets agree with where they now are.
    void mend(const std::vector<llvm::BasicBlock*>& added) {
        for (llvm::BasicBlock* block : added)
            followEdges(m_transaction, *block, {});
        if (m_isTyped)
            return;
        for (llvm::BasicBlock* block : added)
            changePhis(m_transaction, *block, [block](Recipe& phi) { matchIfWrong(phi, *block); });
        if (m_hasBarePhi)
            changePhis(m_transaction, m_block, [this](Recipe& phi) { matchIfWrong(phi, m_block); });
        followReturnType(m_transaction, m_host);
    }

    static void matchIfWrong(Recipe& phi, llvm::BasicBlock& block) {
        if (!std::ranges::is_permutation(phi.blocks, llvm::to_vector(llvm::predecessors(&block))))
            matchEntries(phi, block);
    }

    Transaction& m_transaction;
    const Snapshot& m_snapshot;
    const InsertCode& m_edit;
    ParsedSnippet& m_parsed;
    llvm::ValueToValueMapTy& m_mapping;
    llvm::BasicBlock& m_block;
    llvm::Function& m_host;
    bool m_isTyped;
    bool m_hasBarePhi = false;
};

} // namespace

llvm::Error InsertCode::check(const Snapshot& snapshot) const {
    if (!snippet.hasCode)
        return llvm::Error::success();
    if (replaces)
        IRLOOM_TRY(lookUp(snapshot, replaces));
    return landingPoint(snapshot, position, false).takeError();
}

llvm::Expected<ValueId> InsertCode::perform(Transaction& transaction) const {
    const Snapshot& snapshot = transaction.snapshot();
    auto parsed = parseSnippet(snapshot, snapshot.functionOf(position.block), snippet);
    IRLOOM_TRY(parsed);
    llvm::ValueToValueMapTy mapping;
    auto first = importGlobals(transaction, *parsed, snippet.source, mapping);
    if (!first || !snippet.hasCode)
        return first;
    return CodeImport(transaction, *this, *parsed, mapping).run();
}

} // namespace irloom
