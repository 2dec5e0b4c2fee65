#include "tests/gui/WindowFixture.h"

#include <QApplication>
#include <QLabel>
#include <QToolButton>

namespace irloom {

namespace {

const std::string callerAndCallee = R"(define i32 @f(i32 %x, i32 %y, ptr %spare) {
entry:
  %sum = add i32 %x, %y
  br label %work

work:
  %r = call i32 @twice(i32 %sum)
  br label %done

done:
  %small = icmp slt i32 %r, 9
  ret i32 %r
}

define i32 @twice(i32 %v) {
  %d = shl i32 %v, 1
  ret i32 %d
}

define i32 @user() {
  %u = call i32 @f(i32 1, i32 2, ptr null)
  ret i32 %u
}
)";

class Refactoring : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        openText(callerAndCallee);
    }

    QPoint opcodeOf(const QString& line) const {
        const CanvasPane& canvas = tab().canvas();
        const GraphScene::LinePlace place = canvas.scene().line(at().lineId(line));
        const QRectF result = canvas.scene().resultRect(place.listing().id);
        const double toMiddle = canvas.scene().code().widthOf({.text = " = a"});
        return canvas.view().toGlobal(result.translated(toMiddle, 0)).topRight() + QPoint(0, 4);
    }

    void expectOneStepTo(const testing::Matcher<std::string>& text) {
        EXPECT_EQ(steps(), 1U);
        EXPECT_THAT(ir(), text);
        EXPECT_FALSE(hasErrors(tab().document().problems()));
        tab().canvas().setFocus();
        user.key(Qt::CTRL | Qt::Key_Z);
        EXPECT_EQ(ir(), callerAndCallee);
    }
};

TEST_F(Refactoring, AClickOnTheOpcodeOfTheSelectedLineOffersOthers) {
    user.click(at().line("%sum ="));
    user.click(opcodeOf("%sum ="));
    waitUntil([] { return QApplication::activePopupWidget() != nullptr; });
    user.answer("mul");
    expectOneStepTo(HasSubstr("%sum = mul i32 %x, %y"));
}

TEST_F(Refactoring, TheMenuOffersTheOtherPredicatesOfAComparison) {
    user.chooseFromMenu(at().line("%small ="), "Change Opcode…");
    user.answer("uge");
    expectOneStepTo(HasSubstr("icmp uge i32 %r, 9"));
}

TEST_F(Refactoring, ACallIsInlinedFromItsMenuAndFromTheSearch) {
    user.chooseFromMenu(at().line("call"), "Inline Call");
    expectOneStepTo(testing::AllOf(HasSubstr("shl i32 %sum, 1"), Not(HasSubstr("call i32 @twice"))));
    user.click(at().line("call"));
    user.key(Qt::CTRL | Qt::Key_K);
    user.answer("Inline Call");
    expectOneStepTo(HasSubstr("shl i32 %sum, 1"));
}

TEST_F(Refactoring, SelectedBlocksBecomeAFunctionWithTheNameGiven) {
    user.click(at().header("entry"));
    user.click(at().header("work"), Qt::ShiftModifier);
    user.chooseFromMenu(at().header("work"), "Extract Blocks into a Function…");
    user.answer("part");
    expectOneStepTo(
        testing::AllOf(HasSubstr("call void @part(i32 %x, i32 %y, "), HasSubstr("define internal void @part")));
}

TEST_F(Refactoring, AParameterMovesOrGoesFromItsMenu) {
    user.chooseFromMenu(at().value("%x"), "Move Parameter Right");
    expectOneStepTo(
        testing::AllOf(HasSubstr("@f(i32 %y, i32 %x, ptr %spare)"), HasSubstr("@f(i32 2, i32 1, ptr null)")));
    user.chooseFromMenu(at().value("%spare"), "Remove Parameter");
    expectOneStepTo(HasSubstr("call i32 @f(i32 1, i32 2)"));
}

TEST_F(Refactoring, TheSignatureDialogReordersParameters) {
    chooseFromMenuBar("Edit", "Change Signature…");
    User form(dialog());
    const QToolButton& last = *dialog().findChildren<QToolButton*>("raiseParameter").back();
    form.click(last.mapToGlobal(last.rect().center()));
    form.key(Qt::Key_Return);
    backToWindow();
    expectOneStepTo(HasSubstr("call i32 @f(i32 1, ptr null, i32 2)"));
}

TEST_F(Refactoring, TheLineEditorExplainsAMistake) {
    user.click(at().line("%sum ="));
    user.key(Qt::Key_I);
    user.type("%w = add i64 %x, 1");
    user.key(Qt::Key_Return);
    const QLabel& refusal = *tab().canvas().findChild<QLabel*>("lineRefusal");
    waitUntil([&] { return refusal.isVisible(); });
    EXPECT_THAT(refusal.text().toStdString(), HasSubstr("%x has type i32, but this add uses it as i64."));
}

} // namespace

} // namespace irloom
