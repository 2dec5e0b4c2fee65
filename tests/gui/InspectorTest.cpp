#include "tests/gui/WindowFixture.h"

#include <QLabel>
#include <QLineEdit>

namespace irloom {
namespace {

const std::string inspected = R"(%Pair = type { i32, i32 }

@count = global i32 7
@text = private constant [3 x i8] c"hi\00"

define i32 @f(i32 %x, ptr %p) personality ptr @handler {
entry:
  %v = load i32, ptr %p, align 4
  %old = atomicrmw add ptr %p, i32 1 seq_cst, align 4
  %mix = shufflevector <2 x i8> zeroinitializer, <2 x i8> poison, <2 x i32> <i32 0, i32 1>
  %r = call i32 @g(i32 %v)
  switch i32 %x, label %done [
    i32 1, label %other
  ]

other:
  invoke i32 @g(i32 0) to label %done unwind label %pad

pad:
  %e = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %e

done:
  %result = phi i32 [ %r, %entry ], [ 2, %other ]
  ret i32 %result
}

declare i32 @g(i32)
declare i32 @handler(...)
)";

class Inspecting : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        openText(inspected);
    }

    QPoint entry(const QString& name) const {
        const ModuleList& list = tab().moduleList();
        return list.viewport()->mapToGlobal(list.visualItemRect(list.findItems(name, Qt::MatchExactly).at(0)).center());
    }

    /// Types into each field of the open dialog in turn, and accepts it.
    void fillDialog(const QStringList& texts) {
        User form(dialog());
        for (const QString& text : texts) {
            form.key(Qt::CTRL | Qt::Key_A);
            form.type(text);
            if (&text != &texts.back())
                form.key(Qt::Key_Tab);
        }
        form.key(Qt::Key_Return);
    }

    std::string refusal() const { return find<QLabel>("refusal").text().toStdString(); }
};

TEST_F(Inspecting, AMemoryAccess) {
    user.click(at().line("%v ="));
    enter("Align", "3");
    EXPECT_THAT(refusal(), HasSubstr("power of two"));
    enter("Align", "16");
    click("volatile");
    choose("Ordering", "acq");
    enter("Scope", "singlethread");
    EXPECT_THAT(ir(), HasSubstr(R"(load atomic volatile i32, ptr %p syncscope("singlethread") acquire, align 16)"));
    user.click(at().line("%old ="));
    choose("Operation", "umax");
    EXPECT_THAT(ir(), HasSubstr("atomicrmw umax"));
    EXPECT_EQ(steps(), 5U);
}

TEST_F(Inspecting, AFieldThatIsUsedAgainKeepsNothingOfItsPast) {
    user.click(at().line("%v ="));
    const QPointer<QWidget> name = &widget("Name");
    enter("Name", "%x");
    EXPECT_THAT(refusal(), Not(testing::IsEmpty()));
    enter("Name", "%loaded");
    EXPECT_EQ(tab().inspector().findChild<QLabel*>("refusal"), nullptr);
    EXPECT_TRUE(name->hasFocus());
    EXPECT_FALSE(find<QLineEdit>("Name").isUndoAvailable());
    user.click(at().line("%r ="));
    EXPECT_EQ(&widget("Name"), name);
    EXPECT_EQ(find<QLineEdit>("Name").text(), "%r");
    EXPECT_EQ(tab().inspector().findChild<QWidget*>("Align"), nullptr);
    enter("Name", "%called");
    EXPECT_THAT(ir(), HasSubstr("%called = call i32 @g(i32 %loaded)"));
    EXPECT_EQ(steps(), 2U);
}

TEST_F(Inspecting, WhatWasTypedGoesToTheThingItWasTypedFor) {
    user.click(at().line("%v ="));
    click("Name");
    user.key(Qt::Key_End);
    user.type("2");
    tab().editor().selection().select(at().lineId("%r ="));
    waitUntil([&] { return find<QLineEdit>("Name").text() == "%r"; });
    EXPECT_THAT(ir(), HasSubstr("%r = call i32 @g(i32 %v2)"));
}

TEST_F(Inspecting, AShuffleMask) {
    user.click(at().line("%mix ="));
    enter("Mask", "9");
    EXPECT_THAT(refusal(), HasSubstr("among the lanes"));
    enter("Mask", "1, poison, 0");
    EXPECT_THAT(ir(), HasSubstr("<3 x i32> <i32 1, i32 poison, i32 0>"));
}

TEST_F(Inspecting, ACall) {
    user.click(at().line("%r ="));
    choose("Tail", "tail");
    choose("Convention", "cold");
    enter("Result", "noundef");
    enter("Param 1", "nonnull");
    EXPECT_THAT(refusal(), HasSubstr("nonnull does not apply to i32"));
    enter("Param 1", "signext range(i32 0, 9)");
    EXPECT_THAT(ir(), HasSubstr("%r = tail call coldcc noundef i32 @g(i32 signext range(i32 0, 9) %v)"));
    EXPECT_EQ(steps(), 4U);
}

