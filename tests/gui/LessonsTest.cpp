#include "model/core/Refusal.h"
#include "tests/gui/WindowFixture.h"
#include "views/prove/ProofStrip.h"

#include <QLabel>
#include <QMenuBar>
#include <QPushButton>
#include <QScrollBar>
#include <QTextBrowser>
#include <QTreeWidget>

namespace irloom {
namespace {

/// Each test does what its lesson says and no more, on a laptop. So it never scrolls, and opens no panel unasked.
class Lesson : public WindowFixture {
protected:
    void begin(const QString& title) {
        shrinkToLaptop();
        chooseFromMenuBar("Learn", title);
        waitUntil([&] { return window.workspace().current() && tab().pins().count() > 0; });
        backToWindow();
        EXPECT_EQ(find<QTextBrowser>("exerciseTask").verticalScrollBar()->maximum(), 0) << "The task is cut off";
    }

    void expectSolved() {
        EXPECT_NO_THROW(waitUntil([&] { return find<QLabel>("exerciseProgress").text().startsWith("✓ Solved"); }))
            << ir();
    }

    void dragIn(const QString& chip, const QString& block) { user.drag(centreOf("chip " + chip), at().end(block)); }
    void wire(const QString& value, const QString& line, unsigned operand) {
        user.drag(at().value(value), at().operand(line, operand));
    }
    void pick(const QString& line, unsigned operand, const QString& value) {
        user.click(at().operand(line, operand));
        user.answer(value);
    }
    void addPhi(const QString& block, const QString& fromEntry, const std::string& other, const QString& fromOther) {
        dragIn("phi", block);
        const bool entryIsFirst = ir().find("%entry ]") < ir().find(other + " ]");
        pick("%phi =", entryIsFirst ? 0 : 1, fromEntry);
        pick("%phi =", entryIsFirst ? 1 : 0, fromOther);
    }
    QString hole(const QString& start) const { return start + QString::fromUtf16(holeText); }

    void typeLine(const QString& line) {
        const std::size_t before = steps();
        user.type(line);
        if (QApplication::activePopupWidget())
            user.key(Qt::Key_Escape);
        user.key(Qt::Key_Return);
        waitUntil([&] { return steps() > before; });
    }

