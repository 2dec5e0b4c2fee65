#include "model/algorithms/Explain.h"
#include "model/core/Refusal.h"
#include "model/document/Document.h"
#include "tests/bench/Measure.h"

#include <benchmark/benchmark.h>

namespace irloom {

namespace {

/// A function of 502 blocks: a row of loops, each with a choice in it, over twenty stack variables.
std::string rowOfLoops() {
    constexpr int loops = 125;
    constexpr int variables = 20;
    std::string text = "define i32 @f(i32 %n) {\nentry:\n";
    for (int variable = 0; variable < variables; ++variable)
        text += sentence("  %v{0} = alloca i32\n  store i32 %n, ptr %v{0}\n", variable);
    text += "  br label %head0\n";
    for (int loop = 0; loop < loops; ++loop)
        text += sentence(R"(head{0}:
  %a{0} = load i32, ptr %v{2}
  %more{0} = icmp slt i32 %a{0}, %n
  br i1 %more{0}, label %test{0}, label %head{1}
test{0}:
  %b{0} = load i32, ptr %v{3}
  %odd{0} = trunc i32 %b{0} to i1
  br i1 %odd{0}, label %then{0}, label %latch{0}
then{0}:
  %c{0} = add i32 %a{0}, %b{0}
  store i32 %c{0}, ptr %v{3}
  br label %latch{0}
latch{0}:
  %d{0} = add i32 %a{0}, 1
  store i32 %d{0}, ptr %v{2}
  br label %head{0}
)",
                         loop, loop + 1, loop % variables, (loop + 7) % variables);
    return text + sentence("head{0}:\n  %r = load i32, ptr %v0\n  ret i32 %r\n", loops) + "}\n";
}

/// The slower of the function with its variables and in SSA form, for each algorithm; and the slowest against reading
/// the text.
void traceOf500Blocks(benchmark::State& state) {
    while (state.KeepRunning()) {
        Document document;
        const std::string text = rowOfLoops();
        const double reading = secondsOf([&] { document.load(text); });
        const FunctionId function = document.snapshot().idOf(document.snapshot().module().getFunction("f"));
        double slowest = 0;
        for (int form = 0; form < 2; ++form) {
            for (const algorithms::Algorithm* algorithm : algorithms::allAlgorithms()) {
                const double seconds = secondsOf([&] {
                    if (llvm::Error error = algorithms::explain(document.snapshot(), function, *algorithm).takeError())
                        state.SkipWithError(llvm::toString(std::move(error)).c_str());
                });
                benchmark::Counter& counter = state.counters[sentence("{0}_ms", algorithm->name)];
                counter = std::max(counter.value, 1000 * seconds);
                slowest = std::max(slowest, seconds);
            }
            llvm::cantFail(document.apply(algorithms::AdoptResult{function, &algorithms::ssaConstruction}));
        }
        state.counters["slowest_to_reading"] = slowest / reading;
    }
}
BENCHMARK(traceOf500Blocks)->Iterations(1)->Unit(benchmark::kMillisecond);

} // namespace

} // namespace irloom
