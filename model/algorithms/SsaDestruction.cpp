#include "model/algorithms/Algorithm.h"
#include "model/algorithms/Recorder.h"
#include "model/analysis/Liveness.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InstIterator.h>

namespace irloom::algorithms {

namespace {

enum DemotionLine : std::uint8_t { MakeVariable, TakeEdge, SplitEdge, EmitCopy, BreakCycle, RemovePhis };

/// IR has no copy instruction, so a variable is a stack slot, and a copy is a store.
class Demotion {
public:
    explicit Demotion(Recorder& trace)
        : m_trace(trace), m_live(liveness(trace.graph())),
          m_pendingRow(trace.list("Parallel copy", Table::Shape::Queue)),
          m_copyTable(trace.table("Copies, in order", Table::Shape::Entries)) {
        for (const llvm::Value* value : m_live.values)
            m_bits.try_emplace(value, m_bits.size());
    }

    llvm::Error run() {
        IRLOOM_TRY(planEdges());
        const llvm::BasicBlock::iterator top = m_trace.function().getEntryBlock().begin();
        for (auto& [phi, variable] : m_variables)
            makeVariable(*phi, variable, top);
        for (const Edge& edge : m_edges)
            if (!m_trace.isFull())
                copyOn(edge);
        std::vector<std::string> removed;
        for (const auto& [phi, variable] : m_variables) {
            removed.push_back(m_trace.name(phi));
            m_trace.strike(phi);
            phi->replaceAllUsesWith(variable.saved ? static_cast<llvm::Value*>(variable.saved)
                                                   : llvm::PoisonValue::get(phi->getType()));
            phi->eraseFromParent();
            m_trace.noteChangedFunction();
        }
        m_trace.say(RemovePhis, nullptr,
                    removed.empty() ? "There is no phi here, so there is nothing to do."
                                    : "The copies now do the work of the {0}, which can go.",
                    counted(removed.size(), "phi"));
        m_trace.result = [removed, splits = m_splits, cycles = m_cycles] {
            return llvm::json::Object{{"removed", removed}, {"split_edges", splits}, {"cycles", cycles}};
        };
        return llvm::Error::success();
    }

private:
    struct Variable {
        llvm::AllocaInst* slot = nullptr;
        /// Its old value is needed past an edge that cannot be split, so it is read once, where the phi stood.
        bool mustBeSaved = false;
        llvm::LoadInst* saved = nullptr;
    };
    struct Edge {
        llvm::BasicBlock* from = nullptr;
        llvm::BasicBlock* to = nullptr;
        /// Why it must be split, if it must.
        const llvm::PHINode* lost = nullptr;
        bool carriesResult = false;
    };
    struct Copy {
        llvm::PHINode* to;
        llvm::Value* from;
    };

    llvm::Error planEdges() {
        for (llvm::BasicBlock& block : m_trace.function()) {
            if (block.phis().empty())
                continue;
            for (llvm::PHINode& phi : block.phis()) {
                if (!phi.getType()->isSized() || phi.getType()->isX86_AMXTy() || phi.getType()->isTargetExtTy())
                    return refuse("A value of the type of {0} cannot be kept in a stack slot.", m_trace.name(&phi));
                m_variables[&phi] = {};
            }
            for (const BlockIndex from : m_trace.graph().setOf(llvm::predecessors(&block)))
                if (!m_trace.isFull())
                    IRLOOM_TRY(planEdge({m_trace.block(from), &block}));
        }
        return llvm::Error::success();
    }

    llvm::Error planEdge(Edge edge) {
        const llvm::Instruction* last = edge.from->getTerminator();
        if (llvm::isa<llvm::CatchSwitchInst, llvm::CallBrInst>(last) ||
            llvm::isa<llvm::CatchSwitchInst>(edge.to->getTerminator()))
            return refuse("The edge from {0} to {1} has no room for copies, because of a catchswitch or a callbr.",
                          m_trace.name(edge.from), m_trace.name(edge.to));
        for (llvm::PHINode& phi : edge.to->phis()) {
            const llvm::Value* incoming = phi.getIncomingValueForBlock(edge.from);
            edge.carriesResult |= incoming == last;
            if (incoming == &phi || !isNeededElsewhere(phi, edge))
                continue;
            if (edge.to->isEHPad() || !llvm::isa<llvm::BranchInst, llvm::SwitchInst, llvm::InvokeInst>(last))
                m_variables[&phi].mustBeSaved = true;
            else
                edge.lost = &phi;
        }
        m_edges.push_back(edge);
        return llvm::Error::success();
    }

