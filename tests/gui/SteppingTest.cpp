#include "model/edits/code/SetDirectives.h"
#include "tests/gui/WindowFixture.h"

#include <QLabel>
#include <QPushButton>
#include <QSlider>

namespace irloom {
namespace {

constexpr const char* countdown = R"(define i32 @f() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 3, %entry ], [ %next, %loop ]
  %next = sub i32 %i, 1
  %more = icmp sgt i32 %next, 0
  br i1 %more, label %loop, label %done
done:
  %result = add i32 %next, 42
  ret i32 %result
}
)";

class SteppingInTheWindow : public WindowFixture {
protected:
    Stepper& stepper() { return tab().stepper(); }
    void settle() {
        waitUntil([this] { return stepper().view() && !stepper().isBusy(); });
    }
    void press(QKeyCombination key) {
        user.key(key);
        settle();
    }
    std::string status() { return find<QLabel>("stepStatus").text().toStdString(); }
    std::string valueOf(const QString& line) {
        for (const ShownValue& value : stepper().view().value_or(StepView()).values) {
            if (stepper().idAt<InstructionId>(value.position) == at().lineId(line))
                return value.text;
        }
        return "none";
    }
    void runAndClick(const QString& button) {
        clickTool("Run");
        waitUntil([&] { return tab().runPanel().findChild<QPushButton*>(button)->isVisible(); });
        click(button);
    }
    void waitForPin(const QString& text) {
        waitUntil([&] { return tab().pins().count() == 1 && tab().pins().item(0)->text() == text; });
    }
};

TEST_F(SteppingInTheWindow, RunsToTheSelectedLineAndBack) {
    openText(countdown);
    press(Qt::Key_F7);
    user.click(at().line("%result = "));
    press(Qt::Key_F4);
    EXPECT_EQ(stepper().current(), at().lineId("%result = "));
    user.click(at().line("%next = "));
    press(Qt::SHIFT | Qt::Key_F4);
    EXPECT_EQ(stepper().current(), at().lineId("%next = "));
    EXPECT_EQ(valueOf("%i = "), "1");
}

TEST_F(SteppingInTheWindow, BreakpointsStopARunInBothDirections) {
    openText(countdown);
    user.click(at().line("%more = "));
    user.key(Qt::Key_F9);
    press(Qt::Key_F7);
    press(Qt::Key_F8);
    EXPECT_EQ(stepper().current(), at().lineId("%more = "));
    EXPECT_EQ(valueOf("%next = "), "2");
    press(Qt::Key_F8);
    EXPECT_EQ(valueOf("%next = "), "1");
    press(Qt::CTRL | Qt::Key_F8);
    EXPECT_EQ(valueOf("%next = "), "2");
    press(Qt::CTRL | Qt::Key_F11);
    EXPECT_EQ(stepper().current(), at().lineId("%next = "));
    EXPECT_EQ(ir(), countdown);
}

TEST_F(SteppingInTheWindow, OneClickLeadsFromAStopToWhereThePoisonArose) {
    openText("define i8 @f() {\n  %big = add nsw i8 127, 1\n  %same = or i8 %big, 1\n"
             "  %q = udiv i8 1, %same\n  ret i8 %q\n}\n");
    press(Qt::Key_F7);
    press(Qt::Key_F8);
    EXPECT_EQ(stepper().current(), at().lineId("%q = "));
    EXPECT_THAT(status(), HasSubstr("poison"));
    click("toOrigin");
    settle();
    EXPECT_EQ(stepper().current(), at().lineId("%big = "));
}

TEST_F(SteppingInTheWindow, CallsAreSteppedOverAndOutOfInBothDirections) {
    openText("define i8 @main() {\n  %a = call i8 @g()\n  %b = sub i8 0, %a\n  ret i8 %b\n}\n"
             "define i8 @g() {\n  %x = add i8 1, 2\n  ret i8 %x\n}\n");
    press(Qt::Key_F7);
    press(Qt::Key_F10);
    EXPECT_EQ(stepper().current(), at().lineId("%b = "));
    press(Qt::CTRL | Qt::Key_F10);
    EXPECT_EQ(stepper().current(), at().lineId("%a = "));
    press(Qt::Key_F11);
    EXPECT_EQ(stepper().current(), at().lineId("%x = "));
    press(Qt::CTRL | Qt::SHIFT | Qt::Key_F11);
    EXPECT_EQ(stepper().current(), at().lineId("%a = "));
    press(Qt::Key_F11);
    press(Qt::SHIFT | Qt::Key_F11);
    EXPECT_EQ(valueOf("%a = "), "3");
}

TEST_F(SteppingInTheWindow, PlayReachesTheEndAndTheSliderLeadsBack) {
    openText("define i8 @f() {\n  %a = sub i8 0, 1\n  ret i8 %a\n}\n");
    press(Qt::Key_F7);
    click("play");
    waitUntil([&] { return status().find("Returned i8 -1") != std::string::npos; });
    const auto& slider = find<QSlider>("stepSlider");
    const int middle = slider.height() / 2;
    user.drag(slider.mapToGlobal(QPoint(slider.width() - 6, middle)), slider.mapToGlobal(QPoint(0, middle)));
    settle();
    EXPECT_THAT(status(), HasSubstr("Step 0 of"));
}

