#include "tests/canvas/CanvasFixture.h"

namespace irloom {
namespace {

using BlockGesture = CanvasFixture;

TEST_F(BlockGesture, ADoubleClickMakesABlockThere) {
    const QPoint spot = at.emptySpot();
    user.doubleClick(spot);
    EXPECT_THAT(ir(), HasSubstr("unreachable, !irloom.open"));
    EXPECT_LE((at.header("block") - spot).manhattanLength(), 2);
    EXPECT_EQ(steps(), 1U);
}

TEST_F(BlockGesture, AnOpenPortDraggedToABlockBranchesThereAndPhisFollow) {
    user.doubleClick(at.emptySpot());
    user.drag(at.port("block"), at.header("loop"));
    EXPECT_THAT(ir(), AllOf(HasSubstr("[ poison, %block ]"), Not(HasSubstr("irloom.open"))));
    EXPECT_EQ(steps(), 2U);
}

TEST_F(BlockGesture, APortDraggedToEmptyCanvasBranchesToANewBlock) {
    const QPoint spot = at.emptySpot();
    user.drag(at.port("loop", 1), spot);
    ASSERT_EQ(canvas.scene().blocks().size(), 4U);
    const QString name = canvas.scene().targetOf({at.block("loop").id(), 1})->listing().name;
    EXPECT_TRUE(at.block(name).listing().isOpen());
    EXPECT_LE((at.header(name) - spot).manhattanLength(), 2);
    EXPECT_EQ(steps(), 1U);
}

TEST_F(BlockGesture, DraggingAnEdgesEndRetargetsIt) {
    user.drag(at.edgeEnd("entry"), at.header("done"));
    EXPECT_THAT(ir(), AllOf(HasSubstr("entry:\n  br label %done"), Not(HasSubstr("[ 1, %entry ]"))));
    EXPECT_EQ(steps(), 1U);
}

TEST_F(BlockGesture, DeletingAnEdgeLeavesAPlainBranchAndThenAnOpenBlock) {
    user.click(at.edge("loop", 0));
    user.key(Qt::Key_Delete);
    EXPECT_THAT(ir(), HasSubstr("br label %done"));
    user.click(at.edge("loop", 0));
    user.key(Qt::Key_Delete);
    EXPECT_TRUE(at.block("loop").listing().isOpen());
    EXPECT_EQ(steps(), 2U);
}

TEST_F(BlockGesture, ABlockDroppedOnAnEdgeIsSplicedIn) {
    user.doubleClick(at.emptySpot());
    user.drag(at.header("block"), at.edge("entry"));
    EXPECT_THAT(ir(), AllOf(HasSubstr("entry:\n  br label %block"), HasSubstr("[ 1, %block ]")));
    EXPECT_LT(at.header("block").y(), at.header("loop").y());
    EXPECT_EQ(steps(), 2U);
}

TEST_F(BlockGesture, ADraggedBlockTakesItsEdgesAlongAndStaysInOneStep) {
    const QPoint start = at.header("done");
    const QPoint target = start + QPoint(330, 60);
    user.carry(start, target);
    EXPECT_EQ(canvas.scene().edge({at.block("loop").id(), 1})->points().back().y(), at.block("done").box().top());
    user.release(target);
    EXPECT_EQ(at.header("done"), target);
    EXPECT_THAT(ir(), HasSubstr("; irloom: place @factorial %done"));
    EXPECT_EQ(steps(), 1U);
    document.undo();
    EXPECT_EQ(at.header("done"), start);
}

TEST_F(BlockGesture, EscapePutsADraggedBlockBack) {
    const QPoint start = at.header("done");
    user.carry(start, start + QPoint(200, 40));
    user.key(Qt::Key_Escape);
    user.release(start + QPoint(200, 40));
    EXPECT_EQ(at.header("done"), start);
    EXPECT_EQ(steps(), 0U);
}

TEST_F(BlockGesture, ARubberBandSelectsBlocksThatThenMoveTogether) {
    const QPoint loop = at.header("loop");
    const QPoint entry = at.header("entry");
    user.drag(at.header("done") + QPoint(400, 90), loop);
    EXPECT_THAT(selection.values(), testing::UnorderedElementsAre(at.block("loop").id(), at.block("done").id()));
    user.drag(at.header("done"), at.header("done") + QPoint(100, 50));
    EXPECT_EQ(at.header("loop"), loop + QPoint(100, 50));
    EXPECT_EQ(at.header("entry"), entry);
    EXPECT_EQ(steps(), 1U);
}

TEST_F(BlockGesture, TidyGivesPlacedBlocksBackToTheLayout) {
    const QPointF start = at.block("done").pos();
    user.drag(at.header("done"), at.header("done") + QPoint(-300, 50));
    user.chooseFromMenu(at.emptySpot(), "Tidy");
    EXPECT_EQ(at.block("done").pos(), start);
    EXPECT_EQ(steps(), 2U);
}

TEST_F(BlockGesture, ADoubleClickOnAHeaderRenames) {
    user.doubleClick(at.header("done"));
    user.answer("exit");
    EXPECT_THAT(ir(), HasSubstr("label %loop, label %exit"));
    EXPECT_EQ(steps(), 1U);
}

} // namespace
} // namespace irloom
