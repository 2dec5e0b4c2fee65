#include "model/catalogue/Intrinsics.h"
#include "model/edits/code/Drops.h"
#include "model/edits/code/InsertCode.h"
#include "model/edits/flow/Dataflow.h"
#include "model/edits/flow/Restructuring.h"
#include "model/query/Completion.h"
#include "model/reading/Reader.h"
#include "model/snippet/CodeText.h"
#include "model/text/TextFile.h"
#include "tests/support/PrintedModule.h"
#include "tests/support/Sample.h"

#include <gmock/gmock.h>

namespace irloom {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

const std::string diamond = R"(%Pair = type { i32, i32 }

define i32 @f(i32 %x, i64 %wide) {
entry:
  %small = icmp slt i32 %x, 10
  br i1 %small, label %left, label %join

left:
  ; doubles it
  %twice = add i32 %x, %x, !note !0
  br label %join

join:
  %result = phi i32 [ 0, %entry ], [ %twice, %left ]
  ret i32 %result
}

!0 = !{}
)";

InsertCode code(const Sample& sample, const std::string& text, CodeSource source, llvm::StringRef block,
                InstructionId replaces = {}) {
    Snippet snippet = llvm::cantFail(prepareSnippet(sample.snapshot(), sample.functionId(), text, source));
    return {std::move(snippet), {sample.block(block)}, replaces};
}

TEST(Typing, ARetypedLineKeepsItsIdUsesCommentsAndMetadata) {
    Sample sample(diamond);
    const InstructionId twice = sample.instruction("twice");
    EXPECT_EQ(editableLine(sample.snapshot(), twice), "%twice = add i32 %x, %x");
    EXPECT_EQ(sample.must(code(sample, "%more = add nsw i32 %x, ? ; later", CodeSource::Typed, "left", twice)), twice);
    EXPECT_THAT(sample.text(),
                HasSubstr("  ; doubles it\n  %more = add nsw i32 %x, poison, !note !0, !irloom.hole !0 ; later\n"));
    EXPECT_THAT(sample.text(), HasSubstr("[ %more, %left ]"));
    EXPECT_EQ(editableLine(sample.snapshot(), twice), "%more = add nsw i32 %x, ? ; later");
}

TEST(Typing, UsesTheModulesOwnStructsAndDeclaresWhatItKnows) {
    Sample sample(diamond);
    sample.must(code(sample, "%p = alloca %Pair", CodeSource::Typed, "entry"));
    sample.must(code(sample, "%m = call i32 @llvm.smax.i32(i32 %x, i32 0)", CodeSource::Typed, "entry"));
    sample.must(code(sample, "call i32 @putchar(i32 %m)", CodeSource::Typed, "entry"));
    EXPECT_THAT(sample.text(),
                testing::AllOf(HasSubstr("alloca %Pair, align"), HasSubstr("declare i32 @llvm.smax.i32("),
                               HasSubstr("declare i32 @putchar(i32)")));
    EXPECT_TRUE(sample.problems().empty());
}

TEST(Typing, AFaultyLineIsRefusedAndLeavesNothingBehind) {
    Sample sample(diamond);
    const auto refusal = [&](const char* line) {
        return sample.refusal(code(sample, line, CodeSource::Typed, "entry"));
    };
    EXPECT_THAT(refusal("%y = add i32 %wide, 1"), HasSubstr("%wide has type i64, but this add uses it as i32."));
    EXPECT_THAT(refusal("%y = add i32 %x,"),
                HasSubstr("A value belongs here, such as %x, @g or 1, but there is the end of the line."));
    EXPECT_THAT(refusal("%y = fadd float 0.1, 1.0"),
                testing::AllOf(HasSubstr("No float is exactly 0.1"), HasSubstr("Try this: Use the nearest")));
    EXPECT_THAT(refusal("%y = store i32 1, ptr null"), HasSubstr("This store gives no value"));
    EXPECT_THAT(sample.refusal(code(sample, "%a = add i32 1, 1\n%a = add i32 2, 2", CodeSource::Pasted, "entry")),
                testing::StartsWith("Line 2: %a was already defined on line 1."));
    EXPECT_EQ(refusal("%y = add %x, 1"), "%x needs its type before it, as in i32 %x.");
    EXPECT_THAT(refusal("call void @nowhere()"), HasSubstr("no @nowhere"));
    EXPECT_THAT(refusal("%twice = add i32 1, 1"), HasSubstr("already has a %twice"));
    EXPECT_THAT(refusal("ret i64 1"), HasSubstr("ret needs i32"));
    EXPECT_EQ(printedModule(sample.snapshot()), printedModule(Sample(diamond).snapshot()));
}

