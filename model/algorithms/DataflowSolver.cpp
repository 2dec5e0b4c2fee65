#include "model/algorithms/DataflowSolver.h"

#include "model/algorithms/Basics.h"

#include <numeric>
#include <set>

namespace irloom::algorithms {

namespace {

class DataflowSolver {
public:
    DataflowSolver(Recorder& trace, const DataflowProblem& problem, std::optional<VisitingOrder> order)
        : m_trace(trace), m_problem(problem), m_isForwards(problem.direction == DataflowProblem::Direction::Forwards),
          m_isUnion(problem.meet == DataflowProblem::Meet::Union), m_arriving(problem.emptySets(trace.graph().size())),
          m_leaving(m_arriving) {
        arrange(order.value_or(m_isForwards ? VisitingOrder::ReversePostorder : VisitingOrder::Postorder));
    }

    DataflowSolution solve() && {
        start();
        std::size_t visits = 0;
        std::size_t rounds = 1;
        for (unsigned place = 0; !m_work.empty() && !m_trace.isFull(); ++place, ++visits) {
            auto next = m_work.lower_bound(place);
            if (next == m_work.end()) {
                next = m_work.begin();
                ++rounds;
            }
            place = *next;
            m_work.erase(next);
            showWork(place + 1);
            meet(m_order[place]);
            transfer(m_order[place]);
        }
        m_trace.say(FixedPoint, nullptr, "The work list is empty, so this is the fixed point, after {0} in {1}.",
                    counted(visits, "visit"), counted(rounds, "round"));
        if (!m_isForwards)
            std::swap(m_arriving, m_leaving);
        return {std::move(m_arriving), std::move(m_leaving), visits};
    }

private:
    struct Rows {
        RowIndex arriving = 0;
        RowIndex leaving = 0;
    };

    void arrange(VisitingOrder order) {
        m_order = reversePostorder(m_trace.graph());
        const std::set<BlockIndex> reachable(m_order.begin(), m_order.end());
        for (BlockIndex block = 0; block < m_trace.graph().size(); ++block)
            if (!m_isForwards && !reachable.contains(block))
                m_order.push_back(block);
        if (order == VisitingOrder::Text || order == VisitingOrder::ReverseText)
            std::ranges::sort(m_order);
        if (order == VisitingOrder::Postorder || order == VisitingOrder::ReverseText)
            std::ranges::reverse(m_order);
        for (const BlockIndex block : m_order) {
            m_places.try_emplace(block, m_places.size());
            m_blockWords.push_back(m_trace.word(nameOf(block)));
        }
    }

    void start() {
        for (const std::string& fact : m_problem.facts)
            m_words.push_back(m_trace.word(fact));
        m_workRow = m_trace.list("Work list", Table::Shape::Queue);
        const TableIndex local = m_trace.table("", Table::Shape::Reference);
        const TableIndex sets = m_trace.table("Sets", Table::Shape::Sets);
        m_rows.resize(m_trace.graph().size());
        for (BlockIndex block = 0; block < m_rows.size() && !m_trace.isFull(); ++block) {
            if (!m_places.contains(block))
                continue;
            const auto add = [&](TableIndex table, const char* set) {
                return m_trace.row(table, sentence("{0}({1})", set, nameOf(block)), m_trace.block(block));
            };
            if (m_problem.soleName) {
                m_rows[block].leaving = add(sets, m_problem.soleName);
            } else {
                show(add(local, m_problem.genName), m_problem.gen[block]);
                show(add(local, m_problem.killName), m_problem.kill[block]);
                const RowIndex in = add(sets, "in");
                const RowIndex out = add(sets, "out");
                m_rows[block] = m_isForwards ? Rows{in, out} : Rows{out, in};
            }
            if (!m_isUnion) {
                m_leaving[block].set();
                m_trace.set(m_rows[block].leaving, "all");
                if (!m_problem.soleName)
                    m_trace.set(m_rows[block].arriving, "all");
            }
            m_work.insert(m_places[block]);
        }
        showWork(0);
        m_trace.say(StartSets, nullptr, "{0}", m_problem.introduction);
    }

    void meet(BlockIndex block) {
        const BlockSet sources = neighbours(block, m_isForwards);
        llvm::BitVector& set = m_arriving[block];
        set = llvm::BitVector(set.size(), !m_isUnion && !sources.empty());
        std::vector<std::string> terms;
        for (const BlockIndex source : sources) {
            m_isUnion ? set |= m_leaving[source] : set &= m_leaving[source];
            terms.push_back(sentence("{0}({1})", leavingName(), nameOf(source)));
            m_isForwards ? m_trace.lightEdges(m_trace.block(source), m_trace.block(block))
                         : m_trace.lightEdges(m_trace.block(block), m_trace.block(source));
            m_trace.light(m_trace.block(source));
        }
        if (!m_problem.given.empty() && m_problem.given[block].any()) {
            set |= m_problem.given[block];
            terms.emplace_back("what phis take from here");
        }
        m_source = terms.size() > 1 ? sentence("the {0} of {1}", m_isUnion ? "union" : "intersection", listed(terms))
                                    : listed(terms);
        if (m_problem.soleName)
            return;
        show(m_rows[block].arriving, set);
        m_trace.say(MeetSets, m_trace.block(block),
                    terms.empty() ? "{0}({1}) is empty, since {1} has no {4}." : "{0}({1}) is {2}, which holds {3}.",
                    m_isForwards ? "in" : "out", nameOf(block), m_source, namesIn(set),
                    m_isForwards ? "predecessor" : "successor");
    }

