#include "tests/canvas/CanvasFixture.h"

#include <QApplication>
#include <QTreeWidget>

namespace irloom {
namespace {

using testing::ContainsRegex;
using InstructionGesture = CanvasFixture;

QStringList offeredChoices() {
    QStringList names;
    const auto* list = QApplication::activePopupWidget()->findChild<QTreeWidget*>();
    for (int i = 0; i < list->topLevelItemCount(); ++i)
        names.append(list->topLevelItem(i)->text(0));
    return names;
}

TEST_F(InstructionGesture, APaletteDragOpensAGapAndInsertsThere) {
    const QPoint target = at.line("%more =");
    canvas.beginDrag(paletteItem(Opcode::Sub));
    canvas.dragTo(target);
    EXPECT_EQ(at.line("%more =").y(), target.y() + CodePainter::rowHeight);
    EXPECT_THAT(hint, HasSubstr("insert sub before %more"));
    EXPECT_EQ(steps(), 0U);
    canvas.drop(target);
    EXPECT_THAT(ir(), ContainsRegex("sub i32 poison, poison[^\n]*\n  %more"));
    EXPECT_EQ(selection.current(), ValueId(at.lineId("sub i32")));
    EXPECT_EQ(steps(), 1U);
}

TEST_F(InstructionGesture, EscapeCancelsADragAndClosesTheGap) {
    const QPoint target = at.line("%more =");
    canvas.beginDrag(paletteItem(Opcode::Sub));
    canvas.dragTo(target);
    user.key(Qt::Key_Escape);
    EXPECT_EQ(at.line("%more ="), target);
    canvas.drop(target);
    EXPECT_EQ(ir(), factorial);
}

TEST_F(InstructionGesture, ADroppedPhiSnapsUpAndATerminatorReplacesTheOldOne) {
    dropFromPalette(Opcode::PHI, at.end("done"));
    EXPECT_THAT(ir(), ContainsRegex("done:[^\n]*\n[^\n]* = phi i32"));
    dropFromPalette(Opcode::Unreachable, at.header("done"));
    EXPECT_THAT(ir(), AllOf(HasSubstr("unreachable\n}"), Not(HasSubstr("ret i32"))));
    EXPECT_EQ(steps(), 2U);
}

TEST_F(InstructionGesture, ADropOnEmptyCanvasDoesNothing) {
    dropFromPalette(Opcode::Add, at.emptySpot());
    EXPECT_EQ(ir(), factorial);
}

TEST_F(InstructionGesture, ADroppedCallAsksForItsCallee) {
    dropFromPalette(Opcode::Call, at.end("done"));
    EXPECT_EQ(steps(), 0U);
    user.answer("abs");
    EXPECT_THAT(ir(), HasSubstr("call i32 @abs(i32 poison)"));
    EXPECT_EQ(steps(), 1U);
}

TEST_F(InstructionGesture, AResultOrAnArgumentIsWiredByDragging) {
    user.drag(at.value("%acc"), at.operand("ret", 0));
    EXPECT_THAT(ir(), HasSubstr("ret i32 %acc"));
    user.drag(at.value("%n"), at.operand("%next =", 1));
    EXPECT_THAT(ir(), HasSubstr("%next = add i32 %i, %n"));
    EXPECT_EQ(steps(), 2U);
}

TEST_F(InstructionGesture, AWireDroppedOnALineFillsItsFirstHole) {
    dropFromPalette(Opcode::Sub, at.end("done"));
    user.drag(at.value("%n"), at.line("sub i32"));
    user.drag(at.value("%i"), at.line("sub i32"));
    EXPECT_THAT(ir(), HasSubstr("sub i32 %n, %i\n"));
}

TEST_F(InstructionGesture, AWireLightsWhatFitsAndExplainsWhatDoesNot) {
    const auto isLit = [&](QPoint operand) {
        const QPoint behindText = canvas.mapFromGlobal(operand) - QPoint(0, 8);
        return canvas.grab().toImage().pixelColor(behindText) == Theme::light().graph.legalTarget;
    };
    user.carry(at.value("%more"), at.operand("ret", 0));
    EXPECT_TRUE(isLit(at.operand("br i1", 0)));
    EXPECT_FALSE(isLit(at.operand("%prod =", 0)));
    EXPECT_THAT(hint, HasSubstr("i32"));
    user.release(at.operand("ret", 0));
    EXPECT_NE(QApplication::activePopupWidget(), nullptr);
    user.key(Qt::Key_Escape);
    EXPECT_EQ(ir(), factorial);
}

TEST_F(InstructionGesture, AFunctionIsRefusedAsTheCalleeOfCallbr) {
    dropFromPalette(Opcode::CallBr, at.end("done"));
    user.drag(at.value("@factorial"), at.operand("callbr", 0));
    EXPECT_THAT(refusal, HasSubstr("cannot call a function"));
    EXPECT_EQ(steps(), 1U);
}

TEST_F(InstructionGesture, ThePickerOffersWhatFitsByTypeAndDominance) {
    user.click(at.operand("%prod =", 1));
    ASSERT_NE(QApplication::activePopupWidget(), nullptr);
    EXPECT_THAT(offeredChoices(), testing::UnorderedElementsAre("%i", "%acc", "%n"));
    user.answer("%n");
    EXPECT_THAT(ir(), HasSubstr("%prod = mul i32 %acc, %n"));
    EXPECT_EQ(steps(), 1U);
}

TEST_F(InstructionGesture, ThePickerTakesAConstantAndStaysOpenOnABadOne) {
    user.click(at.operand("%next =", 1));
    user.answer("4x");
    EXPECT_EQ(steps(), 0U);
    user.key(Qt::Key_Backspace);
    user.answer("2");
    EXPECT_THAT(ir(), HasSubstr("%next = add i32 %i, 42"));
    EXPECT_EQ(QApplication::activePopupWidget(), nullptr);
}

TEST_F(InstructionGesture, ALineMovesWithinAndBetweenBlocks) {
    user.drag(at.line("%next ="), at.line("%prod ="));
    EXPECT_THAT(ir(), HasSubstr("%next = add i32 %i, 1\n  %prod"));
    user.drag(at.line("%prod ="), at.line("ret"));
    EXPECT_THAT(ir(), HasSubstr("%prod = mul i32 %acc, %i\n  ret"));
    EXPECT_EQ(steps(), 2U);
}

TEST_F(InstructionGesture, ALineDroppedWhereItStandsMakesNoStep) {
    user.drag(at.line("%next ="), at.line("%next =") - QPoint(30, 0));
    EXPECT_EQ(steps(), 0U);
}

TEST_F(InstructionGesture, AnUndoInMidDragEndsTheDrag) {
    dropFromPalette(Opcode::Sub, at.end("done"));
    const QPoint target = at.line("%more =");
    user.carry(at.line("sub i32"), target);
    document.undo();
    user.release(target);
    EXPECT_EQ(ir(), factorial);
}

TEST_F(InstructionGesture, TheContextMenuActsOnWhatIsUnderThePointer) {
    user.chooseFromMenu(at.operand("%next =", 1), "Clear This Operand");
    EXPECT_THAT(ir(), HasSubstr("%next = add i32 %i, poison"));
    user.chooseFromMenu(at.line("%more ="), "Delete");
    EXPECT_THAT(ir(), HasSubstr("br i1 poison"));
    EXPECT_EQ(steps(), 2U);
}

} // namespace
} // namespace irloom