TEST_F(SteppingInTheWindow, InstructionsThatShareALineAreToldApart) {
    openText("define i8 @f(ptr %p) { %a = add i8 1, 2 %x = load volatile i8, ptr %p ret i8 %x } declare void @g()\n");
    user.key(Qt::Key_F5);
    enter("runArgument0", "null");
    waitUntil([&] { return tab().runPanel().findChild<QPushButton*>("replayButton")->isVisible(); });
    EXPECT_EQ(tab().editor().selection().current(), ValueId(at().lineId("%x = ")));
    press(Qt::Key_F7);
    EXPECT_EQ(stepper().current(), at().lineId("%a = "));
    press(Qt::Key_F11);
    EXPECT_EQ(stepper().current(), at().lineId("%x = "));
    EXPECT_EQ(valueOf("%a = "), "3");
}

TEST_F(SteppingInTheWindow, ASessionKeepsItsPlacesWhenLinesMove) {
    openText(countdown);
    press(Qt::Key_F7);
    user.click(at().line("%result = "));
    user.key(Qt::Key_F9);
    llvm::cantFail(tab().document().apply(SetDirectives{"Pin run", {"expect @f() = 42"}}));
    ASSERT_THAT(ir(), testing::StartsWith(";"));
    press(Qt::Key_F8);
    EXPECT_EQ(stepper().current(), at().lineId("%result = "));
    EXPECT_EQ(valueOf("%next = "), "0");
}

TEST_F(SteppingInTheWindow, ACrashIsReplayed) {
    openText("define i8 @f() {\n  %x = load volatile i8, ptr null\n  ret i8 %x\n}\n");
    runAndClick("replayButton");
    settle();
    EXPECT_EQ(stepper().current(), at().lineId("%x = "));
    EXPECT_THAT(status(), HasSubstr("null"));
}

TEST_F(SteppingInTheWindow, APinnedRunIsSavedAndFollowsEdits) {
    openText(countdown);
    runAndClick("pinButton");
    EXPECT_THAT(ir(), HasSubstr("; irloom: expect @f() = 42"));
    waitForPin("✓ @f() = 42");
    user.click(at().operand("%result = ", 1));
    user.answer("7");
    waitForPin("✕ @f() = 7, expected 42");
}

TEST_F(SteppingInTheWindow, APinKeepsWhatTheRunReadAndPrinted) {
    openText("declare i32 @getchar()\ndeclare i32 @putchar(i32)\n"
             "define i32 @f() {\n  %c = call i32 @getchar()\n  %r = call i32 @putchar(i32 %c)\n  ret i32 %r\n}\n");
    user.key(Qt::Key_F5);
    waitUntil([&] { return !tab().runPanel().isRunning(); });
    click("runInput");
    user.type("A");
    runAndClick("pinButton");
    EXPECT_THAT(ir(), HasSubstr(R"(; irloom: expect @f() = 65 reads "A" prints "A")"));
    waitForPin(R"(✓ @f() = 65 reads "A" prints "A")");
}

TEST_F(SteppingInTheWindow, APinKeepsWhatTheRunLeftInItsArrays) {
    openText("define void @f(ptr %a, ptr %b) {\n  store i32 7, ptr %b\n  ret void\n}\n");
    for (const char* argument : {"[1]", "[2, 3]"}) {
        user.key(Qt::Key_F5);
        user.type(argument);
    }
    runAndClick("pinButton");
    waitForPin("✓ @f([1], [2, 3]) leaves [1], [7, 3]");
}

TEST_F(SteppingInTheWindow, APresentationHasRoomForTheValues) {
    openText(
        "define i64 @f() {\n  %a_value_with_a_long_name = mul nuw nsw i64 1234567890, 1234567890\n  ret i64 0\n}\n");
    user.key(Qt::CTRL | Qt::Key_F5);
    window.setWindowState(Qt::WindowNoState);
    shrinkToLaptop();
    press(Qt::Key_F7);
    press(Qt::Key_F11);
    const CanvasPane& canvas = tab().canvas();
    QFont font = tab().editor().theme().codeFont;
    font.setPixelSize(12);
    EXPECT_GT(canvas.view().visibleArea().right() - canvas.scene().rectOf(at().lineId("mul")).right(),
              QFontMetricsF(font).horizontalAdvance("1524157875019052100"));
}

TEST_F(WindowFixture, AMissingSymbolOfRustIsNamedOnce) {
    for (const std::string symbol : {"_RNvC4calc3gcd", "_ZN4calc3gcd17hf55225a6cea0bb23E"}) {
        openText("declare void @" + symbol + "()\ndefine void @main() {\n  call void @" + symbol +
                     "()\n  ret void\n}\n",
                 QString::fromStdString(symbol) + ".ll");
        user.key(Qt::Key_F7);
        waitUntil(
            [this] { return tab().stepPanel().isVisible() && find<QLabel>("stepStatus").text().contains("defines"); });
        EXPECT_THAT(find<QLabel>("stepStatus").text().toStdString(), HasSubstr("defines @calc::gcd. "));
    }
}

} // namespace
} // namespace irloom
