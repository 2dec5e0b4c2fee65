#include "model/core/Refusal.h"
#include "tests/gui/WindowFixture.h"
#include "views/navigation/CallGraphView.h"

#include <QApplication>
#include <QHeaderView>
#include <QLabel>
#include <QTabBar>
#include <QTextBlock>
#include <QTextDocumentFragment>
#include <QToolTip>
#include <QTreeWidget>

namespace irloom {
namespace {

const std::string sample = R"(define i32 @main() {
entry:
  %a = call i32 @_Z6squarei(i32 3)
  %b = call noundef i32 @_Z6squarei(i32 range(i32 0, 99) %a) #0, !note !0
  %sum = add i32 %a, %b
  ret i32 %sum
}
define i32 @_Z6squarei(i32 noundef %x) #0 {
start:
  %p = mul i32 %x, %x
  ret i32 %p
}
attributes #0 = { nounwind }
!0 = !{}
)";

class FindingTheWay : public WindowFixture {
protected:
    ValueId selected() const { return tab().editor().selection().current(); }
    std::string signature() const { return tab().canvas().signatureBar().signature().text.toStdString(); }
    const GraphScene& calls() const { return tab().canvas().callGraph().scene(); }
    static QTreeWidget& offered() { return *QApplication::activePopupWidget()->findChild<QTreeWidget*>(); }

    std::string rowOf(const QString& text) const {
        return tab().canvas().scene().line(at().lineId(text)).listing().rows.back().text.toStdString();
    }
};

TEST_F(FindingTheWay, ACallLeadsToItsCalleeAndBack) {
    openText(sample);
    user.click(at().line("%a ="));
    user.key(Qt::Key_F12);
    EXPECT_THAT(tab().canvas().signatureBar().accessibleDescription().toStdString(), HasSubstr("square(int)"));
    user.key(Qt::CTRL | Qt::Key_BracketLeft);
    EXPECT_EQ(selected(), at().lineId("%a ="));
    user.key(Qt::CTRL | Qt::Key_BracketRight);
    EXPECT_THAT(signature(), HasSubstr("@_Z6squarei"));
}

TEST_F(FindingTheWay, AnOperandLeadsToItsDefinition) {
    openText(sample);
    user.click(at().operand("%sum =", 1), Qt::ControlModifier);
    EXPECT_EQ(tab().editor().selection().values(), std::vector<ValueId>{at().lineId("%b =")});
    user.key(Qt::CTRL | Qt::Key_BracketLeft);
    user.key(Qt::Key_F12);
    user.answer("%a =");
    EXPECT_EQ(selected(), at().lineId("%a ="));
    EXPECT_EQ(steps(), 0U);
}

TEST_F(FindingTheWay, ANameInTheTextLeadsToItsDefinition) {
    openText(sample);
    TextPane& text = tab().textPane();
    const QRect line = text.cursorRect(QTextCursor(text.document()->findBlockByNumber(5)));
    user.click(text.viewport()->mapToGlobal(line.center() + QPoint(200, 0)));
    user.key(Qt::Key_F12);
    EXPECT_EQ(text.currentLine(), 5);
    EXPECT_EQ(selected(), at().lineId("%sum ="));
}

TEST_F(FindingTheWay, UsesAreListedInOrder) {
    openText(sample);
    user.click(at().line("%a ="));
    user.key(Qt::SHIFT | Qt::Key_F12);
    ASSERT_TRUE(QApplication::activePopupWidget());
    EXPECT_EQ(offered().topLevelItemCount(), 2);
    user.key(Qt::Key_Down);
    user.key(Qt::Key_Return);
    EXPECT_EQ(selected(), at().lineId("%sum ="));
}

TEST_F(FindingTheWay, OneSearchFindsSymbolsAndCommands) {
    openText(sample);
    click("searchBox");
    user.answer("sqr(int");
    EXPECT_THAT(signature(), HasSubstr("@_Z6squarei"));
    user.key(Qt::CTRL | Qt::Key_K);
    user.type("addblk");
    ASSERT_TRUE(QApplication::activePopupWidget());
    EXPECT_EQ(offered().topLevelItem(0)->text(1), "Ctrl+B");
    user.key(Qt::Key_Return);
    EXPECT_THAT(ir(), HasSubstr("irloom.open"));
}

TEST_F(FindingTheWay, TheCallGraphOpensFunctions) {
    openText(sample);
    click("showCalls");
    ASSERT_EQ(calls().blocks().size(), 2U);
    EXPECT_EQ(calls().edges().size(), 1U);
    EXPECT_EQ(calls().blocks()[1]->listing().name, "square(int)");
    user.doubleClick(tab().canvas().callGraph().view().toGlobal(calls().blocks()[1]->box()).center());
    EXPECT_THAT(signature(), HasSubstr("@_Z6squarei"));
    EXPECT_TRUE(tab().canvas().view().isVisible());
    user.key(Qt::CTRL | Qt::Key_G);
    user.key(Qt::Key_Up);
    user.key(Qt::Key_Return);
    EXPECT_THAT(signature(), HasSubstr("@main"));
    EXPECT_TRUE(tab().canvas().view().hasFocus());
}