TEST_F(Inspecting, SwitchCases) {
    user.click(at().line("switch"));
    click("Add case");
    enter("Case 2", "5");
    enter("Case 2 target", "%nowhere");
    EXPECT_THAT(refusal(), HasSubstr("has no block"));
    enter("Case 2 target", "other");
    click("Remove Case 1");
    EXPECT_THAT(ir(), HasSubstr("label %done [\n    i32 5, label %other\n  ]"));
    EXPECT_EQ(steps(), 4U);
}

TEST_F(Inspecting, PhiEntries) {
    user.click(at().line("%result ="));
    click("Remove Entry 1");
    enter("Entry 1 block", "%entry");
    click("Add entry");
    enter("Entry 2", "%x");
    EXPECT_THAT(ir(), HasSubstr("phi i32 [ 2, %entry ], [ %x, %other ]\n"));
    EXPECT_EQ(steps(), 4U);
}

TEST_F(Inspecting, LandingPadClauses) {
    user.click(at().line("%e ="));
    click("Add catch");
    enter("Catch 1", "@count");
    click("Add filter");
    enter("Filter 2", "[1 x ptr] [ptr @text]");
    EXPECT_THAT(ir(), testing::ContainsRegex("catch ptr @count\n +filter \\[1 x ptr\\] \\[ptr @text\\]"));
}

TEST_F(Inspecting, AFunction) {
    user.click(entry("@g"));
    choose("Convention", "fast");
    EXPECT_THAT(ir(), HasSubstr("call fastcc i32 @g"));
    EXPECT_THAT(ir(), HasSubstr("invoke fastcc i32 @g"));
    click("Add body");
    choose("Linkage", "internal");
    enter("Function", "noinline");
    enter("GC", "erlang");
    enter("Personality", "@handler");
    EXPECT_THAT(ir(), HasSubstr("define internal fastcc i32 @g(i32 %0) #0 gc \"erlang\" personality ptr @handler {"));
    click("Duplicate");
    click("Remove body");
    EXPECT_THAT(ir(), HasSubstr("declare fastcc i32 @g.copy(i32) #0 gc \"erlang\"\n"));
    EXPECT_EQ(steps(), 8U);
}

TEST_F(Inspecting, AGlobalAndAString) {
    user.click(entry("@count"));
    enter("Type", "i64");
    EXPECT_THAT(ir(), HasSubstr("@count = global i64 7"));
    enter("Value", "[2 x i8] [i8 1, i8 2]");
    click("constant");
    enter("Align", "8");
    EXPECT_THAT(ir(), HasSubstr("@count = constant [2 x i8] c\"\\01\\02\", align 8"));
    user.click(entry("@text"));
    enter("Text", "hello\\n");
    EXPECT_THAT(ir(), HasSubstr("[7 x i8] c\"hello\\0A\\00\""));
    EXPECT_EQ(find<QLineEdit>("Text").text(), "hello\\n");
}

TEST_F(Inspecting, TheModuleListAddsAGlobalAndSetsTheTarget) {
    user.chooseFromMenu(entry("@f"), "Global…");
    fillDialog({"ratio", "double", "0.5"});
    backToWindow();
    EXPECT_THAT(ir(), HasSubstr("@ratio = global double 5.000000e-01"));
    user.chooseFromMenu(entry("@f"), "Target and Data Layout…");
    fillDialog({"wasm32-unknown-unknown", "e-p:32:32"});
    backToWindow();
    EXPECT_THAT(ir(), HasSubstr("target datalayout = \"e-p:32:32\"\ntarget triple = \"wasm32-unknown-unknown\""));
    EXPECT_EQ(steps(), 2U);
}

TEST_F(Inspecting, TheModuleListAddsChangesRenamesAndDeletesStructs) {
    user.chooseFromMenu(entry("@f"), "Struct Type…");
    fillDialog({"Node", "%Pair, ptr"});
    backToWindow();
    const std::string before = ir();
    user.chooseFromMenu(entry("%Pair"), "Change Fields…");
    fillDialog({"%Node"});
    EXPECT_THAT(refusal(), HasSubstr("recursive"));
    fillDialog({"i8, double"});
    backToWindow();
    EXPECT_THAT(ir(), HasSubstr("%Pair = type { i8, double }"));
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(ir(), before);
    user.chooseFromMenu(entry("%Pair"), "Rename…");
    user.answer("Two");
    EXPECT_THAT(ir(), HasSubstr("%Node = type { %Two, ptr }"));
    user.chooseFromMenu(entry("%Node"), "Delete");
    EXPECT_THAT(ir(), Not(HasSubstr("%Node")));
}

} // namespace
} // namespace irloom