    /// Whether a copy at the end of `edge.from` would overwrite a value that is still to be read.
    bool isNeededElsewhere(const llvm::PHINode& phi, const Edge& edge) {
        m_trace.spend(phi.getNumIncomingValues() + llvm::succ_size(edge.from));
        if (llvm::is_contained(edge.from->getTerminator()->operand_values(), &phi))
            return true;
        return m_bits.contains(&phi) && llvm::any_of(llvm::successors(edge.from), [&](const llvm::BasicBlock* other) {
                   const auto takesIt = [&](const llvm::PHINode& reader) {
                       m_trace.spend(reader.getNumIncomingValues());
                       return reader.getIncomingValueForBlock(edge.from) == &phi;
                   };
                   return other != edge.to && (m_live.in[m_trace.graph().indexOf(other)][m_bits[&phi]] ||
                                               llvm::any_of(other->phis(), takesIt));
               });
    }

    void makeVariable(llvm::PHINode& phi, Variable& variable, llvm::BasicBlock::iterator top) {
        variable.slot =
            llvm::IRBuilder<>(top->getParent(), top).CreateAlloca(phi.getType(), nullptr, stemOf(phi) + ".var");
        variable.slot->setDebugLoc({});
        m_trace.introduce(variable.slot, &phi);
        m_trace.badge(&phi, m_trace.name(variable.slot));
        if (variable.mustBeSaved) {
            variable.saved = load(phi, *phi.getParent()->getFirstInsertionPt(), ".old");
            m_trace.say(MakeVariable, &phi,
                        "{0} becomes {1}, and is read once at the top, since a copy on an edge that cannot be split "
                        "would lose it.",
                        m_trace.name(&phi), m_trace.name(variable.slot));
            return;
        }
        // In the order of the text, so that the names of the loads do not depend on LLVM's lists of uses.
        std::vector<llvm::Instruction*> users;
        for (llvm::User* user : phi.users())
            if (!llvm::isa<llvm::PHINode>(user))
                users.push_back(llvm::cast<llvm::Instruction>(user));
        std::ranges::sort(users, [&](const llvm::Instruction* first, const llvm::Instruction* second) {
            return first->getParent() == second->getParent()
                       ? first->comesBefore(second)
                       : m_trace.graph().indexOf(first->getParent()) < m_trace.graph().indexOf(second->getParent());
        });
        users.erase(llvm::unique(users), users.end());
        for (llvm::Instruction* user : users) {
            m_trace.light(user);
            user->replaceUsesOfWith(&phi, load(phi, *user, ".now"));
        }
        m_trace.say(MakeVariable, &phi, "{0} becomes the variable {1}, which each of its uses reads.",
                    m_trace.name(&phi), m_trace.name(variable.slot));
    }

    void copyOn(const Edge& edge) {
        std::vector<Copy> pending;
        for (llvm::PHINode& phi : edge.to->phis())
            if (llvm::Value* value = phi.getIncomingValueForBlock(edge.from); value != &phi)
                pending.push_back({&phi, value});
        const std::string from = m_trace.name(edge.from);
        const std::string to = m_trace.name(edge.to);
        showPending(pending);
        m_trace.lightEdges(edge.from, edge.to);
        m_trace.say(TakeEdge, edge.to, "On the edge from {0} to {1}, the phis make {2} all at once.", from, to,
                    counted(pending.size(), "assignment"));

        llvm::BasicBlock* host = edge.lost || edge.carriesResult ? split(edge) : edge.from;
        const RowIndex row = m_trace.row(m_copyTable, from + "→" + to, edge.to);
        while (!pending.empty() && !m_trace.isFull()) {
            llvm::DenseSet<const llvm::Value*> read;
            for (const Copy& copy : pending)
                read.insert(copy.from);
            m_trace.lightEdges(edge.from, host == edge.from ? edge.to : host);
            const auto ready = llvm::find_if(
                pending, [&](const Copy& copy) { return !read.contains(copy.to) || m_variables[copy.to].saved; });
            if (ready == pending.end()) {
                breakCycle(pending, *host, row);
                continue;
            }
            const Copy copy = *ready;
            pending.erase(ready);
            llvm::Instruction& end = *host->getTerminator();
            auto* source = llvm::dyn_cast<llvm::PHINode>(copy.from);
            llvm::Value* value = source && !m_variables[source].saved ? load(*source, end, ".now") : copy.from;
            llvm::IRBuilder<>(&end).CreateStore(value, m_variables[copy.to].slot);
            m_trace.push(row, textOf(copy));
            showPending(pending);
            m_trace.say(EmitCopy, copy.to, "No copy that is left reads {0}, so {1} can go at the end of {2}.",
                        m_trace.name(copy.to), textOf(copy), m_trace.name(host));
        }
    }

