#include "app/window/MainWindow.h"
#include "model/edits/GlobalEdits.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/ValueEdits.h"
#include "model/text/TextFile.h"
#include "tests/bench/Measure.h"
#include "views/panels/FirstLook.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/InstIterator.h>

#include <QApplication>
#include <QMenu>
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
        firstGraphSeconds = secondsOf([&] {
            m_window.open(path);
            turnUntil([&] { return m_window.findChild<FirstLook*>() != nullptr; });
            m_window.findChild<FirstLook*>()->repaint();
        });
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

    /// Long enough for the text to settle and for a recovery copy to be written.
    double longestStallFrom(const std::function<void()>& action) {
        longestStall = secondsOf(action);
        turnUntil([deadline = QDeadlineTimer(4000)] { return deadline.hasExpired(); });
        return longestStall;
    }

    void save() {
        for (const QMenu* menu : m_window.findChildren<QMenu*>()) {
            for (QAction* action : menu->actions()) {
                if (action->text() == "&Save")
                    return action->trigger();
            }
        }
    }

    double longestStall = 0;
    double firstGraphSeconds = 0;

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

/// Times are up to the first painted graph, and to the one that can be edited. Memory and stalls are until the text
/// pane is full too.
void openAgainstOpt(benchmark::State& state) {
    const LargeModule& module = largeModule(state);
    std::vector<double> times;
    std::vector<double> firstGraphs;
    std::vector<double> peaks;
    std::vector<double> stalls;
    while (state.KeepRunning()) {
        Session session;
        forgetPeakMemory();
        const double empty = megabytes("VmRSS");
        DocumentTab* tab = nullptr;
        state.SetIterationTime(times.emplace_back(secondsOf([&] { tab = &session.open(module.path); })));
        firstGraphs.push_back(session.firstGraphSeconds);
        session.waitForText();
        peaks.push_back(megabytes("VmHWM") - empty);
        stalls.push_back(session.longestStall);
        state.counters["instructions"] = tab->document().snapshot().module().getInstructionCount();
    }
    state.counters["opt_ms"] = 1000 * module.opt.seconds;
    state.counters["first_graph_times_opt"] = percentile(firstGraphs, 0.5) / module.opt.seconds;
    state.counters["editable_times_opt"] = percentile(times, 0.5) / module.opt.seconds;
    state.counters["memory_times_opt"] = percentile(peaks, 1) / module.opt.peakMegabytes;
    state.counters["stall_ms"] = 1000 * percentile(stalls, 0.5);
}
BENCHMARK(openAgainstOpt)
    ->ArgName("debug_info")
    ->DenseRange(0, 1)
    ->UseManualTime()
    ->Iterations(5)
    ->Unit(benchmark::kMillisecond);

/// Sets constants all over a function of about 500 blocks. Each edit is verified, spliced, and painted in every panel.
std::vector<double> timesOfEdits(const QString& path) {
    Session session;
    DocumentTab& tab = session.open(path);
    session.waitForText();
    const Snapshot& snapshot = tab.document().snapshot();
    const llvm::Function& function = *snapshot.module().getFunction("tariff");
    std::vector<InstructionId> targets;
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
        if (instruction.getOpcode() == llvm::Instruction::SRem)
            targets.push_back(snapshot.idOf(&instruction));
    }
    std::vector<double> times;
    while (times.size() < 100) {
        const InstructionId target = targets[times.size() % targets.size()];
        tab.editor().selection().reveal(target);
        QApplication::processEvents();
        const Literal constant{llvm::ConstantInt::get(llvm::Type::getInt64Ty(snapshot.context()), 1000 + times.size())};
        times.push_back(secondsOf([&] {
            llvm::cantFail(tab.document().apply(SetOperand{{target, 1}, constant}));
            // What the first turn refills, the second paints.
            QApplication::processEvents();
            QApplication::processEvents();
        }));
    }
    return times;
}