    void stepGoal(int row) {
        const QListWidget& goals = tab().pins();
        const QPoint point = goals.visualItemRect(goals.item(row)).topLeft() + QPoint(30, 8);
        ASSERT_TRUE(goals.viewport()->rect().contains(point));
        user.doubleClick(goals.viewport()->mapToGlobal(point));
        settle();
    }
    void settle() {
        waitUntil([this] { return tab().stepper().view() && !tab().stepper().isBusy(); });
    }
    void awaitBadge(const QString& start) {
        waitUntil([&] { return tab().proofStrip().findChild<QLabel*>("proofBadge")->text().startsWith(start); });
    }
};

TEST_F(Lesson, AFirstFunctionWhichIsThenTicked) {
    begin("1. A first function");
    dragIn("mul", "entry");
    wire("%width", "%mul =", 0);
    wire("%height", "%mul =", 1);
    dragIn("ret", "entry");
    pick("ret", 0, "%mul");
    expectSolved();
    chooseFromMenuBar("Learn", "1. A first function  ✓");
    chooseFromMenuBar("Learn", "2. Branches");
}

TEST_F(Lesson, Branches) {
    begin("2. Branches");
    dragIn("icmp", "entry");
    wire("%a", "%cmp =", 0);
    wire("%b", "%cmp =", 1);
    choose("Predicate", "sgt");
    dragIn("br i1", "entry");
    wire("%cmp", "br i1", 0);
    for (const auto& [successor, value] : {std::pair{0U, "%a"}, {1U, "%b"}}) {
        dragIn("ret", tab().canvas().scene().targetOf({at().block("entry").id(), successor})->listing().name);
        wire(value, hole("ret i32 "), 0);
    }
    expectSolved();
}

TEST_F(Lesson, Phi) {
    begin("3. Phi");
    addPhi("join", "%x", "%flip", "%flipped");
    wire("%phi", "ret", 0);
    expectSolved();
}

TEST_F(Lesson, Loops) {
    begin("4. Loops");
    dragIn("phi", "loop");
    pick("%phi =", 0, "0");
    user.drag(centreOf("chip add"), at().line("%next ="));
    wire("%phi", "%add =", 0);
    wire("%i", "%add =", 1);
    wire("%add", "%phi =", 1);
    wire("%add", "ret", 0);
    expectSolved();
}

TEST_F(Lesson, Memory) {
    begin("5. Memory and mem2reg");
    dragIn("store", "cap");
    pick(hole("store i32 "), 0, "100");
    wire("%slot", "store i32 100", 1);
    waitUntil([&] { return find<QLabel>("exerciseProgress").text() == "3 of 4 goals"; });
    chooseFromMenuBar("Optimise", "Pipeline…");
    user.type("mem2reg");
    user.key(Qt::Key_Return);
    waitUntil([&] { return tab().passes().stop().has_value(); });
    EXPECT_EQ(tab().passes().job().pipeline, "mem2reg");
    EXPECT_FALSE(widget("exerciseTask").visibleRegion().isEmpty());
    click("adopt");
    expectSolved();
    EXPECT_EQ(tab().activity(), Activity::Editing);
}

TEST_F(Lesson, Addresses) {
    begin("6. Addresses with getelementptr");
    user.doubleClick(at().end("entry"));
    typeLine("%y = getelementptr %Point, ptr %points, i64 %index, i32 1");
    typeLine("%v = load i32, ptr %y");
    typeLine("ret i32 %v");
    expectSolved();
}

TEST_F(Lesson, Recursion) {
    begin("7. Calls and recursion");
    for (const char* argument : {"%less1", "%less2"}) {
        dragIn("call", "recurse");
        user.answer("@fib");
        wire(argument, hole("@fib(i32 "), 1);
    }
    dragIn("add", "recurse");
    wire("%call", "%add =", 0);
    wire("%call2", "%add =", 1);
    wire("%add", hole("ret i32 "), 0);
    expectSolved();
    stepGoal(2);
    for (int step = 0; step < 6; ++step)
        user.key(Qt::Key_F11);
    settle();
    showPanel("Calls");
    EXPECT_EQ(find<QTreeWidget>("callStack").topLevelItemCount(), 2);
}

TEST_F(Lesson, Switch) {
    begin("8. Switch");
    user.click(at().line("switch"));
    user.key(Qt::Key_Plus);
    const BlockItem& entry = at().block("entry");
    pick("switch", static_cast<unsigned>(entry.listing().ports.size()) - 1, "2");
    const QString fresh = tab().canvas().scene().targetOf({entry.id(), 5})->listing().name;
    user.drag(at().port("entry", 5), at().header("february"));
    user.click(at().header(fresh));
    user.key(Qt::Key_Delete);
    expectSolved();
}

TEST_F(Lesson, BrokenSsa) {
    begin("9. Repairing broken SSA");
    showPanel("Problems");
    const ProblemsPanel& problems = tab().problems();
    user.click(problems.viewport()->mapToGlobal(QPoint(60, 14)));
    EXPECT_EQ(tab().editor().selection().current(), at().lineId("%with_postage ="));
    addPhi("pay", "%base", "%discount", "%reduced");
    wire("%phi", "%with_postage =", 0);
    expectSolved();
}

TEST_F(Lesson, Poison) {
    begin("10. Poison");
    waitUntil([&] { return tab().pins().item(3)->text().startsWith("✕"); });
    stepGoal(3);
    user.key(Qt::Key_F8);
    settle();
    click("toOrigin");
    settle();
    showPanel("Inspector");
    click("nsw");
    expectSolved();
}

TEST_F(Lesson, Hoisting) {
    begin("11. Hoisting out of a loop");
    user.key(Qt::ALT | Qt::Key_1);
    ASSERT_EQ(tab().canvas().scene().decoration().legend.size(), 1U);
    user.drag(at().line("%area ="), at().line("br label %loop"));
    user.drag(at().line("%padded ="), at().line("br label %loop"));
    expectSolved();
    user.drag(at().line("%layer ="), at().line("br label %loop"));
    showPanel("Problems  1");
    user.key(Qt::CTRL | Qt::Key_Z);
    expectSolved();
}

TEST_F(Lesson, StrengthReduction) {
    begin("12. Strength reduction");
    user.doubleClick(at().line("%result ="));
    user.key(Qt::CTRL | Qt::Key_A);
    typeLine("%result = lshr i32 %sum, 2");
    dragIn("phi", "loop");
    pick("%phi =", 0, "0");
    user.drag(centreOf("chip add"), at().line("%next ="));
    wire("%phi", "%add =", 0);
    wire("%step", "%add =", 1);
    wire("%add", "%phi =", 1);
    wire("%phi", "%sum =", 1);
    user.click(at().line("%term ="));
    user.key(Qt::Key_Delete);
    expectSolved();
}

TEST_F(Lesson, APeephole) {
    begin("13. Proving a peephole");
    awaitBadge("✕");
    click("stepCounterexample");
    user.key(Qt::Key_F11);
    waitUntil([&] { return tab().proofStrip().findChild<QPushButton*>("proofRepair") != nullptr; });
    click("proofRepair");
    expectSolved();
}

TEST_F(Lesson, ALoop) {
    begin("14. Proving a loop");
    awaitBadge("✓");
    user.drag(at().line("%share ="), at().line("%none ="));
    awaitBadge("✕");
    click("stepCounterexample");
    click("closeCounterexample");
    user.drag(at().line("%share ="), at().line("br label %loop"));
    expectSolved();
}

TEST_F(Lesson, ANameInTheTaskLeadsToItsLineInALargeFunction) {
    shrinkToLaptop();
    std::string text = "; irloom: task %far is <b>wrong</b>.\n; irloom: expect @f() = 1\ndefine i32 @f() {\n";
    for (int block = 0; block < 30; ++block)
        text += sentence("b{0}:\n  br label %b{1}\n", block, block + 1);
    openText(text + "b30:\n  %far = add i32 1, 1\n  ret i32 %far\n}\n");
    waitUntil([&] { return tab().pins().count() > 0; });
    EXPECT_NO_THROW(at().line("%far ="));
    const auto& task = find<QTextBrowser>("exerciseTask");
    EXPECT_EQ(task.toPlainText(), "%far is <b>wrong</b>.");
    user.click(task.viewport()->mapToGlobal(QPoint(10, 8)));
    EXPECT_EQ(tab().editor().selection().current(), at().lineId("%far ="));
}

TEST_F(Lesson, AGoalHasRoomForTheWholeOfItsReason) {
    begin("5. Memory and mem2reg");
    dragIn("store", "cap");
    QListWidget& goals = tab().pins();
    waitUntil([&] { return goals.item(0)->text().endsWith("or click it."); });
    // The end is drawn if another last letter gives another picture.
    const QString start = goals.item(0)->text().chopped(1);
    const auto pictureWith = [&](QChar last) {
        goals.item(0)->setText(start + last);
        goals.doItemsLayout();
        return goals.viewport()->grab().toImage();
    };
    for (int width = 260; width < 360; width += 4) {
        window.workspace().resizeDocks({&window.workspace().docks()[Dock::Pins]}, {width}, Qt::Horizontal);
        QApplication::processEvents();
        EXPECT_TRUE(pictureWith('.') != pictureWith('!')) << width;
    }
}

TEST_F(Lesson, AShortTaskLeavesItsRoomToTheGoalsAndALongOneTakesItBack) {
    shrinkToLaptop();
    std::string text = "; irloom: task Write @f.\n";
    for (int goal = 0; goal < 12; ++goal)
        text += sentence("; irloom: expect @f({0}) = {0}\n", goal);
    openText(text + "define i32 @f(i32 %x) {\n  ret i32 %x\n}\n");
    expectSolved();
    EXPECT_NO_THROW(waitUntil([&] { return tab().pins().verticalScrollBar()->maximum() == 0; }));
    begin("5. Memory and mem2reg");
}

TEST_F(Lesson, TheTaskKeepsAHeightThatTheUserGaveIt) {
    begin("3. Phi");
    const QWidget& task = widget("taskDock");
    const int fitted = task.height();
    const QPoint edge = task.mapToGlobal(QPoint(task.width() / 2, task.height() + 1));
    user.drag(edge, edge + QPoint(0, 50));
    waitUntil([&] { return task.height() > fitted; });
    const int dragged = task.height();
    chooseFromMenuBar("Optimise", "Pipeline…");
    waitUntil([this] { return tab().passPanel().isVisible(); });
    user.key(Qt::Key_Escape);
    waitUntil([this] { return !tab().passPanel().isVisible(); });
    EXPECT_EQ(task.height(), dragged);
    chooseFromMenuBar("View", "Reset Panels");
    waitUntil([&] { return task.height() < dragged; });
}

} // namespace
} // namespace irloom
