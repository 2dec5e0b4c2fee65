#include "codegen/client/Awaited.h"
#include "codegen/client/WorkerPool.h"
#include "codegen/jobs/AssemblyJob.h"

#include <gmock/gmock.h>

namespace irloom {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* branching = R"(
@used = private constant [5 x i8] c"seen\00"
@unused = constant [7 x i8] c"hidden\00"
@another = alias void (ptr), ptr @helper
define internal void @helper(ptr %p) {
  store volatile i32 123456, ptr %p
  ret void
}
define i32 @f(i32 %a, i32 %b) {
  %less = icmp slt i32 %a, %b
  br i1 %less, label %"a b", label %1
"a b":
  call void @helper(ptr @used)
  ret i32 0
1:
  call void @another(ptr null)
  %quotient = sdiv i32 %a, %b
  ret i32 %quotient
})";

Assembled assemble(const AssemblyJob& job) {
    WorkerPool pool;
    Answer<AssemblyJob> answer = awaitJob(pool, job);
    return answer.reply() ? *answer.reply() : Assembled{.refusal = notCompiled(*answer.failure())};
}

/// Of the block that begins on this line of the IR, or of none for 0.
std::string textOf(const Assembled& assembled, unsigned blockLine) {
    std::string text;
    for (const AssemblyLine& line : assembled.assembly.lines)
        if (line.block.location.line == blockLine)
            text += line.text + "\n";
    return text;
}

TEST(Assembly, LinesKnowTheirBlocksOnEveryKindOfTarget) {
    for (const char* target : {"x86_64-linux-gnu", "aarch64-linux-gnu", "riscv64-linux-gnu", "wasm32-wasi",
                               "arm64-apple-macosx", "x86_64-windows-msvc", "mips"}) {
        for (const auto level : {llvm::CodeGenOptLevel::None, llvm::CodeGenOptLevel::Default}) {
            SCOPED_TRACE(target);
            const Assembled assembled = assemble({branching, "@f", {target, level}});
            ASSERT_EQ(assembled.refusal, std::nullopt);
            EXPECT_THAT(textOf(assembled, 12),
                        testing::AllOf(HasSubstr("%\"a b\""), HasSubstr("helper"), Not(HasSubstr("div"))));
            EXPECT_THAT(textOf(assembled, 15),
                        testing::AllOf(HasSubstr("%1\n"), HasSubstr("div"), Not(HasSubstr("helper"))));
            EXPECT_THAT(textOf(assembled, 0), testing::AllOf(HasSubstr("\"seen"), Not(HasSubstr("\"hidden")),
                                                             Not(HasSubstr("123456")), Not(HasSubstr(".cfi"))));
        }
    }
}

TEST(Assembly, TheLevelMattersUnlessTheFunctionIsOptnone) {
    const auto compiled = [](const std::string& attributes, llvm::CodeGenOptLevel level) {
        return assemble(
            {"define i32 @0(i32 %a) " + attributes + " {\n%b = add i32 %a, %a\n%c = add i32 %b, 7\nret i32 %c\n}",
             "@0",
             {"x86-64", level}});
    };
    EXPECT_THAT(textOf(compiled("", llvm::CodeGenOptLevel::Default), 2), HasSubstr("leal"));
    EXPECT_THAT(textOf(compiled("", llvm::CodeGenOptLevel::None), 2), HasSubstr("addl"));
    EXPECT_THAT(compiled("noinline optnone", llvm::CodeGenOptLevel::Default).assembly.notes,
                testing::ElementsAre(HasSubstr("optnone")));
}

TEST(Assembly, OnlyTheFunctionItselfMustBeValid) {
    const std::string text = std::string(branching) + "\ndefine i8 @broken() {\n%a = add i8 %a, 1\nret i8 %a\n}";
    EXPECT_EQ(assemble({text, "@f"}).refusal, std::nullopt);
    EXPECT_THAT(assemble({text, "@broken"}).refusal, testing::Optional(HasSubstr("The module is invalid")));
}

TEST(Assembly, ApplesStackProbeIsNoObstacle) {
    const Assembled assembled = assemble({R"(target triple = "arm64-apple-macosx"
define void @f() "probe-stack"="__chkstk_darwin" { ret void })",
                                          "@f"});
    EXPECT_THAT(textOf(assembled, 2), HasSubstr("ret"));
}

TEST(Assembly, AnUnknownTargetIsRefusedWithThoseThereAre) {
    EXPECT_THAT(assemble({branching, "@f", {"vax"}}).refusal,
                testing::Optional(testing::AllOf(HasSubstr("\"vax\""), HasSubstr("riscv64"))));
}

} // namespace
} // namespace irloom
