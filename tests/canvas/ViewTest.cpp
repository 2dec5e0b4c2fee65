#include "tests/canvas/CanvasFixture.h"

#include <QTest>

namespace irloom {
namespace {

using View = CanvasFixture;

std::string chainOf(int blocks) {
    QString text = "define void @chain(i1 %c) {\n";
    for (int i = 0; i + 1 < blocks; ++i)
        text += QString("b%1:\n  br i1 %c, label %b%2, label %b%3\n").arg(i).arg(i + 1).arg(blocks - 1);
    return (text + QString("b%1:\n  ret void\n}\n").arg(blocks - 1)).toStdString();
}

TEST_F(View, TheWheelScrollsAndWithControlZoomsAtThePointer) {
    const QPoint start = at.header("done");
    user.turnWheel(start, -1);
    const QPoint scrolled = at.header("done");
    EXPECT_LT(scrolled.y(), start.y());
    user.turnWheel(scrolled, 2, Qt::ControlModifier);
    EXPECT_GT(canvas.view().zoom(), 1.5);
    EXPECT_LE((at.header("done") - scrolled).manhattanLength(), 3);
}

TEST_F(View, TheMiddleButtonOrSpacePans) {
    const QPoint start = at.header("loop");
    user.drag(start, start + QPoint(40, 60), Qt::MiddleButton);
    EXPECT_EQ(at.header("loop"), start + QPoint(40, 60));
    QTest::keyPress(canvas.windowHandle(), Qt::Key_Space);
    user.drag(at.header("loop"), start);
    EXPECT_EQ(at.header("loop"), start);
    EXPECT_EQ(steps(), 0U);
}

TEST_F(View, ADragScrollsAtTheRim) {
    const double top = canvas.view().visibleArea().top();
    user.carry(at.value("%prod"), canvas.mapToGlobal(QPoint(600, canvas.height() - 5)));
    EXPECT_TRUE(QTest::qWaitFor([&] { return canvas.view().visibleArea().top() > top + 20; }));
    user.release(canvas.mapToGlobal(QPoint(5, 300)));
}

TEST_F(View, HoveringAValueLightsItsDefinitionAndUses) {
    const auto isLit = [&](QPoint token) {
        const QPoint behindText = canvas.mapFromGlobal(token) - QPoint(0, 8);
        return canvas.grab().toImage().pixelColor(behindText) == Theme::light().graph.valueHighlight;
    };
    user.moveTo(at.operand("ret", 0));
    EXPECT_TRUE(isLit(at.value("%prod")));
    EXPECT_TRUE(isLit(at.operand("%acc =", 1)));
    EXPECT_FALSE(isLit(at.value("%next")));
}

TEST_F(View, ALargeFunctionOpensAtItsEntryAndFitsOnRequest) {
    document.load(chainOf(2000));
    EXPECT_TRUE(canvas.view().visibleArea().contains(at.block("b0").box()));
    selection.reveal(at.block("b1999").id());
    EXPECT_TRUE(canvas.view().visibleArea().contains(at.block("b1999").box()));
    user.key(Qt::CTRL | Qt::Key_9);
    EXPECT_TRUE(canvas.view().visibleArea().contains(canvas.scene().bounds()));
}

TEST_F(View, AVeryLongLineIsCutOff) {
    const std::string name(1000, 'x');
    document.load("define i8 @f(i8 %" + name + ") {\nentry:\n  ret i8 %" + name + "\n}\n");
    EXPECT_LT(at.block("entry").box().width(), 1200);
    EXPECT_LT(canvas.signatureBar().height(), 100);
}

TEST_F(View, WithNoFunctionAnInsertionSaysWhatIsMissing) {
    document.load("");
    user.doubleClick(canvas.mapToGlobal(canvas.rect().center()));
    canvas.insertAtSelection(paletteItem(Opcode::Add));
    EXPECT_THAT(refusal, HasSubstr("Add a function"));
    EXPECT_EQ(steps(), 0U);
}

} // namespace
} // namespace irloom