TEST(Typing, ABranchMakesTheBlocksThatItNamesAndPhisFollow) {
    Sample sample(diamond);
    sample.must(code(sample, "br label %later", CodeSource::Typed, "left"));
    EXPECT_THAT(sample.text(),
                HasSubstr("phi i32 [ 0, %entry ]\n  ret i32 %result\n\nlater:\n  unreachable, !irloom.open"));
}

TEST(Pasting, TextFromATerminalLosesWhatCannotComeAlong) {
    Sample sample(diamond);
    sample.must(code(sample,
                     "  %7 = mul nsw i32 %x, %wide, !dbg !31\n    #dbg_value(i32 %7, !12, !DIExpression(), !31)\n"
                     "  %twice = call i32 @helper(i32 noundef %7, ptr %gone) #3, !dbg !32\n",
                     CodeSource::Pasted, "entry"));
    EXPECT_THAT(
        sample.text(),
        HasSubstr(
            "%0 = mul nsw i32 %x, poison, !irloom.hole !0\n  %twice2 = call i32 @helper(i32 noundef %0, ptr poison),"));
    EXPECT_THAT(sample.text(), HasSubstr("declare i32 @helper(i32, ptr)"));
}

TEST(Pasting, BlocksCarryTheirStringsAndTypesToAnotherDocument) {
    const Sample from(
        "%T = type { i8 }\n@s = constant [2 x i8] c\"a\\00\"\ndeclare i32 @puts(ptr)\ndefine void @f() {\nentry:\n"
        "br label %say\nsay: ; speaks\n%n = phi i32 [ 1, %entry ]\n%t = alloca %T\ncall i32 @puts(ptr @s) "
        "nounwind\nret void\n}");
    Sample to("@s = constant i8 0\n" + diamond);
    to.must(code(to, clipboardText(from.snapshot(), {from.block("say")}), CodeSource::Pasted, "join"));
    EXPECT_THAT(to.text(), HasSubstr("say: ; speaks\n  %n = phi i32\n  %t = alloca %T, align 8\n  %0 = call i32 "
                                     "@puts(ptr @s2) #0\n  ret i32 poison"));
    EXPECT_THAT(to.text(),
                testing::AllOf(HasSubstr("%T = type { i8 }"), HasSubstr("@s2 = constant [2 x i8] c\"a\\00\"")));
}

TEST(Pasting, EveryOpcodeSurvivesTheClipboard) {
    const Sample from(llvm::cantFail(readFile(IRLOOM_FIXTURES "/every-opcode.ll")));
    for (const char* name : {"numbers", "memory", "jumps", "throws", "funclets"}) {
        Sample to;
        const std::string copied = clipboardText(from.snapshot(), {from.functionId(name)});
        const Snippet snippet = llvm::cantFail(prepareSnippet(to.snapshot(), {}, copied, CodeSource::Pasted));
        EXPECT_FALSE(readText(snippet.trialText).error) << snippet.trialText;
        to.must(InsertCode{snippet});
        EXPECT_THAT(clipboardText(to.snapshot(), {to.functionId(name)}),
                    testing::EndsWith(copied.substr(copied.find("define"))));
    }
}

TEST(Patterns, AForLoopSplitsItsBlock) {
    Sample sample(diamond);
    sample.must(DropPattern{Pattern::For, {sample.block("left"), sample.instruction("twice")}});
    EXPECT_THAT(
        sample.text(),
        HasSubstr("left:\n  br label %for.test\n\nfor.test:\n  %i = phi i32 [ 0, %left ], [ %i.next, %for.body ]"));
    EXPECT_THAT(sample.text(), HasSubstr("[ %twice, %after ]"));
}

