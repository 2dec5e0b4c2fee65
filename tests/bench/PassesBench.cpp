#include "codegen/client/PipelineRunner.h"
#include "model/text/TextFile.h"
#include "tests/bench/Measure.h"

#include <QCoreApplication>
#include <QTemporaryDir>

#include <benchmark/benchmark.h>

namespace irloom {

namespace {

constexpr int rounds = 5;

/// C with loops, branches, memory and calls, of which clang makes a little over 10,000 instructions.
std::string program() {
    QString source = "int f0(int* a, int n) { return a[n]; }\n";
    for (int index = 1; index <= 90; ++index)
        source += QString(R"(int f%1(int* a, int n) {
    int best = 0, total = %1;
    for (int i = 0; i < n; ++i) {
        for (int j = i; j < n; j += %3)
            total += a[j] * (i + %1) ^ (n << 2);
        if (a[i] > best && total & 1) best = a[i]; else a[i] = best - total;
    }
    while (total > %1) total = total & 1 ? total / 3 : total - f%2(a, best);
    return best + total;
}
)")
                      .arg(index)
                      .arg(index / 2)
                      .arg((index % 3) + 1);
    return source.toStdString();
}

/// From the request to the decoded timeline and the printed result, as the window asks for them.
void timelineAgainstOpt(benchmark::State& state) {
    const QTemporaryDir folder;
    llvm::cantFail(writeFile(folder.filePath("a.c"), program()));
    const QString module = folder.filePath("a.ll");
    costOf(LLVM_TOOLS "/clang",
           {"-O2", "-Xclang", "-disable-llvm-passes", "-S", "-emit-llvm", folder.filePath("a.c"), "-o", module});
    const PipelineJob job{llvm::cantFail(readFile(module)), "O2", false, Purpose::Save};
    WorkerPool pool;
    PipelineRunner runner(pool);
    while (state.KeepRunning()) {
        PipelineResult result;
        std::vector<double> ours;
        std::vector<double> theirs;
        for (int round = 0; round < rounds; ++round) {
            theirs.push_back(costOf(LLVM_TOOLS "/opt", {"-O2", "-S", module, "-o", folder.filePath("b.ll")}).seconds);
            ours.push_back(secondsOf([&] { result = runner.await(job); }));
        }
        if (!result)
            return state.SkipWithError(result.message.c_str());
        state.SetIterationTime(percentile(ours, 0.5));
        state.counters["times_opt"] = percentile(ours, 0.5) / percentile(theirs, 0.5);
        state.counters["instructions"] = static_cast<double>(result.timeline.instructionsBefore);
        state.counters["steps"] = static_cast<double>(result.timeline.steps.size());
        state.counters["timeline_mb"] = static_cast<double>(wire::encode(result.timeline).size()) / 1e6;
    }
}
BENCHMARK(timelineAgainstOpt)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);

/// The whole command, on 50,000 functions that each have a slot to promote.
void manyFunctionsAgainstOpt(benchmark::State& state) {
    std::string text;
    for (int index = 0; index < 50'000; ++index)
        text += "define i32 @f" + std::to_string(index) +
                "(i32 %x) {\nentry:\n  %slot = alloca i32\n  store i32 %x, ptr %slot\n  %value = load i32, ptr %slot\n"
                "  %sum = add i32 %value, 1\n  ret i32 %sum\n}\n\n";
    const QTemporaryDir folder;
    const QString input = folder.filePath("in.ll");
    const QString output = folder.filePath("out.ll");
    llvm::cantFail(writeFile(input, text));
    while (state.KeepRunning()) {
        std::vector<double> ours;
        std::vector<double> theirs;
        for (int round = 0; round < rounds; ++round) {
            theirs.push_back(costOf(LLVM_TOOLS "/opt", {"-passes=mem2reg", "-S", input, "-o", output}).seconds);
            ours.push_back(costOf(QCoreApplication::applicationDirPath() + "/irloom",
                                  {"passes", input, "--pipeline", "mem2reg", "-o", output})
                               .seconds);
        }
        state.SetIterationTime(percentile(ours, 0.5));
        state.counters["times_opt"] = percentile(ours, 0.5) / percentile(theirs, 0.5);
    }
}
BENCHMARK(manyFunctionsAgainstOpt)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace

} // namespace irloom
