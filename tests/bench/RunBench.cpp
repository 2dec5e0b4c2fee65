#include "model/document/Document.h"
#include "tests/bench/Measure.h"
#include "tests/support/Factorial.h"
#include "views/run/RunPanel.h"

#include <QLabel>
#include <QPushButton>
#include <QTest>

#include <benchmark/benchmark.h>

namespace irloom {
namespace {

const std::string factorial = factorialOf("5", "@main()");

/// Nothing if `action` did not give the right answer.
std::optional<double> secondsFor(const std::function<bool()>& action) {
    bool isRight = false;
    const double seconds = secondsOf([&] { isRight = action(); });
    return isRight ? std::optional(seconds) : std::nullopt;
}

bool clickAndReadResult(RunPanel& panel) {
    QTest::mouseClick(panel.findChild<QPushButton*>("runButton"), Qt::LeftButton);
    while (panel.isRunning())
        QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
    panel.repaint();
    return panel.findChild<QLabel*>("runResult")->text() == "Returned i32 120";
}

bool runUnderLli() {
    QProcess lli;
    lli.start(LLVM_TOOLS "/lli", {"-"});
    lli.write(factorial.c_str());
    lli.closeWriteChannel();
    return lli.waitForFinished() && lli.exitCode() == 120;
}

/// From the click on Run to the painted result, by turns with lli. The pauses let the next worker start, as they do
/// between a person's clicks, and keep its start out of lli's time.
void clickToResultAgainstLli(benchmark::State& state) {
    constexpr int pauseMs = 200;
    const Theme theme = Theme::light();
    Editor editor(theme);
    editor.document().load(factorial);
    WorkerPool pool;
    pool.keepOneAhead();
    LinkedFiles links(editor);
    RunPanel panel(editor, links, pool);
    panel.show();
    double ourTotal = 0;
    double theirTotal = 0;
    while (state.KeepRunning()) {
        QTest::qWait(pauseMs);
        const std::optional<double> theirs = secondsFor(runUnderLli);
        const std::optional<double> ours = secondsFor([&] { return clickAndReadResult(panel); });
        if (!ours || !theirs)
            return state.SkipWithError("the result was not 120");
        state.SetIterationTime(*ours);
        ourTotal += *ours;
        theirTotal += *theirs;
    }
    state.counters["lli_ms"] = benchmark::Counter(1000 * theirTotal, benchmark::Counter::kAvgIterations);
    state.counters["times_lli"] = ourTotal / theirTotal;
}
BENCHMARK(clickToResultAgainstLli)->UseManualTime()->Iterations(30)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace irloom