TEST_F(FindingTheWay, TheCallGraphStartsFromTheFunctionOnShowAndGrowsOnAClick) {
    std::string chain = "declare void @f100()\n";
    for (int index = 0; index < 100; ++index)
        chain += sentence("define void @f{0}() {{\n call void @f{1}()\n ret void\n}\n", index, index + 1);
    openText(chain);
    click("showCalls");
    ASSERT_EQ(calls().blocks().size(), 2U);
    EXPECT_EQ(calls().blocks()[1]->listing().lines.at(0).rows.back().text, "+ 1 callee");
    user.click(tab().canvas().callGraph().view().toGlobal(calls().blocks()[1]->box()).center());
    EXPECT_EQ(calls().blocks().size(), 3U);
    user.key(Qt::Key_Down);
    user.key(Qt::Key_Space);
    EXPECT_THAT(find<QLabel>("callGraphNote").text().toStdString(), HasSubstr("4 of 101 functions"));
    EXPECT_THAT(signature(), HasSubstr("@f0"));
}

TEST_F(FindingTheWay, TheFunctionListIsFilteredBySourceNamesAndSortedBySize) {
    openText("define void @tiny() {\n ret void\n}\n" + sample);
    const ModuleList& list = tab().moduleList();
    click("sortBySize");
    EXPECT_EQ(list.topLevelItem(0)->text(0) + ", " + list.topLevelItem(0)->text(1), "@main, 4 instr.");
    enter("moduleFilter", "INT) squ");
    EXPECT_EQ(list.topLevelItemCount(), 1);
    EXPECT_THAT(signature(), HasSubstr("@_Z6squarei"));
}

TEST_F(FindingTheWay, PointingAtAWordExplainsIt) {
    openText(sample);
    const auto tipAt = [](QWidget& widget, QPoint global) {
        QHelpEvent event(QEvent::ToolTip, widget.mapFromGlobal(global), global);
        QApplication::sendEvent(&widget, &event);
        return QTextDocumentFragment::fromHtml(QToolTip::text()).toPlainText().toStdString();
    };
    QWidget& canvas = *tab().canvas().view().viewport();
    EXPECT_EQ(tipAt(canvas, at().operand("%b =", 0)), "square(int)");
    EXPECT_THAT(tipAt(canvas, at().value("%sum") + QPoint(54, 0)), HasSubstr("add: Adds"));
    QTextCursor flag = tab().textPane().document()->find("noundef");
    flag.setPosition(flag.position() - 3);
    QWidget& text = *tab().textPane().viewport();
    EXPECT_THAT(tipAt(text, text.mapToGlobal(tab().textPane().cursorRect(flag).center())),
                HasSubstr("noundef: The value"));
}

TEST_F(FindingTheWay, FoldingChangesOnlyTheCanvas) {
    openText(sample);
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_H);
    EXPECT_EQ(rowOf("%b ="), "%b = call i32 @square(i32 %a)");
    EXPECT_EQ(ir(), sample);
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_H);
    EXPECT_THAT(rowOf("%b ="), HasSubstr("#0, !note"));
}

TEST_F(FindingTheWay, EachTabHasItsOwnDocumentAndCloses) {
    openText(sample, "one.ll");
    openText("define void @other() {\n ret void\n}\n", "two.ll");
    user.key(Qt::CTRL | Qt::Key_B);
    user.key(Qt::CTRL | Qt::Key_PageUp);
    EXPECT_EQ(ir(), sample);
    const QWidget& close = *find<QTabBar>("documentTabs").tabButton(0, QTabBar::RightSide);
    user.click(close.mapToGlobal(close.rect().center()));
    ASSERT_EQ(window.workspace().tabs().size(), 1U);
    EXPECT_EQ(tab().title(), "two.ll");
    EXPECT_EQ(steps(), 1U);
}

TEST_F(FindingTheWay, TheSearchStopsAtBothEndsOfItsList) {
    openText(sample);
    user.key(Qt::CTRL | Qt::Key_K);
    for (const Qt::Key key : {Qt::Key_Up, Qt::Key_PageUp})
        user.key(key);
    EXPECT_EQ(offered().currentIndex().row(), 0);
    user.type("square");
    const int rows = offered().topLevelItemCount();
    for (int press = 0; press <= rows; ++press)
        user.key(Qt::Key_Down);
    user.key(Qt::Key_PageDown);
    EXPECT_EQ(offered().currentIndex().row(), rows - 1);
    user.type("zzz");
    for (const Qt::Key key : {Qt::Key_Down, Qt::Key_Up, Qt::Key_PageDown, Qt::Key_Return})
        user.key(key);
    ASSERT_TRUE(QApplication::activePopupWidget());
    EXPECT_EQ(offered().topLevelItem(0)->text(0), "Nothing matches.");
    user.key(Qt::Key_Escape);
}