    llvm::BasicBlock* split(const Edge& edge) {
        auto* middle = llvm::BasicBlock::Create(edge.to->getContext(), stemOf(*edge.from) + ".to." + stemOf(*edge.to),
                                                &m_trace.function(), edge.from->getNextNode());
        m_trace.introduce(middle, edge.from);
        m_trace.lightEdges(edge.from, edge.to);
        llvm::IRBuilder<>(middle).CreateBr(edge.to);
        edge.from->getTerminator()->replaceSuccessorWith(edge.to, middle);
        ++m_splits;
        if (edge.lost) {
            m_trace.light(edge.lost);
            m_trace.say(SplitEdge, edge.from,
                        "The lost-copy problem: a copy in {0} would overwrite {1} while it is still needed, so the "
                        "edge gets a block of its own.",
                        m_trace.name(edge.from), m_trace.name(edge.lost));
        } else {
            m_trace.say(SplitEdge, edge.from,
                        "The result of the invoke exists only after {0}, so the edge gets a block of its own.",
                        m_trace.name(edge.from));
        }
        return middle;
    }

    void breakCycle(std::vector<Copy>& pending, llvm::BasicBlock& host, RowIndex row) {
        llvm::PHINode* first = pending.front().to;
        llvm::LoadInst* temporary = load(*first, *host.getTerminator(), ".old");
        for (Copy& copy : pending) {
            m_trace.light(copy.to);
            if (copy.from == first)
                copy.from = temporary;
        }
        ++m_cycles;
        m_trace.push(row, m_trace.name(temporary) + " ← " + m_trace.name(first));
        showPending(pending);
        m_trace.say(BreakCycle, first,
                    "The swap problem: each copy would overwrite what another reads, so {0} is first saved in {1}.",
                    m_trace.name(first), m_trace.name(temporary));
    }

    llvm::LoadInst* load(llvm::PHINode& phi, llvm::Instruction& before, const char* suffix) {
        llvm::LoadInst* value =
            llvm::IRBuilder<>(&before).CreateLoad(phi.getType(), m_variables[&phi].slot, stemOf(phi) + suffix);
        m_trace.introduce(value, &phi);
        return value;
    }

    void showPending(const std::vector<Copy>& pending) {
        std::vector<Word> words;
        for (const Copy& copy : pending)
            words.push_back(m_trace.word(textOf(copy)));
        m_trace.spend(20 * words.size());
        m_trace.assign(m_pendingRow, words);
    }

    std::string textOf(const Copy& copy) { return m_trace.name(copy.to) + " ← " + m_trace.name(copy.from); }
    std::string stemOf(const llvm::Value& value) {
        return value.hasName() ? value.getName().str() : "v" + m_trace.name(&value).substr(1);
    }

    Recorder& m_trace;
    Liveness m_live;
    llvm::DenseMap<const llvm::Value*, unsigned> m_bits;
    RowIndex m_pendingRow;
    TableIndex m_copyTable;
    llvm::MapVector<llvm::PHINode*, Variable> m_variables;
    std::vector<Edge> m_edges;
    unsigned m_splits = 0;
    unsigned m_cycles = 0;
};

llvm::Error destructSsa(Recorder& trace, const Settings& /*settings*/) {
    return Demotion(trace).run();
}

} // namespace

const Algorithm ssaDestruction{
    "out-of-ssa",
    "Leaving SSA",
    Algorithm::Family::Transformation,
    {{"give each phi a variable"},
     {"for each edge into a block with phis:", "Which copies does this edge into {0} need?"},
     {"  split it if a copy would lose a live value", "Can the copies go at the end of {0}?"},
     {"  emit each copy whose target no other reads", "Can {0} be assigned now?"},
     {"  break a cycle of copies with a temporary", "Can {0} be assigned now?"},
     {"remove the phis"}},
    destructSsa};

} // namespace irloom::algorithms
