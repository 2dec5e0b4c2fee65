#include "model/edits/BlockEdits.h"
#include "model/edits/EdgeEdits.h"
#include "model/edits/InstructionEdits.h"
#include "model/edits/ValueEdits.h"
#include "model/edits/code/InsertCode.h"
#include "model/edits/code/SetComments.h"
#include "model/edits/code/SetDirectives.h"
#include "model/edits/flow/Restructuring.h"
#include "model/edits/module/BodyEdits.h"
#include "model/edits/module/FunctionProperties.h"
#include "model/edits/module/SetTarget.h"
#include "model/edits/module/StructEdits.h"
#include "model/listing/Lister.h"
#include "tests/support/Sample.h"

#include <llvm/IR/Instructions.h>

#include <gmock/gmock.h>

namespace irloom {
namespace {

const std::string written = "; RUN: opt -S < %s | FileCheck %s\r\n"
                            "%S = type {i8,i64}\r\n"
                            "\r\n"
                            "; Function Attrs: nounwind\r\n"
                            "define i64 @f(%S* %p, i1) #7 {\r\n"
                            "\t; about the load\r\n"
                            "\t%10 = load i64, %S* %p, !note !40   ; no alignment\r\n"
                            "; CHECK: add\r\n"
                            "\t%11=add nsw i64 %10,  u0x10\r\n"
                            "\t%12 = mul i64 %10, 3\r\n"
                            "\tcall i64 @f(%S* %p, i1 0)\r\n"
                            "\tbr i1 %0, label %a,label %b\r\n"
                            "a:\tbr label %b\r\n"
                            "b:      ; preds = %a, %1 ; a note\r\n"
                            "\tret i64 %12\r\n"
                            "}\r\n"
                            "attributes #3 = { cold }\r\n"
                            "attributes #7 = { nounwind }\r\n"
                            "!40 = !{ptr @f} ; beside\r\n"
                            "!2 = !{!\"unused\"}\r\n";

/// Each test says which pieces of the text change. All other bytes must stay.
class Splicing : public testing::Test {
protected:
    void expectChanges(std::initializer_list<std::pair<const char*, const char*>> changes) const {
        QByteArray expected = QByteArray::fromStdString(written);
        for (const auto& [before, after] : changes) {
            ASSERT_TRUE(expected.contains(before)) << before;
            expected.replace(before, after);
        }
        EXPECT_EQ(sample.text(), expected.toStdString());
    }

    void type(const std::string& code, InstructionId before) {
        sample.must(
            InsertCode{llvm::cantFail(prepareSnippet(sample.snapshot(), sample.functionId(), code, CodeSource::Typed)),
                       {sample.block("1"), before}});
    }

    Literal number(int value) const {
        return {llvm::ConstantInt::get(llvm::Type::getInt64Ty(sample.snapshot().context()), value)};
    }

