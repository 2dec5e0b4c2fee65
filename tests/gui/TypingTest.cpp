#include "tests/gui/WindowFixture.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QLabel>
#include <QLineEdit>

namespace irloom {
namespace {

const std::string diamond = R"(define i32 @f(i32 %x, i64 %wide) {
entry:
  %small = icmp slt i32 %x, 10
  br i1 %small, label %left, label %join

left:
  %twice = add i32 %x, %x
  br label %join

join:
  %result = phi i32 [ 0, %entry ], [ %twice, %left ]
  ret i32 %result
}
)";

class Code : public WindowFixture {
protected:
    void waitForSteps(std::size_t count) {
        waitUntil([&] { return steps() >= count; });
        EXPECT_EQ(steps(), count);
    }

    void typeLine(const QString& line) {
        user.type(line);
        user.key(Qt::Key_Return);
    }

    void expectOneStepTo(const std::string& text) {
        waitForSteps(1);
        EXPECT_THAT(ir(), HasSubstr(text));
        user.key(Qt::CTRL | Qt::Key_Z);
        EXPECT_EQ(ir(), diamond);
    }
};

TEST_F(Code, FactorialIsBuiltAndRunWithNoMouse) {
    user.key(Qt::CTRL | Qt::Key_N);
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_F);
    User form(dialog());
    form.type("factorial");
    for (const Qt::Key key : {Qt::Key_Tab, Qt::Key_Tab, Qt::Key_Space})
        form.key(key);
    form.type("n");
    form.key(Qt::Key_Return);
    backToWindow();

    user.key(Qt::Key_I);
    for (const char* line :
         {"br label %loop", "%i = phi i32 [ 1, %entry ], [ ?, %loop ]", "%acc = phi i32 [ 1, %entry ], [ ?, %loop ]",
          "%prod = mul i32 %acc, %i", "%next = add i32 %i, 1", "%more = icmp sle i32 %next, %n",
          "br i1 %more, label %loop, label %done", "ret i32 %prod"})
        typeLine(line);
    waitForSteps(9);
    for (const auto& [line, value] : {std::pair{"%acc =", "prod"}, {"%i =", "next"}}) {
        for (int presses = 0; presses < 10 && tab().editor().selection().current() != ValueId(at().lineId(line));
             ++presses)
            user.key(Qt::Key_Up);
        user.key(Qt::Key_O);
        user.answer(value);
    }
    EXPECT_THAT(
        ir(),
        HasSubstr("%i = phi i32 [ 1, %entry ], [ %next, %loop ]\n  %acc = phi i32 [ 1, %entry ], [ %prod, %loop ]\n"));
    user.key(Qt::CTRL | Qt::Key_R);
    typeLine("5");
    waitUntil([&] { return find<QLabel>("runResult").text().contains("i32 120"); });
}

TEST_F(Code, ADoubleClickedLineIsRetypedWithCompletion) {
    openText(diamond);
    user.doubleClick(at().line("%twice ="));
    EXPECT_EQ(find<QLineEdit>("lineEditor").text(), "%twice = add i32 %x, %x");
    user.key(Qt::CTRL | Qt::Key_A);
    user.type("%half = sd");
    user.key(Qt::Key_Tab);
    user.type("i32 ");
    user.key(Qt::Key_Tab);
    typeLine(", 2");
    expectOneStepTo(
        "%half = sdiv i32 %x, 2\n  br label %join\n\njoin:\n  %result = phi i32 [ 0, %entry ], [ %half, %left ]");
}

TEST_F(Code, ALineThatKillsLlvmIsRefusedAndStaysInTheField) {
    openText(diamond);
    user.key(Qt::Key_I);
    const QString fatal = "%v = add <2000000000 x i64> splat (i64 1), zeroinitializer";
    typeLine(fatal);
    waitUntil([&] { return tab().canvas().findChild<QLabel*>("lineRefusal")->isVisible(); });
    EXPECT_EQ(find<QLineEdit>("lineEditor").text(), fatal);
    EXPECT_EQ(steps(), 0U);
}

