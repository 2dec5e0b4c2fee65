#include "model/algorithms/Algorithm.h"
#include "model/algorithms/Basics.h"

#include <llvm/IR/DIBuilder.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/Transforms/Utils/Local.h>

#include <deque>

namespace irloom::algorithms {

namespace {

enum PromotionLine : std::uint8_t {
    FindStores,
    WalkFrontier,
    PlacePhi,
    EnterBlock,
    RenameAccess,
    FillPhi,
    LeaveBlock,
    PrunePhis
};

/// Cytron, Ferrante, Rosen, Wegman and Zadeck's construction, for the variables that there are now.
class Promotion {
public:
    explicit Promotion(Recorder& trace)
        : m_trace(trace), m_idom(dominatorTree(trace.graph())), m_children(childrenIn(m_idom)),
          m_frontiers(dominanceFrontiers(trace.graph())), m_variableRow(trace.list("Variable", Table::Shape::Queue)),
          m_workRow(trace.list("Work list", Table::Shape::Queue)),
          m_stackTable(trace.table("Stacks", Table::Shape::Entries)),
          m_phiTable(trace.table("Phis", Table::Shape::Entries)), m_debug(*trace.function().getParent()) {
        drawTree(trace, m_idom, true);
        const TableIndex frontiers = trace.table("Frontiers", Table::Shape::Sets, m_stackTable);
        for (BlockIndex block = 0; block < m_frontiers.size(); ++block)
            m_frontierRows.push_back(trace.row(frontiers, sentence("DF({0})", nameOf(block)), trace.block(block)));
    }

    void promote(const std::vector<llvm::AllocaInst*>& slots) {
        m_variables.clear();
        m_phis.clear();
        showFrontiers();
        for (llvm::AllocaInst* slot : slots) {
            m_variables[slot] = {slot, typeHeldBy(*slot), m_trace.row(m_stackTable, m_trace.name(slot), slot)};
            placePhis(m_variables[slot]);
            if (m_trace.isFull())
                return;
        }
        m_trace.assign(m_variableRow, {});
        for (const RowIndex row : m_frontierRows)
            m_trace.assign(row, {});
        rename(0);
        if (m_trace.isFull())
            return;
        finishUnreachableBlocks();
        prunePhis();
        for (llvm::AllocaInst* slot : slots)
            removeSlot(*slot);
        m_trace.say(PrunePhis, nullptr, "Nothing loads or stores the {0} any more, so the stack slots go.",
                    counted(slots.size(), "variable"));
    }

private:
    struct Variable {
        llvm::AllocaInst* slot = nullptr;
        llvm::Type* type = nullptr;
        RowIndex row = 0;
        std::vector<llvm::Value*> stack;
        unsigned versions = 0;

        llvm::Value* top() const { return stack.empty() ? llvm::UndefValue::get(type) : stack.back(); }
    };
    struct Placed {
        llvm::AllocaInst* slot = nullptr;
        RowIndex row = 0;
    };

    static llvm::Type* typeHeldBy(const llvm::AllocaInst& slot) {
        for (const llvm::User* user : slot.users())
            if (llvm::isa<llvm::LoadInst, llvm::StoreInst>(user))
                return llvm::getLoadStoreType(user);
        return slot.getAllocatedType();
    }

    void showFrontiers() {
        for (const auto [row, frontier] : llvm::zip(m_frontierRows, m_frontiers))
            for (const BlockIndex join : frontier)
                m_trace.push(row, nameOf(join));
    }

    void placePhis(Variable& variable) {
        std::vector<const llvm::BasicBlock*> storing;
        for (const llvm::User* user : variable.slot->users()) {
            if (const auto* store = llvm::dyn_cast<llvm::StoreInst>(user)) {
                storing.push_back(store->getParent());
                m_trace.light(store);
            }
        }
        const BlockSet defining = m_trace.graph().setOf(storing);
        std::deque<BlockIndex> work(defining.begin(), defining.end());
        for (const BlockIndex block : work)
            m_trace.push(m_workRow, nameOf(block));
        const std::string name = m_trace.name(variable.slot);
        m_trace.set(m_variableRow, name);
        m_trace.say(FindStores, variable.slot, "{0} is stored to in {1}, and the work list starts with those.", name,
                    counted(work.size(), "block"));

        llvm::DenseSet<BlockIndex> hasPhi;
        for (; !work.empty(); work.pop_front()) {
            const BlockIndex block = work.front();
            m_trace.popFront(m_workRow);
            m_trace.spend(m_frontiers[block].size());
            const std::size_t before = hasPhi.size();
            for (const BlockIndex join : m_frontiers[block]) {
                if (!hasPhi.insert(join).second)
                    continue;
                if (!std::ranges::binary_search(defining, join)) {
                    work.push_back(join);
                    m_trace.push(m_workRow, nameOf(join));
                }
                const llvm::PHINode* phi = addPhi(variable, join);
                m_trace.focus(block);
                m_trace.light(m_trace.block(join));
                m_trace.say(PlacePhi, m_trace.block(block),
                            "{0} is in the frontier of {1}, so values of {2} meet there and need the phi {3}.",
                            nameOf(join), nameOf(block), name, m_trace.name(phi));
            }
            if (hasPhi.size() == before) {
                m_trace.focus(block);
                m_trace.say(WalkFrontier, m_trace.block(block),
                            m_frontiers[block].empty() ? "The frontier of {0} is empty, so it asks for no phi for {1}."
                                                       : "The frontier of {0} already has its phis for {1}.",
                            nameOf(block), name);
            }
        }
    }