    Sample sample{written};
};

TEST_F(Splicing, AnOperandChangesOneToken) {
    sample.must(SetOperand{{sample.instruction("11"), 1}, number(5)});
    expectChanges({{"u0x10", "5"}});
}

TEST_F(Splicing, ARenameChangesOnlyTheName) {
    sample.must(Rename{sample.value("10"), "x"});
    sample.must(Rename{sample.global("f"), "g"});
    sample.must(RenameStruct{"S", "T"});
    expectChanges({{"%10", "%x"}, {"@f", "@g"}, {"%S", "%T"}});
}

TEST_F(Splicing, DeletingRenumbersNothingAndKeepsTheCommentAbove) {
    sample.must(Delete{{sample.value("11")}});
    expectChanges({{"\t%11=add nsw i64 %10,  u0x10\r\n", ""}});
    EXPECT_THAT(listFunction(sample.snapshot(), sample.functionId()).blocks[0].lines[1].rows.back().text.toStdString(),
                testing::StartsWith("%12 = mul i64 %10"));
    EXPECT_EQ(nameOf(*sample.snapshot().find(sample.value("12"))), "%12");
}

TEST_F(Splicing, AnInsertionTakesAFreeNumberOrAName) {
    type("%99 = sub i64 1, 2", sample.instruction("10"));
    type("%99 = sub i64 3, 4", sample.instruction("12"));
    expectChanges({{"#7 {\r\n", "#7 {\r\n\t%2 = sub i64 1, 2\r\n"}, {"\t%12 =", "\t%v = sub i64 3, 4\r\n\t%12 ="}});
}

TEST_F(Splicing, AMovedLineLeavesItsCheckBehind) {
    sample.must(Rename{sample.value("11"), "sum"});
    sample.must(MoveInstruction{sample.instruction("sum"), {sample.block("b")}});
    expectChanges({{"\t%11=add nsw i64 %10,  u0x10\r\n", ""}, {"\tret", "\t%sum=add nsw i64 %10,  u0x10\r\n\tret"}});
}

TEST_F(Splicing, ThePrintersRemarksFollowAndTheNotesBehindThemStay) {
    sample.must(SetSuccessor{{sample.block("1"), 1}, sample.block("a")});
    sample.must(SetAttributes{
        sample.functionId(), llvm::AttributeList().addFnAttribute(sample.snapshot().context(), llvm::Attribute::Cold)});
    expectChanges({{",label %b", ",label %a"},
                   {"preds = %a, %1", "preds = %a"},
                   {"Attrs: nounwind", "Attrs: cold"},
                   {") #7", ") #3"}});
}

TEST_F(Splicing, ANewAttributeGroupGoesAgainWithItsLastUse) {
    const llvm::AttributeList own = sample.function().getAttributes();
    sample.must(
        SetAttributes{sample.functionId(), own.addFnAttribute(sample.snapshot().context(), llvm::Attribute::Hot)});
    expectChanges({{"Attrs: nounwind", "Attrs: hot nounwind"},
                   {") #7", ") #8"},
                   {"{ nounwind }\r\n", "{ nounwind }\r\nattributes #8 = { hot nounwind }\r\n"}});
    sample.must(SetAttributes{sample.functionId(), own});
    expectChanges({});
}

TEST_F(Splicing, CommentsChangeInTheirPlaces) {
    sample.must(SetComments{sample.value("10"), {"about the load", "more"}, "aligned after all"});
    sample.must(SetComments{sample.value("b"), {}, ""});
    expectChanges({{"load\r\n", "load\r\n\t; more\r\n"}, {"no alignment", "aligned after all"}, {" ; a note", ""}});
}

TEST_F(Splicing, DirectivesComeAndGoAsLinesOfTheirOwn) {
    sample.must(SetDirectives{"Pin", {"expect @f(null, 0)"}});
    sample.must(PlaceBlocks{{{sample.block("a"), Place{1, 2}}}});
    sample.must(PlaceBlocks{{{sample.block("a"), Place{3, 4}}}});
    expectChanges(
        {{"%s\r\n", "%s\r\n; irloom: format 1\r\n; irloom: expect @f(null, 0)\r\n; irloom: place @f %a 3 4\r\n"}});
    sample.must(SetDirectives{"Unpin", {}});
    sample.must(PlaceBlocks{{{sample.block("a"), std::nullopt}}});
    expectChanges({});
}

TEST(SplicingFunctions, DeletingOneLeavesItsComments) {
    Sample sample("declare void @a()\n\n; above\n; Function Attrs: cold\ndefine void @f() cold {\n  ; CHECK: ret\n  "
                  "ret void\n}\n\ndeclare void @z()\n");
    sample.must(Delete{{sample.global("f")}});
    EXPECT_EQ(sample.text(), "declare void @a()\n\n; above\n  ; CHECK: ret\n\ndeclare void @z()\n");
}

TEST(SplicedText, AnAlignmentThatIsLeftOutFollowsTheTarget) {
    const std::string function = "define i64 @f(ptr %p) {\n  %v = load i64, ptr %p\n  ret i64 %v\n}\n";
    Sample sample(function);
    const auto alignment = [&] {
        return llvm::cast<llvm::LoadInst>(sample.function().front().front()).getAlign().value();
    };
    sample.must(SetTarget{"x86_64-unknown-linux-gnu", "e-i64:128"});
    EXPECT_THAT(sample.text(), testing::EndsWith(function));
    EXPECT_EQ(alignment(), 16U);
    sample.undo();
    EXPECT_EQ(alignment(), 4U);
    EXPECT_THAT(sample.refusal(SetTarget{"avr", ""}), testing::HasSubstr("address space 1"));
}

TEST(SplicedText, ATargetGoesAboveModuleAssembly) {
    Sample sample("module asm \"nop\"\n");
    sample.must(SetTarget{"x86_64-unknown-linux-gnu", ""});
    EXPECT_EQ(sample.text(), "target triple = \"x86_64-unknown-linux-gnu\"\n\nmodule asm \"nop\"\n");
}

TEST(SplicedText, OnlyUseListOrdersThatAnEditMayOutdateGo) {
    const std::string other =
        "define i32 @g(i32 %x) {\n  %y = add i32 %x, %x\n  ret i32 %y\n  uselistorder i32 %x, { 1, 0 }\n}\n";
    Sample sample(
        "@v = global i32 0\ndefine void @f() {\n  %a = load i32, ptr @v\n  %b = load i32, ptr @v\n  ret void\n}\n" +
        other + "uselistorder ptr @v, { 1, 0 }\n");
    sample.must(Delete{{sample.value("b")}});
    EXPECT_THAT(sample.text(), testing::EndsWith(other));
}

TEST(SplicedText, ALabelThatStandsTwiceIsAnErrorOfTheText) {
    Document document;
    document.load("define void @f() {\na:\n  br label %b\nb:\n  ret void\n b:\n  ret void\n}\n");
    ASSERT_TRUE(document.textError());
    EXPECT_THAT(document.textError()->message, testing::StartsWith("@f already has a block %b on line 4."));
    EXPECT_EQ(document.textError()->location.line, 6U);
    EXPECT_EQ(document.textError()->location.column, 2U);
}

const std::string oldMarker = "define void @f() {\nentry:\n  %s = alloca i32\n  br label %use\nuse:\n"
                              "  call void @llvm.lifetime.start.p0(i64 4, ptr %s)\n  ret void\n}\n"
                              "declare void @llvm.lifetime.start.p0(i64, ptr)\n";

TEST(SplicedText, AnOldFormOfAnIntrinsicStaysUntilACallInTheNewFormJoinsIt) {
    Sample sample(oldMarker);
    sample.must(Rename{sample.value("s"), "%t"});
    EXPECT_THAT(sample.text(), testing::HasSubstr("@llvm.lifetime.start.p0(i64 4, ptr %t)"));
    sample.must(DuplicateBlock{sample.block("use")});
    EXPECT_THAT(sample.text(), testing::Not(testing::HasSubstr("(i64")));
    EXPECT_EQ(llvm::StringRef(sample.text()).count("call void @llvm.lifetime.start.p0(ptr %t)"), 2U);
}

TEST(SplicedText, AnOldCallLosesItsMentionOfACastThatIsDeleted) {
    Sample sample("define void @f() {\n  %s = alloca i32\n  %c = bitcast i32* %s to i8*\n"
                  "  call void @llvm.lifetime.start.p0i8(i64 4, i8* %c)\n  ret void\n}\n"
                  "declare void @llvm.lifetime.start.p0i8(i64, i8*)\n");
    sample.must(Delete{{sample.value("c")}});
    EXPECT_THAT(sample.text(), testing::HasSubstr("alloca i32\n  call void @llvm.lifetime.start.p0(ptr %s)\n"));
    EXPECT_TRUE(Sample(sample.text()).problems().empty());
}

TEST(SplicedText, AnOldCallGivesUpTheNumberOfAResultThatItNoLongerHas) {
    Sample sample(
        "define void @f(ptr %p) {\nentry:\n  call i1 @llvm.coro.end(ptr %p, i1 0)\n  %x = add i32 1, 2\n  ret void\n}\n"
        "declare i1 @llvm.coro.end(ptr, i1)\n");
    sample.must(Rename{sample.value("x"), ""});
    EXPECT_THAT(sample.text(),
                testing::HasSubstr("call void @llvm.coro.end(ptr %p, i1 false, token none)\n  %0 = add"));
    EXPECT_TRUE(Sample(sample.text()).problems().empty());
}

TEST(SplicedText, PastedBlocksWithOneLabelAreRefused) {
    Sample sample("define void @f() {\nentry:\n  ret void\n}\n");
    const Snippet twice = llvm::cantFail(
        prepareSnippet(sample.snapshot(), sample.functionId(), "a:\n  ret void\na:\n  ret void\n", CodeSource::Pasted));
    EXPECT_THAT(sample.refusal(InsertCode{twice, {sample.block("entry")}}),
                testing::HasSubstr("Two blocks are called %a"));
}

TEST(SplicingOneLine, ARemovedBodyLeavesItsLineEnd) {
    Sample sample("define void @f() { ret void }\ndeclare void @g()\n");
    sample.must(RemoveBody{sample.functionId()});
    EXPECT_THAT(sample.text(), testing::MatchesRegex("declare void @f\\(\\) ?\ndeclare void @g\\(\\)\n"));
}

} // namespace

} // namespace irloom
