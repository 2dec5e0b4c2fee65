#include "tests/bench/Measure.h"
#include "tests/layout/Shapes.h"
#include "views/layout/Layout.h"

#include <QStandardPaths>
#include <QTemporaryFile>
#include <QTextStream>

#include <benchmark/benchmark.h>

#include <cmath>
#include <random>

namespace irloom {
namespace {

using layout::Index;

/// A function as a compiler would emit it: a run of statements, each a nest of ifs, loops and switches, some of which
/// return early. The seed is fixed.
class FunctionMaker {
public:
    layout::Graph make(Index blocks) {
        constexpr Index mostPerStatement = 60;
        m_successors = {{exit}, {}};
        for (Index last = 0; m_successors.size() < blocks;) {
            const Index next = add({exit});
            m_successors[last] = {next};
            growStatement(last, std::min(blocks, m_successors.size() + below(mostPerStatement)));
            last = next;
        }
        return withSizes();
    }

private:
    static constexpr Index exit = 1;

    Index below(Index limit) { return m_random() % limit; }

    Index add(std::vector<Index> targets) {
        m_successors.push_back(std::move(targets));
        return m_successors.size() - 1;
    }

    void growStatement(Index first, Index end) {
        const Index begin = m_successors.size();
        for (Index block = first; m_successors.size() < end; block = begin + below(m_successors.size() - begin))
            expand(block);
    }

    void expand(Index block) {
        const Index rest = add(m_successors[block]);
        std::vector<Index> targets;
        if (const Index kind = below(20); kind < 7) {
            targets = {add({rest}), rest};
        } else if (kind < 13) {
            targets = {add({rest}), add({rest})};
        } else if (kind < 17) {
            const Index header = add({});
            const Index body = add({header});
            m_successors[header] = {body, rest};
            targets = {header};
        } else if (kind < 19) {
            targets = {add({exit}), rest};
        } else {
            targets = {rest, add({rest}), add({rest}), add({rest}), add({rest})};
        }
        m_successors[block] = targets;
    }

    layout::Graph withSizes() {
        layout::Graph graph;
        for (Index block = 0; block < m_successors.size(); ++block) {
            const double width = 200 + static_cast<double>(below(300));
            graph.nodes.push_back({width, 50 + static_cast<double>(below(200))});
            const auto gaps = static_cast<double>(m_successors[block].size() + 1);
            double port = 0;
            for (const Index target : m_successors[block])
                graph.edges.push_back({block, target, std::floor(width * ++port / gaps)});
        }
        return graph;
    }

    std::mt19937 m_random{1}; // NOLINT(bugprone-random-generator-seed): every run must time the same graphs.
    std::vector<std::vector<Index>> m_successors;
};

void writeDot(const layout::Graph& graph, QIODevice& file) {
    constexpr double pointsPerInch = 72;
    QTextStream out(&file);
    out << "digraph { node [shape=box fixedsize=true label=\"\"];\n";
    for (Index i = 0; i < graph.nodes.size(); ++i)
        out << i << " [width=" << graph.nodes[i].width / pointsPerInch
            << " height=" << graph.nodes[i].height / pointsPerInch << "];\n";
    for (const layout::Edge& edge : graph.edges)
        out << edge.from << " -> " << edge.to << ";\n";
    out << "}\n";
}

double secondsToLayOut(const layout::Graph& graph) {
    return secondsOf([&] { benchmark::DoNotOptimize(layout::layOut(graph)); });
}

/// Each iteration takes another function of about 500 blocks. The counters are the median and the worst of them.
void layoutAgainstDot(benchmark::State& state) {
    const QString dot = QStandardPaths::findExecutable("dot");
    if (dot.isEmpty())
        return state.SkipWithError("Graphviz's dot is not installed");
    FunctionMaker maker;
    std::vector<double> ratios;
    while (state.KeepRunning()) {
        const layout::Graph graph = maker.make(500);
        QTemporaryFile source;
        QTemporaryFile result;
        if (!source.open() || !result.open())
            return state.SkipWithError("cannot create a temporary file");
        writeDot(graph, source);
        source.close();
        const double theirs = costOf(dot, {"-Tplain", "-o", result.fileName(), source.fileName()}).seconds;
        const double ours = percentile({secondsToLayOut(graph), secondsToLayOut(graph), secondsToLayOut(graph)}, 0.5);
        state.SetIterationTime(ours);
        ratios.push_back(theirs / ours);
    }
    state.counters["times_as_fast_as_dot"] = percentile(ratios, 0.5);
    state.counters["at_worst"] = std::ranges::min(ratios);
}
BENCHMARK(layoutAgainstDot)->UseManualTime()->Iterations(7)->Unit(benchmark::kMillisecond);

/// By turns, and by medians. The time shown is that of 10,000 blocks.
void layoutOfTenTimesTheBlocks(benchmark::State& state) {
    FunctionMaker maker;
    std::vector<double> small;
    std::vector<double> large;
    while (state.KeepRunning()) {
        small.push_back(secondsToLayOut(maker.make(1'000)));
        state.SetIterationTime(large.emplace_back(secondsToLayOut(maker.make(10'000))));
    }
    state.counters["1000_blocks_ms"] = 1000 * percentile(small, 0.5);
    state.counters["times_1000_blocks"] = percentile(large, 0.5) / percentile(small, 0.5);
}
BENCHMARK(layoutOfTenTimesTheBlocks)->UseManualTime()->Iterations(15)->Unit(benchmark::kMillisecond);

layout::Graph withEqualBoxes(const layout::Successors& successors) {
    layout::Graph graph;
    for (Index block = 0; block < successors.size(); ++block) {
        graph.nodes.push_back({240, 60});
        double port = 0;
        for (const Index target : successors[block])
            graph.edges.push_back({block, target, port += 80});
    }
    return graph;
}

/// The time shown is that of 10,000 loops or exits.
void layoutOfTenTimesThe(benchmark::State& state, layout::Successors (*shape)(Index)) {
    std::vector<double> small;
    std::vector<double> large;
    while (state.KeepRunning()) {
        small.push_back(secondsToLayOut(withEqualBoxes(shape(1'000))));
        state.SetIterationTime(large.emplace_back(secondsToLayOut(withEqualBoxes(shape(10'000)))));
    }
    state.counters["1000_ms"] = 1000 * percentile(small, 0.5);
    state.counters["times_1000"] = percentile(large, 0.5) / percentile(small, 0.5);
}
BENCHMARK_CAPTURE(layoutOfTenTimesThe, nesting, layout::nestedLoops)
    ->UseManualTime()
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(layoutOfTenTimesThe, exits, layout::loopWithExits)
    ->UseManualTime()
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace irloom