    llvm::PHINode* addPhi(Variable& variable, BlockIndex index) {
        llvm::BasicBlock* block = m_trace.block(index);
        const std::string stem =
            variable.slot->hasName() ? variable.slot->getName().str() : "v" + m_trace.name(variable.slot).substr(1);
        auto* phi = llvm::PHINode::Create(variable.type, 2, sentence("{0}.{1}", stem, ++variable.versions));
        phi->insertInto(block, block->getFirstNonPHIIt());
        m_trace.introduce(phi, block);
        m_phis[phi] = {variable.slot, m_trace.row(m_phiTable, m_trace.name(phi), block)};
        m_trace.set(m_phis[phi].row, "φ in " + nameOf(index));
        showPhisOf(*block);
        return phi;
    }

    void showPhisOf(llvm::BasicBlock& block) {
        std::vector<std::string> names;
        for (llvm::PHINode& phi : block.phis()) {
            m_trace.spend(4);
            if (m_phis.contains(&phi))
                names.push_back(names.size() < 2 ? m_trace.name(&phi) : "");
        }
        m_trace.badge(&block, names.empty()      ? ""
                              : names.size() > 2 ? counted(names.size(), "phi")
                                                 : "φ " + llvm::join(names, " "));
    }

    void rename(BlockIndex index) {
        if (m_trace.isFull())
            return;
        llvm::BasicBlock* block = m_trace.block(index);
        std::vector<Variable*> pushed;
        const auto push = [&](Variable& variable, llvm::Value* value) {
            variable.stack.push_back(value);
            m_trace.push(variable.row, m_trace.name(value));
            pushed.push_back(&variable);
        };
        for (llvm::PHINode& phi : block->phis())
            if (m_phis.contains(&phi))
                push(m_variables[m_phis[&phi].slot], &phi);
        m_trace.focus(index);
        m_trace.say(EnterBlock, block,
                    pushed.empty() ? "Renaming enters {0}, which has no new phi to push."
                                   : "Renaming enters {0}, and pushes its {1}.",
                    nameOf(index), counted(pushed.size(), "phi"));

        for (llvm::Instruction& access : llvm::make_early_inc_range(*block)) {
            Variable* variable = variableOf(access);
            if (!variable)
                continue;
            m_trace.focus(index);
            m_trace.strike(&access);
            if (auto* store = llvm::dyn_cast<llvm::StoreInst>(&access)) {
                push(*variable, store->getValueOperand());
                for (llvm::DbgVariableRecord* declaration : llvm::findDVRDeclares(variable->slot))
                    llvm::ConvertDebugDeclareToDebugValue(declaration, store, m_debug);
                m_trace.say(RenameAccess, store, "This store gives {0} a new value, so {1} goes on its stack.",
                            m_trace.name(variable->slot), m_trace.name(variable->top()));
            } else {
                access.replaceAllUsesWith(variable->top());
                m_trace.badge(&access, "= " + m_trace.name(variable->top()));
                m_trace.say(RenameAccess, &access,
                            variable->stack.empty()
                                ? "Nothing has been stored to {1} yet, so {0} is undef."
                                : "{0} loads {1}, whose stack has {2} on top, so its uses take that.",
                            m_trace.name(&access), m_trace.name(variable->slot), m_trace.name(variable->top()));
            }
            access.eraseFromParent();
        }
        fillPhisAfter(index);
        for (const BlockIndex child : m_children[index])
            rename(child);
        for (Variable* variable : pushed) {
            variable->stack.pop_back();
            m_trace.pop(variable->row);
        }
        if (!pushed.empty()) {
            m_trace.focus(index);
            m_trace.say(LeaveBlock, block, "All that {0} dominates is renamed, so it pops the {1} that it pushed.",
                        nameOf(index), counted(pushed.size(), "value"));
        }
    }

    void fillPhisAfter(BlockIndex index) {
        llvm::BasicBlock* block = m_trace.block(index);
        for (llvm::BasicBlock* next : llvm::successors(block)) {
            for (llvm::PHINode& phi : next->phis()) {
                if (!m_phis.contains(&phi) || m_trace.isFull())
                    continue;
                const Variable& variable = m_variables[m_phis[&phi].slot];
                if (phi.getNumIncomingValues() == 0)
                    m_trace.pop(m_phis[&phi].row);
                phi.addIncoming(variable.top(), block);
                m_trace.push(m_phis[&phi].row, sentence("[{0}, {1}]", m_trace.name(variable.top()), nameOf(index)));
                m_trace.lightEdges(block, next);
                m_trace.focus(index);
                m_trace.say(FillPhi, &phi, "At the end of {0}, {1} holds {2}, so {3} takes that on this edge.",
                            nameOf(index), m_trace.name(variable.slot), m_trace.name(variable.top()),
                            m_trace.name(&phi));
            }
        }
    }