TEST(Patterns, EachLeavesOneHoleAndNoErrorHoweverOftenItIsDropped) {
    Sample sample(diamond);
    std::size_t holes = 0;
    for (const char* block : {"entry", "then"}) {
        for (const Pattern pattern : {Pattern::IfElse, Pattern::While, Pattern::For, Pattern::Printf}) {
            sample.must(DropPattern{pattern, {sample.block(block)}});
            EXPECT_EQ(sample.problems().size(), ++holes) << sample.text();
        }
    }
    EXPECT_THAT(sample.text(), testing::AllOf(Not(HasSubstr("@format2")), Not(HasSubstr("%irloom"))));
}

TEST(Intrinsics, EachOneForAllTargetsCanBeCalledAndReadBack) {
    for (const llvm::Intrinsic::ID id : searchIntrinsics("llvm", llvm::Intrinsic::num_intrinsics)) {
        if (llvm::Intrinsic::isTargetIntrinsic(id) && id % 40 != 0)
            continue;
        Sample sample("define void @f() {\nentry:\nret void\n}");
        ASSERT_EQ(sample.refusal(DropIntrinsic{id, {sample.block("entry")}}), "")
            << llvm::Intrinsic::getBaseName(id).str();
        EXPECT_FALSE(readText(sample.text()).error) << sample.text();
    }
}

TEST(Restructuring, MergeUndoesSplit) {
    Sample sample(diamond);
    sample.must(SplitBlock{sample.instruction("twice")});
    EXPECT_THAT(sample.text(), HasSubstr("[ %twice, %rest ]"));
    EXPECT_THAT(sample.refusal(MergeBlock{sample.block("rest")}), HasSubstr("another way into %join"));
    sample.must(MergeBlock{sample.block("left")});
    EXPECT_EQ(sample.text(), diamond);
}

TEST(Restructuring, PhisFollowACopyAndASplitEdge) {
    Sample sample(diamond);
    sample.must(DuplicateBlock{sample.block("left")});
    sample.must(SplitEdge{{sample.block("entry"), 1}});
    EXPECT_THAT(sample.text(), HasSubstr("phi i32 [ 0, %edge ], [ %twice, %left ], [ %twice2, %left2 ]\n"));
    EXPECT_TRUE(sample.problems().empty());
}

TEST(Dataflow, AValueGoesToTheStackAndBack) {
    Sample sample(diamond);
    const ValueId slot = sample.must(MoveToStack{sample.value("twice")});
    EXPECT_THAT(sample.text(),
                HasSubstr("store i32 %twice, ptr %twice.slot, align 4\n  %twice.loaded = load i32, ptr %twice.slot"));
    sample.must(PromoteSlot{slot.as<InstructionId>()});
    EXPECT_EQ(sample.text(), diamond);
}

TEST(Dataflow, APhiMendsAUseThatIsNotDominated) {
    Sample sample(diamond);
    sample.must(ReplaceUses{sample.value("result"), sample.value("twice")});
    EXPECT_TRUE(hasErrors(sample.problems()));
    sample.must(InsertPhis{sample.instruction("twice")});
    EXPECT_THAT(sample.text(), testing::AllOf(HasSubstr("[ poison, %entry ]"), HasSubstr("ret i32 %twice.joined")));
    EXPECT_FALSE(hasErrors(sample.problems()));
}

TEST(Completion, OffersOnlyWhatFitsByTypeAndDominance) {
    const Sample sample(diamond);
    const auto offered = [&](const QString& typed) {
        std::vector<std::string> names;
        for (const Choice& choice : complete(sample.snapshot(), {sample.block("join")}, typed).choices)
            names.push_back(choice.name.toStdString());
        return names;
    };
    EXPECT_THAT(offered("%y = sd"), ElementsAre("sdiv"));
    EXPECT_THAT(offered("%y = add nsw i32 "), ElementsAre("%result", "%x"));
    EXPECT_THAT(offered("%y = icmp eq i64 1, "), ElementsAre("%wide"));
    EXPECT_THAT(offered("%y = phi i32 [ %t"), ElementsAre("%twice"));
    EXPECT_THAT(offered("br label "), ElementsAre("%left", "%join"));
    EXPECT_THAT(offered("call i32 "), ElementsAre("@f"));
}

} // namespace
} // namespace irloom
