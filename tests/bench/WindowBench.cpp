#include "app/window/MainWindow.h"
#include "model/edits/code/SetDirectives.h"
#include "model/text/TextFile.h"
#include "tests/bench/Measure.h"
#include "views/teach/BuiltInFiles.h"

#include <QApplication>
#include <QMenu>
#include <QSettings>
#include <QTemporaryDir>
#include <QTest>

#include <benchmark/benchmark.h>

#include <ctime>

namespace irloom {

namespace {

class Desk {
public:
    Desk() {
        m_window.resize(1366, 768);
        m_window.show();
    }

    QString pathOf(const QString& name) const { return m_folder.filePath(name); }

    DocumentTab& open(const QString& path) {
        const std::size_t count = m_window.workspace().tabs().size();
        m_window.open(path);
        longestTurnUntil([&] { return m_window.workspace().tabs().size() > count; });
        DocumentTab& tab = *m_window.workspace().current();
        longestTurnUntil([&] { return !tab.textPane().isReadOnly() && tab.textPane().blockCount() > 1; });
        QTest::qWait(1000);
        return tab;
    }

    /// Up to the repainted window.
    double secondsToTrigger(const QString& command) {
        QList<QAction*> actions;
        for (const QMenu* menu : m_window.findChildren<QMenu*>())
            actions << menu->actions();
        QAction* action =
            *std::ranges::find(actions, command, [](const QAction* each) { return each->text().remove('&'); });
        return secondsOf([&] {
            action->trigger();
            QApplication::processEvents();
        });
    }

    static double longestTurnUntil(const std::function<bool()>& isDone) {
        QTimer tick;
        tick.start(2);
        double longest = 0;
        while (!isDone())
            longest = std::max(longest, secondsOf([] { QApplication::processEvents(QEventLoop::WaitForMoreEvents); }));
        return longest;
    }

private:
    QTemporaryDir m_folder;
    QSettings m_settings{pathOf("settings.ini"), QSettings::IniFormat};
    MainWindow m_window{m_settings, pathOf("state")};
};

/// In processor time, since the two are measured some seconds apart.
void themeWithSevenTabsAgainstOne(benchmark::State& state) {
    while (state.KeepRunning()) {
        Desk desk;
        const auto medianSwitch = [&] {
            std::vector<double> times(10);
            std::ranges::generate(times, [&] {
                const std::clock_t start = std::clock();
                desk.secondsToTrigger("Dark Theme");
                return static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
            });
            return percentile(times, 0.5);
        };
        const std::string text = llvm::cantFail(readFile(examples().front().path));
        double withOne = 0;
        for (int count = 1; count <= 7; ++count) {
            const QString path = desk.pathOf(QString("%1.ll").arg(count));
            llvm::cantFail(writeFile(path, text));
            desk.open(path);
            if (count == 1)
                withOne = medianSwitch();
        }
        const double withSeven = medianSwitch();
        state.SetIterationTime(withSeven);
        state.counters["one_tab_ms"] = 1000 * withOne;
        state.counters["seven_over_one"] = withSeven / withOne;
        state.counters["next_tab_ms"] = 1000 * desk.secondsToTrigger("Next Document");
    }
}
BENCHMARK(themeWithSevenTabsAgainstOne)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);

/// The longest that the window is deaf while it keeps a recovery copy of 20 MB, saves, and hears of its own save.
void savingAgainstWriting(benchmark::State& state) {
    std::string text;
    for (int count = 0; text.size() < 20'000'000; ++count) {
        text += "define i32 @f" + std::to_string(count) + "(ptr %p) {\n";
        for (int line = 0; line < 100; ++line)
            text += "  store volatile i32 " + std::to_string(line) + ", ptr %p, align 4 ; one of many\n";
        text += "  ret i32 0\n}\n";
    }
    Desk desk;
    const QString path = desk.pathOf("large.ll");
    const double writing = secondsOf([&] { llvm::cantFail(writeFile(path, text)); });
    DocumentTab& tab = desk.open(path);
    std::vector<double> recoveries;
    std::vector<double> saves;
    while (state.KeepRunning()) {
        llvm::cantFail(tab.document().apply(SetDirectives{"Note", {"note " + std::to_string(saves.size())}}));
        QTest::qWait(1500);
        recoveries.push_back(Desk::longestTurnUntil(
            [&] { return !QDir(desk.pathOf("state/recovery")).entryList({"*.unsaved"}).isEmpty(); }));
        const double atOnce = desk.secondsToTrigger("Save");
        const QDeadlineTimer watched(1000);
        const double later =
            Desk::longestTurnUntil([&] { return !tab.document().isModified() && watched.hasExpired(); });
        state.SetIterationTime(saves.emplace_back(std::max(atOnce, later)));
    }
    state.counters["recovery_stall_ms"] = 1000 * percentile(recoveries, 0.5);
    state.counters["save_stall_ms"] = 1000 * percentile(saves, 0.5);
    state.counters["writing_over_save_stall"] = writing / percentile(saves, 0.5);
}
BENCHMARK(savingAgainstWriting)->UseManualTime()->Iterations(5)->Unit(benchmark::kMillisecond);

} // namespace

} // namespace irloom