    void transfer(BlockIndex block) {
        llvm::BitVector set = m_arriving[block];
        set.reset(m_problem.kill[block]) |= m_problem.gen[block];
        llvm::BitVector difference = set;
        difference ^= m_leaving[block];
        m_leaving[block] = set;
        show(m_rows[block].leaving, set);

        std::vector<std::string> added;
        if (difference.any())
            for (const BlockIndex next : neighbours(block, !m_isForwards))
                if (m_work.insert(m_places[next]).second)
                    added.push_back(nameOf(next));
        showWork(m_places[block] + 1);

        const std::string name = sentence("{0}({1})", leavingName(), nameOf(block));
        std::string what =
            sentence("{0} {1} {2}", name, m_isUnion ? "gains" : "shrinks to", namesIn(m_isUnion ? difference : set));
        if (difference.none())
            what = name + " stays as it was";
        else if (m_problem.soleName)
            what += sentence(", which is {0} itself{1}", nameOf(block), block == 0 ? "" : " with " + m_source);
        else if (m_isUnion && wordsOf(difference).empty())
            what = name + " gains only the addresses of variables, which are not shown";
        m_trace.say(added.empty() ? Transfer : AddNeighbours, m_trace.block(block),
                    added.empty() ? "{0}, and the work list does not grow." : "{0}, so {1} must be visited again.",
                    what, listed(added));
    }

    BlockSet neighbours(BlockIndex block, bool areBefore) {
        BlockSet found = areBefore ? m_trace.graph().setOf(llvm::predecessors(m_trace.block(block)))
                                   : m_trace.graph().setOf(llvm::successors(m_trace.block(block)));
        std::erase_if(found, [this](BlockIndex each) { return !m_places.contains(each); });
        m_trace.spend(found.size() * (50 + (m_words.size() / 64)));
        return found;
    }

    const char* leavingName() const { return m_problem.soleName ? m_problem.soleName : m_isForwards ? "out" : "in"; }
    std::string nameOf(BlockIndex block) const { return m_trace.name(m_trace.block(block)); }

    std::vector<Word> wordsOf(const llvm::BitVector& set) const {
        std::vector<Word> words;
        for (const unsigned fact : set.set_bits())
            if (!m_problem.facts[fact].empty())
                words.push_back(m_words[fact]);
        return words;
    }

    std::string namesIn(const llvm::BitVector& set) const {
        constexpr std::size_t mostSpelled = 5;
        std::vector<std::string> names;
        for (const unsigned fact : set.set_bits())
            if (!m_problem.facts[fact].empty())
                names.push_back(names.size() < mostSpelled ? m_problem.facts[fact] : std::string());
        return listed(names);
    }

    void show(RowIndex row, const llvm::BitVector& set) { m_trace.assign(row, wordsOf(set)); }

    /// In the order in which the blocks will be taken.
    void showWork(unsigned nextPlace) {
        std::vector<Word> words;
        for (const unsigned place : m_work)
            words.push_back(m_blockWords[place]);
        std::ranges::rotate(words, words.begin() + std::distance(m_work.begin(), m_work.lower_bound(nextPlace)));
        m_trace.assign(m_workRow, words);
    }

    Recorder& m_trace;
    const DataflowProblem& m_problem;
    bool m_isForwards;
    bool m_isUnion;
    FactSets m_arriving;
    FactSets m_leaving;
    std::vector<BlockIndex> m_order;
    /// In `m_order`, as the work list also holds them.
    llvm::DenseMap<BlockIndex, unsigned> m_places;
    std::set<unsigned> m_work;
    std::vector<Word> m_words;
    std::vector<Word> m_blockWords;
    std::vector<Rows> m_rows;
    RowIndex m_workRow = 0;
    /// Where the set that last arrived came from, in words.
    std::string m_source;
};

} // namespace

DataflowSolution solve(Recorder& trace, const DataflowProblem& problem, std::optional<VisitingOrder> order) {
    return DataflowSolver(trace, problem, order).solve();
}

llvm::json::Array jsonOf(const FactSets& sets, const std::vector<std::string>& names, unsigned first) {
    llvm::json::Array all;
    for (const llvm::BitVector& set : sets) {
        llvm::json::Array members;
        for (const unsigned fact : set.set_bits())
            if (fact >= first && fact - first < names.size())
                members.push_back(names[fact - first]);
        all.push_back(std::move(members));
    }
    return all;
}

void solveForResult(Recorder& trace, const DataflowProblem& problem, std::optional<VisitingOrder> order) {
    trace.result = [sets = solve(trace, problem, order), names = problem.facts] {
        return llvm::json::Object{
            {"in", jsonOf(sets.in, names)}, {"out", jsonOf(sets.out, names)}, {"visits", sets.visits}};
    };
}

} // namespace irloom::algorithms
