#include "codegen/client/Awaited.h"
#include "codegen/client/WorkerTrialReader.h"
#include "codegen/jobs/CheckJob.h"
#include "codegen/jobs/ExportJob.h"
#include "tests/codegen/RunFixture.h"

#include <QPointer>

namespace irloom {
namespace {

using namespace std::chrono_literals;
using testing::HasSubstr;

constexpr const char* valid = "; answers\ndefine i32 @f() {\n  ret i32 42\n}\n";
constexpr const char* spin = "define void @main() { br label %again again: br label %again }";

std::string nestedType(int depth) {
    return "@g = external global " + QByteArray("[1 x ").repeated(depth).toStdString() + "i8" + std::string(depth, ']');
}

class Workers : public testing::Test {
protected:
    TrialResult trial(const std::string& bytes) {
        std::optional<TrialResult> result;
        std::unique_ptr<TrialReader::Trial> running;
        running = WorkerTrialReader(pool).tryReading(bytes, [&](TrialResult done) {
            running.reset();
            result = std::move(done);
        });
        EXPECT_TRUE(eventually([&] { return result.has_value(); }));
        return result.value_or(TrialResult());
    }

    std::string bitcode() { return *awaitJob(pool, ExportJob{valid, ModuleFormat::Bitcode}).reply()->bytes; }
    qsizetype workerCount() const { return pool.findChildren<Worker*>().size(); }

    WorkerPool pool;
};

TEST_F(Workers, AnAnswerNamesAPlaceInTheText) {
    Answer<CheckJob> answer = awaitJob(pool, CheckJob{"\nnonsense"});
    ASSERT_TRUE(answer.reply());
    ASSERT_EQ(answer.reply()->size(), 1U);
    EXPECT_EQ(answer.reply()->front().location.line, 2U);
}

TEST_F(Workers, AJobIsNotHeldUpByAnotherAndADroppedOneEndsUnheard) {
    bool wasAnswered = false;
    JobHandle endless = pool.start(RunJob{.source = spin, .timeout = noTimeLimit}, {},
                                   {.answered = [&](const Answer<RunJob>&) { wasAnswered = true; }});
    EXPECT_TRUE(awaitJob(pool, CheckJob{valid}).reply());
    endless = {};
    EXPECT_TRUE(eventually([&] { return workerCount() == 0; }));
    EXPECT_FALSE(wasAnswered);
}

TEST_F(Workers, TheOneStartedAheadIsUsedAndReplaced) {
    pool.keepOneAhead();
    const QPointer first = pool.findChild<Worker*>();
    EXPECT_EQ(awaitJob(pool, RunJob{valid, "f"}).reply()->value, "42");
    EXPECT_TRUE(eventually([&] { return !first && workerCount() == 1; }));
}

TEST_F(Workers, ARequestAndAReplyMayBeLargerThanTheSocketsBuffer) {
    const std::string comment = "; " + std::string(3'000'000, 'x') + "\n";
    EXPECT_TRUE(awaitJob(pool, ExportJob{comment + valid}).reply()->bytes->starts_with(comment));
}

TEST_F(Workers, AJobThatHangsPassesTheTimeLimit) {
    const std::string cycle = R"(
        define void @f() !dbg !2 { ret void, !dbg !DILocation(line: 1, scope: !3) }
        !llvm.dbg.cu = !{!0}
        !0 = distinct !DICompileUnit(language: DW_LANG_C, file: !1)
        !1 = !DIFile(filename: "f.c", directory: "")
        !2 = distinct !DISubprogram(unit: !0, spFlags: DISPFlagDefinition)
        !3 = distinct !DILexicalBlock(scope: !4)
        !4 = distinct !DILexicalBlock(scope: !3))";
    const Answer<CheckJob> answer = awaitJob(pool, CheckJob{cycle}, {.limits = {.time = 500ms}});
    ASSERT_TRUE(answer.failure());
    EXPECT_EQ(answer.failure()->describe(), "LLVM did not finish in 0.5 s");
}

TEST_F(Workers, TextThatIsMerelyWrongIsSafeToRead) {
    for (const char* text : {valid, "nonsense", "define i32 @f() { %a = add i32 %a, 1 ret i32 %a }", ""}) {
        const TrialResult result = trial(text);
        EXPECT_FALSE(result.fatal) << text;
        EXPECT_EQ(result.text, text);
    }
}

TEST_F(Workers, InputThatKillsLlvmIsFatal) {
    const auto reason = [&](const std::string& bytes) { return trial(bytes).fatal.value_or(Diagnostic()).message; };
    EXPECT_THAT(reason(nestedType(200'000)), HasSubstr("LLVM crashed (SIGSEGV"));
    EXPECT_THAT(reason("@g = global <1000000000 x i64> splat (i64 7)"), HasSubstr("more memory"));
    EXPECT_THAT(reason(bitcode().substr(0, 400)), HasSubstr("bitcode is damaged"));
    EXPECT_THAT(reason({"GIF89a\0\1", 8}), HasSubstr("not LLVM IR"));
}

TEST_F(Workers, BitcodeIsReadAsText) {
    const TrialResult result = trial(bitcode());
    EXPECT_TRUE(result.wasBitcode);
    EXPECT_THAT(result.text, HasSubstr("define i32 @f() {\n  ret i32 42\n}"));
}

} // namespace
} // namespace irloom