TEST_F(FindingTheWay, AnArrowPastTheEndOfTheCompletionsDoesNotReachTheCanvas) {
    openText(sample);
    user.click(at().line("%sum ="));
    user.key(Qt::Key_Return);
    user.key(Qt::CTRL | Qt::Key_A);
    user.type("%sum = add i32 %");
    ASSERT_TRUE(widget("completions").isVisible());
    const QRectF sight = tab().canvas().view().visibleArea();
    user.key(Qt::Key_Up);
    EXPECT_EQ(selected(), at().lineId("%sum ="));
    EXPECT_EQ(tab().canvas().view().visibleArea(), sight);
}

const std::string moduleWide = R"(%T = type { i32 }
$c = comdat any
@0 = global i32 1
define i32 @f(i32 %x) #3 comdat($c) {
  %slot = alloca %T
  %y = add i32 %x, 1, !note !20
  %z = load i32, ptr @0, !note !20
  ret i32 %z
}
attributes #3 = { nounwind }
!2 = !{}
!20 = !{!2}
)";

class NamesInTheText : public FindingTheWay {
protected:
    /// Just inside the last character of the first place that reads so.
    void clickOn(const QString& words, Qt::KeyboardModifiers modifiers = {}) {
        TextPane& text = tab().textPane();
        QTextCursor cursor = text.document()->find(words);
        cursor.setPosition(cursor.selectionEnd() - 1);
        text.setTextCursor(cursor);
        text.ensureCursorVisible();
        user.click(text.viewport()->mapToGlobal(text.cursorRect(cursor).center()), modifiers);
    }
};

TEST_F(NamesInTheText, ThatTheCanvasLacksLeadToTheirOwnLines) {
    openText(moduleWide);
    for (const auto& [words, line] : std::map<QString, int>{{"!note !20", 12},
                                                            {"1, !note", 12},
                                                            {"!{!2", 11},
                                                            {") #3", 10},
                                                            {"alloca %T", 1},
                                                            {"($c", 2},
                                                            {"ptr @0", 3}}) {
        clickOn(words);
        user.key(Qt::Key_F12);
        EXPECT_EQ(tab().textPane().currentLine(), line) << words.toStdString();
    }
    clickOn("!note !20", Qt::ControlModifier);
    EXPECT_EQ(tab().textPane().currentLine(), 12);
}

TEST_F(NamesInTheText, ThatTheCanvasLacksListTheirOwnUses) {
    openText(moduleWide);
    clickOn("!note !20");
    user.key(Qt::SHIFT | Qt::Key_F12);
    ASSERT_TRUE(QApplication::activePopupWidget());
    EXPECT_EQ(offered().topLevelItemCount(), 2);
    user.answer("load");
    EXPECT_EQ(tab().textPane().currentLine(), 7);
}

TEST_F(FindingTheWay, ADisabledCommandIsFoundWithWhatItNeeds) {
    openText(sample);
    user.key(Qt::CTRL | Qt::Key_K);
    for (QTreeWidgetItemIterator row(&offered()); *row; ++row)
        EXPECT_NE((*row)->text(1), "not available now") << (*row)->text(0).toStdString();
    user.answer("Move Parameter Right");
    ASSERT_TRUE(QApplication::activePopupWidget());
    EXPECT_EQ(offered().topLevelItem(0)->text(0), "Function: Move Parameter Right");
    EXPECT_THAT(offered().topLevelItem(0)->text(1).toStdString(), HasSubstr("needs a selected parameter"));
    user.key(Qt::Key_Escape);
    EXPECT_EQ(steps(), 0U);
}

TEST_F(FindingTheWay, AnOverlayIsToldFromTheAlgorithmOfItsName) {
    openText(sample);
    user.key(Qt::CTRL | Qt::Key_K);
    user.type("Liveness");
    EXPECT_THAT(offered().topLevelItem(0)->text(1).toStdString(), HasSubstr("draws the result"));
    EXPECT_THAT(offered().topLevelItem(1)->text(1).toStdString(), HasSubstr("plays the algorithm"));
    user.key(Qt::Key_Escape);
}

TEST_F(FindingTheWay, AChooserShowsTheWholeOfEachDetail) {
    std::string text = "@a_global_whose_name_is_longer_than_its_column = global i32 0\ndefine i32 @f(ptr %p) {\n";
    for (int slot = 0; slot < 12; ++slot)
        text += sentence("  %slot{0} = alloca i32\n", slot);
    openText(text + "  %v = load i32, ptr %p\n  %m = mul i32 %v, %v\n  ret i32 %m\n}\n");
    const auto expectWhole = [this] {
        const QAbstractItemView& list = offered();
        EXPECT_LE(offered().header()->length(), list.viewport()->width());
        EXPECT_GE(offered().columnWidth(1), list.sizeHintForColumn(1));
        user.key(Qt::Key_Escape);
    };
    user.click(at().operand("%v =", 0));
    expectWhole();
    user.click(at().line("%m ="));
    user.key(Qt::SHIFT | Qt::Key_O);
    expectWhole();
}

TEST_F(FindingTheWay, AnExerciseOpensOnTheFirstFunctionToSolve) {
    openText("; irloom: task Write them.\n; irloom: solve @gone @mine @_Z6squarei\n" + sample +
             "define void @mine() {\n  ret void\n}\n");
    EXPECT_THAT(signature(), HasSubstr("@mine"));
}

} // namespace
} // namespace irloom
