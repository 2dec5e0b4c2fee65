#include "codegen/worker/step/machine/Timeline.h"
#include "codegen/worker/step/ops/Decoder.h"
#include "tests/bench/Measure.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/Support/SourceMgr.h>

#include <QTemporaryFile>

#include <benchmark/benchmark.h>

namespace irloom {
namespace {

/// Ten million rounds of ten instructions, over a table of 256 KB.
constexpr const char* hashing = R"(
@table = global [65536 x i32] zeroinitializer
define i32 @main() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %hash = mul i32 %i, 40503
  %index = and i32 %hash, 65535
  %slot = getelementptr inbounds i32, ptr @table, i32 %index
  %old = load i32, ptr %slot
  %mixed = xor i32 %old, %hash
  %new = add i32 %mixed, %i
  store i32 %new, ptr %slot
  %next = add nsw i32 %i, 1
  %more = icmp slt i32 %next, 10000000
  br i1 %more, label %loop, label %done
done:
  ret i32 0
})";

/// Records the run with checkpoints, as the window does, and then steps back from moments all over it.
void stepperAgainstInterpreter(benchmark::State& state) {
    QTemporaryFile file;
    if (!file.open() || file.write(hashing) < 0 || !file.flush())
        return state.SkipWithError("the program could not be written");
    const Cost interpreter = costOf(LLVM_TOOLS "/lli", {"-force-interpreter", file.fileName()});
    llvm::LLVMContext context;
    llvm::SMDiagnostic error;
    const auto module = llvm::parseAssemblyString(hashing, error, context);
    while (state.KeepRunning()) {
        forgetPeakMemory();
        step::Program program(*module, step::decode);
        step::Machine machine(program, *module->getFunction("main"), {});
        step::Timeline timeline(machine, step::Timeline::Checkpoints::Throughout);
        const double whole = secondsOf([&] { timeline.record(std::nullopt); });
        if (machine.state().stop)
            return state.SkipWithError("the run did not return");
        std::vector<double> stepsBack;
        for (step::Moment moment = timeline.end(); moment > timeline.end() / 50; moment -= timeline.end() / 50) {
            timeline.goTo(moment);
            stepsBack.push_back(secondsOf([&] { timeline.goTo(moment - 1); }));
        }
        state.SetIterationTime(whole);
        state.counters["steps"] = static_cast<double>(timeline.end());
        state.counters["times_as_fast"] = interpreter.seconds / whole;
        state.counters["run_over_worst_step_back"] = whole / percentile(stepsBack, 1);
        state.counters["peak_mb"] = megabytes("VmHWM");
    }
}
BENCHMARK(stepperAgainstInterpreter)->UseManualTime()->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace
} // namespace irloom
