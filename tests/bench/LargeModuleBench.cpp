#include "app/window/MainWindow.h"
#include "model/edits/InstructionEdits.h"
#include "tests/bench/Measure.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>

#include <QApplication>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>

#include <benchmark/benchmark.h>

namespace irloom {
namespace {

struct LargeModule {
    QString path;
    /// Of `opt -passes=verify`.
    Cost opt;
};

/// The benchmark's argument says whether it has debug info.
const LargeModule& largeModule(const benchmark::State& state) {
    static const QTemporaryDir folder;
    // Both are made before any window, whose memory a child process would otherwise count as its own peak.
    static const auto modules = [] {
        const QString source = IRLOOM_BENCH "/large-module.cc";
        std::vector<LargeModule> made;
        for (const QString debugInfo : {"-g0", "-g"}) {
            const QString path = folder.filePath("large" + debugInfo + ".ll");
            costOf(LLVM_TOOLS "/clang++", {"-std=c++20", "-w", "-S", "-emit-llvm", debugInfo, source, "-o", path});
            std::vector<Cost> runs(5);
            std::ranges::generate(
                runs, [&] { return costOf(LLVM_TOOLS "/opt", {"-passes=verify", "-disable-output", path}); });
            std::ranges::sort(runs, {}, &Cost::seconds);
            made.push_back({path, runs[runs.size() / 2]});
        }
        return made;
    }();
    return modules.at(state.range());
}

/// A window with its worker started, which notes the longest time between two turns of its event loop.
class Session {
public:
    Session() {
        m_window.resize(1500, 920);
        m_window.show();
        QTest::qWait(300);
    }

    DocumentTab& open(const QString& path) {
        m_window.open(path);
        turnUntil([&] { return m_window.workspace().current() != nullptr; });
        m_window.workspace().current()->canvas().view().viewport()->repaint();
        return *m_window.workspace().current();
    }

    void waitForText() {
        turnUntil([&] {
            return !m_window.workspace().current()->textPane().isReadOnly() &&
                   m_window.workspace().current()->textPane().blockCount() > 1;
        });
    }

    double longestStall = 0;

private:
    void turnUntil(const std::function<bool()>& isDone) {
        QTimer tick;
        tick.start(2);
        while (!isDone())
            longestStall =
                std::max(longestStall, secondsOf([] { QApplication::processEvents(QEventLoop::WaitForMoreEvents); }));
    }

    QTemporaryDir m_folder;
    QSettings m_settings{m_folder.filePath("settings.ini"), QSettings::IniFormat};
    MainWindow m_window{m_settings, m_folder.filePath("state")};
};

/// Time is up to the first painted graph. Memory and stalls are until the text pane is full too.
void openAgainstOpt(benchmark::State& state) {
    const LargeModule& module = largeModule(state);
    std::vector<double> times;
    std::vector<double> peaks;
    std::vector<double> stalls;
    while (state.KeepRunning()) {
        Session session;
        forgetPeakMemory();
        const double empty = megabytes("VmRSS");
        DocumentTab* tab = nullptr;
        state.SetIterationTime(times.emplace_back(secondsOf([&] { tab = &session.open(module.path); })));
        session.waitForText();
        peaks.push_back(megabytes("VmHWM") - empty);
        stalls.push_back(session.longestStall);
        state.counters["instructions"] = tab->document().snapshot().module().getInstructionCount();
    }
    state.counters["opt_ms"] = 1000 * module.opt.seconds;
    state.counters["times_opt"] = percentile(times, 0.5) / module.opt.seconds;
    state.counters["memory_times_opt"] = percentile(peaks, 1) / module.opt.peakMegabytes;
    state.counters["stall_ms"] = 1000 * percentile(stalls, 0.5);
}
BENCHMARK(openAgainstOpt)
    ->ArgName("debug_info")
    ->DenseRange(0, 1)
    ->UseManualTime()
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);

/// Sets constants all over a function of about 500 blocks. Each edit is verified, and every panel repaints.
void editAgainstOpt(benchmark::State& state) {
    const LargeModule& module = largeModule(state);
    Session session;
    DocumentTab& tab = session.open(module.path);
    session.waitForText();
    const Snapshot& snapshot = tab.document().snapshot();
    const llvm::Function& function = *snapshot.module().getFunction("tariff");
    std::vector<InstructionId> targets;
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
        if (instruction.getOpcode() == llvm::Instruction::SRem)
            targets.push_back(snapshot.idOf(&instruction));
    }
    std::vector<double> times;
    while (state.KeepRunning()) {
        const InstructionId target = targets[times.size() % targets.size()];
        tab.editor().selection().reveal(target);
        QApplication::processEvents();
        const Literal constant{llvm::ConstantInt::get(llvm::Type::getInt64Ty(snapshot.context()), 1000 + times.size())};
        state.SetIterationTime(times.emplace_back(secondsOf([&] {
            llvm::cantFail(tab.document().apply(SetOperand{{target, 1}, constant}));
            // The first turn refills the inspector, and the second paints it.
            QApplication::processEvents();
            QApplication::processEvents();
        })));
    }
    state.counters["blocks"] = static_cast<double>(function.size());
    state.counters["p95_ms"] = 1000 * percentile(times, 0.95);
    state.counters["opt_over_p95"] = module.opt.seconds / percentile(times, 0.95);
}
BENCHMARK(editAgainstOpt)
    ->ArgName("debug_info")
    ->DenseRange(0, 1)
    ->UseManualTime()
    ->Iterations(100)
    ->Unit(benchmark::kMillisecond);

} // namespace
} // namespace irloom