TEST_F(Code, LinesAreCutFromOneDocumentAndPastedIntoAnother) {
    openText("define void @g(i32 %x) {\nentry:\n %a = mul i32 %x, 3 ; triples\n %b = sub i32 %a, 1\n ret void\n}",
             "other.ll");
    user.click(at().line("%a ="));
    user.click(at().line("%b ="), Qt::ShiftModifier);
    user.key(Qt::CTRL | Qt::Key_X);
    EXPECT_THAT(ir(), HasSubstr("entry:\n ret void"));
    EXPECT_EQ(QGuiApplication::clipboard()->text(), "  %a = mul i32 %x, 3 ; triples\n  %b = sub i32 %a, 1\n");
    openText(diamond);
    user.click(at().line("%twice ="));
    user.key(Qt::CTRL | Qt::Key_V);
    expectOneStepTo("%x, %x\n  %a = mul i32 %x, 3 ; triples\n  %b = sub i32 %a, 1\n  br label %join");
}

TEST_F(Code, AFunctionFromABrowserIsPastedIntoAnEmptyDocument) {
    click("startNew");
    QGuiApplication::clipboard()->setText(
        "```llvm\ndefine i32 @square(i32 %0) #0 !dbg !9 {\n  %2 = mul i32 %0, %0, !dbg !12\n  ret i32 %2\n}\n```");
    user.key(Qt::CTRL | Qt::Key_V);
    waitForSteps(1);
    EXPECT_EQ(ir(), "define i32 @square(i32 %0) {\n  %2 = mul i32 %0, %0\n  ret i32 %2\n}\n");
}

TEST_F(Code, ACommentIsEditedOnTheCanvas) {
    openText(diamond);
    user.click(at().line("%twice ="));
    user.key(Qt::Key_Semicolon);
    user.type("doubles");
    user.key(Qt::Key_Tab);
    typeLine("may wrap");
    EXPECT_EQ(at().block("left").listing().lines.at(0).rows.at(0).text, "; doubles");
    expectOneStepTo("  ; doubles\n  %twice = add i32 %x, %x ; may wrap\n");
}

TEST_F(Code, AWireOfAnotherTypeOffersCasts) {
    openText(diamond);
    user.drag(at().value("%wide"), at().operand("%twice =", 1));
    user.answer("trunc");
    expectOneStepTo("%trunc = trunc i64 %wide to i32\n  %twice = add i32 %x, %trunc\n");
}

TEST_F(Code, APatternIsDraggedIn) {
    openText(diamond);
    user.drag(centreOf("chip if / else"), at().line("%twice ="));
    expectOneStepTo("then:\n  br label %join2\n\nelse:\n  br label %join2\n\njoin2:\n  %twice");
}

TEST_F(Code, AnIntrinsicIsFoundBySearchAndDeclared) {
    openText(diamond);
    user.key(Qt::CTRL | Qt::Key_I);
    typeLine("coro.size");
    user.answer("i64");
    expectOneStepTo("declare i64 @llvm.coro.size.i64()");
}

TEST_F(Code, BlocksAndValuesAreRestructuredFromTheirMenus) {
    openText(diamond);
    user.chooseFromMenu(at().line("%twice ="), "Split Block Here");
    user.chooseFromMenu(at().header("left"), "Merge with Next Block");
    EXPECT_EQ(ir(), diamond);
    user.chooseFromMenu(at().line("%twice ="), "Move to a Stack Slot");
    user.chooseFromMenu(at().line("alloca"), "Turn Stack Slot into Values");
    EXPECT_EQ(ir(), diamond);
    user.chooseFromMenu(at().line("%result ="), "Replace All Uses…");
    user.answer("%twice");
    user.chooseFromMenu(at().line("%twice ="), "Insert Phi Where Needed");
    EXPECT_THAT(ir(), HasSubstr("ret i32 %twice.joined"));
    user.chooseFromMenu(at().edge("entry", 1), "Split Edge");
    user.chooseFromMenu(at().header("left"), "Duplicate Block");
    user.key(Qt::Key_BracketRight);
    EXPECT_THAT(ir(), testing::ContainsRegex("edge:.*left:.*join:.*left2:"));
    user.key(Qt::CTRL | Qt::Key_9);
    user.chooseFromMenu(at().header("left2"), "Make Entry Block");
    EXPECT_THAT(ir(), HasSubstr("{\nleft2:"));
    EXPECT_EQ(steps(), 10U);
}

} // namespace
} // namespace irloom
