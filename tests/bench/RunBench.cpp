#include "model/document/Document.h"
#include "model/edits/PoisonEdits.h"
#include "tests/bench/Measure.h"
#include "tests/support/Factorial.h"
#include "views/prove/ProofSession.h"
#include "views/prove/ProofStrip.h"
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

const std::string peephole = R"(define i32 @tgt(i32 %x, i32 %y) {
  %r = or disjoint i32 %x, %y
  ret i32 %r
}

define i32 @src(i32 %x, i32 %y) {
  %both = and i32 %x, %y
  %either = xor i32 %x, %y
  %r = add i32 %both, %either
  ret i32 %r
}
)";

/// From an edit of a peephole to its painted verdict, by turns with a click on Run. The edits make it right and wrong
/// by turns.
void editToVerdictAgainstRun(benchmark::State& state) {
    constexpr int pauseMs = 300;
    const Theme theme = Theme::light();
    WorkerPool pool;
    pool.keepOneAhead();
    Editor running(theme);
    running.document().load(factorial);
    LinkedFiles links(running);
    RunPanel panel(running, links, pool);
    panel.show();
    Editor proving(theme);
    proving.document().load(peephole);
    ProofSession session(proving, pool);
    ProofStrip strip(proving, session);
    const auto editAndReadVerdict = [&] {
        const bool wasMended = proving.document().canUndo();
        if (wasMended)
            proving.document().undo();
        else if (proving.apply(
                     DropPoisonFlags{proving.snapshot().idOf(&proving.snapshot().module().begin()->front().front())}))
            return false;
        while (!session.proof())
            QCoreApplication::processEvents(QEventLoop::WaitForMoreEvents);
        strip.repaint();
        return strip.findChild<QLabel*>("proofBadge")->text() == (wasMended ? "✕ Refuted" : "✓ Proved");
    };
    double proofTotal = 0;
    double runTotal = 0;
    while (state.KeepRunning()) {
        QTest::qWait(pauseMs);
        const std::optional<double> run = secondsFor([&] { return clickAndReadResult(panel); });
        QTest::qWait(pauseMs);
        const std::optional<double> proof = secondsFor(editAndReadVerdict);
        if (!run || !proof)
            return state.SkipWithError("the result or the verdict was wrong");
        state.SetIterationTime(*proof);
        proofTotal += *proof;
        runTotal += *run;
    }
    state.counters["run_ms"] = benchmark::Counter(1000 * runTotal, benchmark::Counter::kAvgIterations);
    state.counters["times_run"] = proofTotal / runTotal;
}
BENCHMARK(editToVerdictAgainstRun)->UseManualTime()->Iterations(30)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace irloom