    void finishUnreachableBlocks() {
        for (BlockIndex index = 1; index < m_idom.size(); ++index) {
            if (m_idom[index])
                continue;
            for (llvm::BasicBlock* next : llvm::successors(m_trace.block(index)))
                for (llvm::PHINode& phi : next->phis())
                    if (m_phis.contains(&phi))
                        phi.addIncoming(llvm::PoisonValue::get(phi.getType()), m_trace.block(index));
        }
    }

    void prunePhis() {
        llvm::SetVector<llvm::PHINode*> needed;
        for (const auto& [phi, placed] : m_phis)
            if (llvm::any_of(phi->users(),
                             [&](llvm::User* user) { return !m_phis.contains(llvm::dyn_cast<llvm::PHINode>(user)); }))
                needed.insert(phi);
        for (std::size_t next = 0; next < needed.size(); ++next)
            for (llvm::Value* incoming : needed[next]->incoming_values())
                if (auto* phi = llvm::dyn_cast<llvm::PHINode>(incoming); m_phis.contains(phi))
                    needed.insert(phi);
        for (const auto& [phi, placed] : m_phis) {
            if (needed.contains(phi)) {
                for (llvm::DbgVariableRecord* declaration : llvm::findDVRDeclares(placed.slot))
                    llvm::ConvertDebugDeclareToDebugValue(declaration, phi, m_debug);
                continue;
            }
            llvm::BasicBlock& block = *phi->getParent();
            phi->replaceAllUsesWith(llvm::PoisonValue::get(phi->getType()));
            phi->removeFromParent();
            showPhisOf(block);
            m_trace.assign(placed.row, {});
            m_trace.say(PrunePhis, phi, "No load ever reads the value of {0}, so that phi is not needed.",
                        m_trace.name(phi));
            phi->deleteValue();
        }
    }

    /// What still uses it marks its lifetime, or is unreachable.
    void removeSlot(llvm::Instruction& slot) {
        for (llvm::DbgVariableRecord* declaration : llvm::findDVRDeclares(&slot))
            declaration->eraseFromParent();
        slot.dropDroppableUses();
        while (!slot.use_empty()) {
            auto* user = llvm::cast<llvm::Instruction>(slot.user_back());
            if (llvm::isa<llvm::LoadInst>(user))
                user->replaceAllUsesWith(llvm::PoisonValue::get(user->getType()));
            removeSlot(*user);
        }
        m_trace.strike(&slot);
        slot.eraseFromParent();
    }

    Variable* variableOf(llvm::Instruction& access) {
        const auto found = m_variables.find(llvm::getLoadStorePointerOperand(&access));
        return found == m_variables.end() ? nullptr : &found->second;
    }
    std::string nameOf(BlockIndex block) const { return m_trace.name(m_trace.block(block)); }

    Recorder& m_trace;
    BlockTree m_idom;
    std::vector<BlockSet> m_children;
    std::vector<BlockSet> m_frontiers;
    std::vector<RowIndex> m_frontierRows;
    RowIndex m_variableRow;
    RowIndex m_workRow;
    TableIndex m_stackTable;
    TableIndex m_phiTable;
    llvm::DIBuilder m_debug;
    std::unordered_map<const llvm::Value*, Variable> m_variables;
    llvm::MapVector<llvm::PHINode*, Placed> m_phis;
};

llvm::Error constructSsa(Recorder& trace, const Settings& /*settings*/) {
    Promotion promotion(trace);
    std::vector<std::string> promoted;
    // A slot whose address was kept in a variable is itself one when that is gone.
    for (auto slots = variablesOf(trace.function()); !slots.empty() && !trace.isFull();
         slots = variablesOf(trace.function())) {
        for (const llvm::AllocaInst* slot : slots)
            promoted.push_back(trace.name(slot));
        trace.spend(4 * static_cast<std::size_t>(trace.function().getInstructionCount()));
        promotion.promote(slots);
        trace.noteChangedFunction();
    }
    if (promoted.empty())
        trace.say(FindStores, nullptr,
                  "No stack slot here is only loaded and stored, so there is no variable to put in SSA form.");
    trace.result = [promoted] { return llvm::json::Object{{"promoted", promoted}}; };
    return llvm::Error::success();
}

} // namespace

const Algorithm ssaConstruction{"ssa",
                                "SSA construction",
                                Algorithm::Family::Transformation,
                                {{"for each variable: work = blocks that store it"},
                                 {"  take b from work; for each j in DF(b):", "Where does {0} call for a phi?"},
                                 {"    if j has no phi: place one, add j to work", "Where does {0} call for a phi?"},
                                 {"rename(b): push the phis of b"},
                                 {"  a store pushes; a load takes the top", "What becomes of {0}?"},
                                 {"  give the top to each successor's phi", "What does {0} take on this edge?"},
                                 {"  rename b's children; pop what b pushed"},
                                 {"remove unused phis, and the variables"}},
                                constructSsa};

} // namespace irloom::algorithms
