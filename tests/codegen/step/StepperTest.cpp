#include "codegen/worker/step/machine/Timeline.h"
#include "codegen/worker/step/ops/Decoder.h"
#include "tests/codegen/RunFixture.h"
#include "tests/codegen/step/RandomProgram.h"

#include <llvm/AsmParser/Parser.h>
#include <llvm/Support/SourceMgr.h>

#include <rapidcheck.h>

namespace irloom {
namespace {

class Stepping : public RunFixture {
protected:
    RunResult stepThrough(const std::string& source) {
        return run({.source = source, .function = "f", .engine = Engine::Step});
    }
};

TEST_F(Stepping, AgreesWithTheJitWhereverARunIsDefined) {
    int compared = 0;
    EXPECT_TRUE(rc::check([&] {
        const std::string source = randomProgram();
        const RunResult stepped = stepThrough(source);
        // Only division and overflow can go wrong in these programs.
        RC_ASSERT(stepped.notes.empty());
        if (stepped.outcome == Outcome::UndefinedBehaviour || stepped.value == "poison")
            return;
        RC_ASSERT(stepped.outcome == Outcome::Returned);
        RC_ASSERT(stepped.typedValue() == call(source).typedValue());
        ++compared;
    }));
    EXPECT_GT(compared, 50);
}

TEST_F(Stepping, PoisonIsTracedThroughMemoryToItsOrigin) {
    const RunResult result = stepThrough(R"(define i8 @f() {
  %slot = alloca i8
  %big = add nsw i8 127, 1
  store i8 %big, ptr %slot
  %back = load i8, ptr %slot
  %q = udiv i8 1, %back
  ret i8 %q
})");
    EXPECT_EQ(result.outcome, Outcome::UndefinedBehaviour);
    EXPECT_EQ(result.location.line, 6U);
    EXPECT_EQ(result.origin.line, 3U);
}

TEST_F(Stepping, AProgramMayNotExitWithPoison) {
    const RunResult result =
        run({.source = "define i32 @main() {\n%big = shl i32 1, 32\nret i32 %big\n}", .engine = Engine::Step});
    EXPECT_EQ(result.outcome, Outcome::UndefinedBehaviour);
    EXPECT_EQ(result.origin.line, 2U);
}

TEST_F(Stepping, UnusedPoisonIsNoError) {
    EXPECT_EQ(stepThrough("define i8 @f() {\n%big = shl i8 1, 8\nret i8 4\n}").typedValue(), "i8 4");
}

TEST_F(Stepping, TheHostIsOutOfReach) {
    const RunResult result =
        stepThrough("declare i32 @getpid()\ndefine i32 @f() {\n%id = call i32 @getpid()\nret i32 %id\n}");
    EXPECT_EQ(result.outcome, Outcome::Unsupported);
    EXPECT_THAT(result.message, testing::HasSubstr("getpid"));
}

TEST(Timeline, StepsForwardAndBackRestoreTheState) {
    EXPECT_TRUE(rc::check([] {
        llvm::LLVMContext context;
        llvm::SMDiagnostic error;
        const auto module = llvm::parseAssemblyString(randomProgram(), error, context);
        RC_ASSERT(module != nullptr);
        step::Program program(*module, step::decode);
        step::Machine machine(program, *module->getFunction("f"), {});
        step::Timeline timeline(machine, step::Timeline::Checkpoints::Throughout);
        timeline.record(std::nullopt);
        const auto seen = [&machine] {
            const step::State& state = machine.state();
            std::vector<std::uint64_t> words = state.counts;
            for (std::size_t index = 0; index < state.frames.front().code->frameSize; ++index)
                words.push_back(state.cells[index].bits);
            for (const step::Object& object : machine.memory().objects()) {
                if (object.life == step::Object::Life::Live && object.size > 0)
                    words.push_back(
                        llvm::hash_combine(object.serial, machine.memory().get(object, object.base, 8, 0).bits));
            }
            return std::tuple(state.now, state.next, state.frames.size(), words);
        };
        const auto start = *rc::gen::resize(100, rc::gen::inRange<step::Moment>(0, timeline.end()));
        timeline.goTo(start);
        const auto before = seen();
        timeline.goTo(*rc::gen::resize(100, rc::gen::inRange<step::Moment>(start + 1, timeline.end() + 1)));
        RC_ASSERT(machine.now() > start);
        timeline.goTo(start);
        const bool isRestored = seen() == before;
        RC_ASSERT(isRestored);
    }));
}

} // namespace
} // namespace irloom