void editAgainstOpt(benchmark::State& state) {
    const LargeModule& module = largeModule(state);
    while (state.KeepRunning()) {
        const double slow = percentile(timesOfEdits(module.path), 0.95);
        state.SetIterationTime(slow);
        state.counters["opt_over_p95"] = module.opt.seconds / slow;
    }
}
BENCHMARK(editAgainstOpt)
    ->ArgName("debug_info")
    ->DenseRange(0, 1)
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

/// The same edits, with functions added until the module has ten times as many instructions and functions.
void editInTenTimesTheModule(benchmark::State& state) {
    const LargeModule& module = largeModule(state);
    std::string text = llvm::cantFail(readFile(module.path));
    const std::size_t functions = 9 * llvm::StringRef(text).count("\ndefine ");
    const std::size_t instructions = 9 * llvm::StringRef(text).count("\n  ");
    for (std::size_t index = 0; index < functions; ++index) {
        text += "define i32 @added" + std::to_string(index) + "(i32 %x) {\n";
        for (std::size_t line = 1; line < instructions / functions; ++line)
            text += "  %" + std::to_string(line) + " = add i32 %x, 1\n";
        text += "  ret i32 %x\n}\n";
    }
    const QTemporaryDir folder;
    llvm::cantFail(writeFile(folder.filePath("larger.ll"), text));
    while (state.KeepRunning()) {
        const double slow = percentile(timesOfEdits(folder.filePath("larger.ll")), 0.95);
        state.SetIterationTime(slow);
        state.counters["times_the_cost"] = slow / percentile(timesOfEdits(module.path), 0.95);
    }
}
BENCHMARK(editInTenTimesTheModule)
    ->ArgName("debug_info")
    ->Arg(0)
    ->UseManualTime()
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

/// The longest turn of the event loop in each action and the seconds after it, as a share of `opt`'s time.
void deafnessAgainstOpt(benchmark::State& state) {
    const LargeModule& module = largeModule(state);
    const QTemporaryDir folder;
    const QString path = folder.filePath("copy.ll");
    QFile::copy(module.path, path);
    const QString optimised = folder.filePath("optimised.ll");
    costOf(QCoreApplication::applicationDirPath() + "/irloom",
           {"passes", path, "--pipeline", "strip-dead-prototypes,globaldce", "-o", optimised});
    Session session;
    DocumentTab& tab = session.open(path);
    session.waitForText();
    Document& document = tab.document();
    const llvm::Function& function = *document.snapshot().module().getFunction("tariff");
    const InstructionId target =
        document.snapshot().idOf(&*llvm::find_if(llvm::instructions(function), [](const llvm::Instruction& each) {
            return each.getOpcode() == llvm::Instruction::SRem;
        }));
    const Literal constant{llvm::ConstantInt::get(llvm::Type::getInt64Ty(function.getContext()), 1000)};
    tab.editor().selection().reveal(target);
    session.longestStallFrom([] {});
    const auto measure = [&](const char* name, const std::function<void()>& action) {
        state.counters[name] = session.longestStallFrom(action) / module.opt.seconds;
    };
    while (state.KeepRunning()) {
        measure("edit_and_recovery", [&] { llvm::cantFail(document.apply(SetOperand{{target, 1}, constant})); });
        measure("save", [&] { session.save(); });
        if (document.hasEdits())
            return state.SkipWithError("the file was not saved");
        measure("adopt", [&, text = llvm::cantFail(readFile(optimised))] { document.replaceText(text, "Optimise"); });
        measure("undo_adopt", [&] { document.undo(); });
        measure("rename_function",
                [&] { llvm::cantFail(document.apply(Rename{document.snapshot().idOf(&function), "renamed"})); });
        measure("add_variable", [&] { llvm::cantFail(document.apply(AddString{"added", "text"})); });
        measure("typing", [&] { QTest::keyClick(&tab.textPane(), Qt::Key_Space); });
    }
}
BENCHMARK(deafnessAgainstOpt)->ArgName("debug_info")->DenseRange(0, 1)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace irloom
