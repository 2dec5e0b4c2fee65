#include "tests/canvas/CanvasFixture.h"

namespace irloom {
namespace {

using Keyboard = CanvasFixture;

TEST_F(Keyboard, ArrowsWalkTheLinesAndFollowTheFlow) {
    for (int i = 0; i < 4; ++i)
        user.key(Qt::Key_Down);
    EXPECT_EQ(selection.current(), ValueId(at.lineId("%i =")));
    user.key(Qt::Key_Up);
    user.key(Qt::Key_Up);
    EXPECT_EQ(selection.current(), ValueId(at.lineId("br label %loop")));
    user.key(Qt::Key_Escape);
    EXPECT_TRUE(selection.values().empty());
}

TEST_F(Keyboard, F2Renames) {
    user.click(at.line("%prod ="));
    user.key(Qt::Key_F2);
    user.answer("product");
    EXPECT_THAT(ir(), HasSubstr("ret i32 %product"));
    EXPECT_EQ(steps(), 1U);
}

TEST_F(Keyboard, DeleteTakesAllThatIsSelectedInOneStep) {
    user.click(at.line("%prod ="));
    user.click(at.line("%more ="), Qt::ControlModifier);
    user.key(Qt::Key_Delete);
    EXPECT_THAT(ir(), AllOf(HasSubstr("ret i32 poison"), HasSubstr("br i1 poison")));
    EXPECT_EQ(steps(), 1U);
}

TEST_F(Keyboard, AltArrowsMoveALineButNotAmongThePhis) {
    user.click(at.line("%prod ="));
    user.key(Qt::ALT | Qt::Key_Up);
    EXPECT_EQ(steps(), 0U);
    user.key(Qt::ALT | Qt::Key_Down);
    EXPECT_THAT(ir(), HasSubstr("%next = add i32 %i, 1\n  %prod"));
    user.key(Qt::ALT | Qt::Key_Up);
    EXPECT_THAT(ir(), HasSubstr("%prod = mul i32 %acc, %i\n  %next"));
}

TEST_F(Keyboard, AnInstructionIsInsertedAndFilledWithoutTheMouse) {
    selection.select(at.lineId("%prod ="));
    canvas.insertAtSelection(paletteItem(Opcode::Sub));
    user.key(Qt::Key_O);
    user.answer("acc");
    user.key(Qt::Key_O);
    user.answer("7");
    EXPECT_THAT(ir(), HasSubstr("sub i32 %acc, 7\n  %next"));
    EXPECT_EQ(steps(), 3U);
}

TEST_F(Keyboard, AnOperandOfAFinishedLineIsChosenInTwoQuestions) {
    selection.select(at.lineId("%next ="));
    user.key(Qt::Key_O);
    user.answer("1");
    user.answer("2");
    EXPECT_THAT(ir(), HasSubstr("%next = add i32 %i, 2"));
}

TEST_F(Keyboard, BlocksAreAddedConnectedAndSplicedWithoutTheMouse) {
    user.key(Qt::CTRL | Qt::Key_B);
    selection.select(at.block("loop").id());
    user.key(Qt::Key_E);
    user.key(Qt::Key_E);
    user.key(Qt::Key_S);
    user.answer("block");
    EXPECT_THAT(ir(), HasSubstr("label %loop, label %block"));
    selection.select(at.block("entry").id());
    user.key(Qt::Key_B);
    user.answer("done");
    EXPECT_THAT(ir(), HasSubstr("entry:\n  br label %done"));
    EXPECT_EQ(steps(), 3U);
}

TEST_F(Keyboard, ALineIsMovedToAnotherBlock) {
    selection.select(at.lineId("%prod ="));
    user.key(Qt::Key_M);
    user.answer("done");
    EXPECT_THAT(ir(), HasSubstr("%prod = mul i32 %acc, %i\n  ret"));
}

} // namespace
} // namespace irloom
