#include "model/core/Refusal.h"
#include "model/text/TextFile.h"
#include "tests/bench/Measure.h"

#include <QCoreApplication>
#include <QTemporaryDir>

#include <benchmark/benchmark.h>

namespace irloom {
namespace {

/// Reads n, and prints `factor` times the sum of the numbers below it.
std::string summingProgram(int factor) {
    return R"(@format = private constant [4 x i8] c"%d\0A\00"
declare i32 @scanf(ptr, ...)
declare i32 @printf(ptr, ...)
define i32 @main() {
entry:
  %slot = alloca i32
  call i32 (ptr, ...) @scanf(ptr @format, ptr %slot)
  %n = load i32, ptr %slot
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %more, %loop ]
  %more = add i32 %sum, %i
  %next = add i32 %i, 1
  %again = icmp slt i32 %next, %n
  br i1 %again, label %loop, label %done
done:
  %r = mul i32 %more, )" +
           std::to_string(factor) + R"(
  call i32 (ptr, ...) @printf(ptr @format, i32 %r)
  ret i32 0
}
)";
}

/// `irloom test` on 500 small programs, by turns with a shell loop of lli and diff. Both must pass them all.
void testFolderAgainstLliAndDiff(benchmark::State& state) {
    constexpr int count = 500;
    const QTemporaryDir folder;
    QStringList programs;
    for (int index = 0; index < count; ++index) {
        const QString stem = folder.filePath(QString::number(index));
        llvm::cantFail(writeFile(stem + ".ll", summingProgram(index)));
        llvm::cantFail(writeFile(stem + ".in", "100\n"));
        llvm::cantFail(writeFile(stem + ".out", sentence("{0}\n", 4950 * index)));
        programs << stem + ".ll";
    }
    const QString loop = R"(for p; do "$0" "$p" < "${p%.ll}.in" | diff - "${p%.ll}.out" || exit 1; done)";
    double ours = 0;
    double theirs = 0;
    while (state.KeepRunning()) {
        theirs += costOf("/bin/sh", QStringList{"-c", loop, LLVM_TOOLS "/lli"} + programs).seconds;
        const double seconds =
            costOf(QCoreApplication::applicationDirPath() + "/irloom", QStringList{"test"} + programs).seconds;
        state.SetIterationTime(seconds);
        ours += seconds;
    }
    state.counters["loop_s"] = benchmark::Counter(theirs, benchmark::Counter::kAvgIterations);
    state.counters["times_loop"] = ours / theirs;
}
BENCHMARK(testFolderAgainstLliAndDiff)->UseManualTime()->Iterations(2)->Unit(benchmark::kSecond);

} // namespace
} // namespace irloom
