#include "app/window/MainWindow.h"
#include "model/core/Refusal.h"
#include "model/edits/flow/Restructuring.h"
#include "model/text/TextFile.h"
#include "tests/bench/Measure.h"
#include "tests/layout/Shapes.h"

#include <QApplication>
#include <QFileInfo>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>

#include <benchmark/benchmark.h>

namespace irloom {

namespace {

using layout::Index;

std::string functionShaped(const layout::Successors& successors) {
    std::string text = "define void @f(ptr %p) {\nentry:\n  br label %b0\n";
    for (Index block = 0; block < successors.size(); ++block) {
        const std::vector<Index>& to = successors[block];
        text += sentence("b{0}:\n  %v{0} = load volatile i32, ptr %p\n  %c{0} = icmp eq i32 %v{0}, {0}\n", block);
        if (to.size() == 2)
            text += sentence("  br i1 %c{0}, label %b{1}, label %b{2}\n", block, to[0], to[1]);
        else
            text += to.empty() ? "  ret void\n" : sentence("  br label %b{0}\n", to[0]);
    }
    return text + "}\n";
}

/// From an edit that changes the graph's shape to the repainted window.
double secondsToSplitAnEdge(const layout::Successors& successors) {
    const QTemporaryDir folder;
    QSettings settings(folder.filePath("settings.ini"), QSettings::IniFormat);
    MainWindow window(settings, folder.filePath("state"));
    window.resize(1366, 768);
    window.show();
    llvm::cantFail(writeFile(folder.filePath("f.ll"), functionShaped(successors)));
    window.open(folder.filePath("f.ll"));
    const auto shown = [&] {
        DocumentTab* tab = window.workspace().current();
        return tab ? tab->document().snapshot().module().getFunction("f") : nullptr;
    };
    while (!shown())
        QTest::qWait(50);
    QTest::qWait(1000);
    Document& document = window.workspace().current()->document();
    std::vector<double> times(5);
    std::ranges::generate(times, [&] {
        return secondsOf([&] {
            llvm::cantFail(document.apply(SplitEdge{{document.snapshot().idOf(&shown()->front()), 0}}));
            QApplication::processEvents();
        });
    });
    return percentile(times, 0.5);
}

/// The time shown is that of 1,000 loops or exits.
void editInTheWindowWithFourTimesThe(benchmark::State& state, layout::Successors (*shape)(Index)) {
    while (state.KeepRunning()) {
        const double small = secondsToSplitAnEdge(shape(1'000));
        state.SetIterationTime(small);
        state.counters["4000_over_1000"] = secondsToSplitAnEdge(shape(4'000)) / small;
    }
}
BENCHMARK_CAPTURE(editInTheWindowWithFourTimesThe, nesting, layout::nestedLoops)
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(editInTheWindowWithFourTimesThe, exits, layout::loopWithExits)
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

/// The time shown is that of 20,000 blocks.
void svgOfTenTimesTheBlocks(benchmark::State& state) {
    const QTemporaryDir folder;
    const auto costFor = [&](Index blocks) {
        llvm::cantFail(writeFile(folder.filePath("f.ll"), functionShaped(layout::loopWithExits(blocks / 2))));
        return costOf(QCoreApplication::applicationDirPath() + "/irloom",
                      {"export", folder.filePath("f.ll"), "-o", folder.filePath("f.svg")});
    };
    while (state.KeepRunning()) {
        const Cost small = costFor(2'000);
        const Cost large = costFor(20'000);
        state.SetIterationTime(large.seconds);
        state.counters["times_2000_blocks"] = large.seconds / small.seconds;
        state.counters["2000_blocks_peak_mb"] = small.peakMegabytes;
        state.counters["peak_mb"] = large.peakMegabytes;
        state.counters["file_mb"] = static_cast<double>(QFileInfo(folder.filePath("f.svg")).size()) / 1e6;
    }
}
BENCHMARK(svgOfTenTimesTheBlocks)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace

} // namespace irloom
