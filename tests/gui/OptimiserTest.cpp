#include "tests/gui/WindowFixture.h"
#include "tests/support/PassSamples.h"

#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QSlider>
#include <QTextBrowser>
#include <QTreeWidget>

namespace irloom {

namespace {

using testing::Contains;
using testing::ElementsAre;

class OptimisingInTheWindow : public WindowFixture {
protected:
    PassSession& passes() { return tab().passes(); }
    void settle() {
        waitUntil([this] { return !passes().runner().isRunning(); });
    }
    void optimise(const QString& pipeline) {
        chooseFromMenuBar("Optimise", "Pipeline…");
        user.type(pipeline);
        user.key(Qt::Key_Return);
        settle();
    }
    std::string status() { return find<QLabel>("passStatus").text().toStdString(); }
    std::string textOf(const QString& name) { return find<QTextBrowser>(name).toPlainText().toStdString(); }
    void clickStep(const QString& pass) {
        auto& list = find<QTreeWidget>("passSteps");
        QTreeWidgetItem* row = list.findItems(pass, Qt::MatchStartsWith, 1).value(0);
        ASSERT_TRUE(row);
        list.scrollToItem(row);
        user.click(list.viewport()->mapToGlobal(list.visualItemRect(row).center()));
    }
    std::vector<std::string> linesOf(const QString& block) {
        std::vector<std::string> lines;
        for (const BlockItem* item : tab().passStage().graph().scene().blocks()) {
            for (const LineListing& line : item->listing().lines) {
                if (item->listing().name == block)
                    lines.push_back(line.rows.front().text.toStdString());
            }
        }
        return lines;
    }
    void awaitReport(const std::string& words) {
        waitUntil([&] { return textOf("compareReport").find(words) != std::string::npos; });
    }
};

TEST_F(OptimisingInTheWindow, AStepIsAdoptedAsOneUndoStep) {
    openText(sumInMemory);
    optimise("mem2reg,licm,globaldce");
    EXPECT_EQ(ir(), sumInMemory);
    EXPECT_FALSE(tab().canvas().isVisible());
    clickStep("mem2reg");
    EXPECT_THAT(textOf("passNotes"), HasSubstr("SSA values"));
    click("adopt");
    waitUntil([this] { return steps() == 1; });
    EXPECT_THAT(ir(), Not(HasSubstr("alloca")));
    EXPECT_THAT(ir(), HasSubstr("body:\n  %product = mul"));
    EXPECT_THAT(ir(), HasSubstr("@unused"));
    EXPECT_TRUE(tab().canvas().isVisible());
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(ir(), sumInMemory);
}

TEST_F(OptimisingInTheWindow, ScrubbingRedrawsTheGraphAndTheTextDiff) {
    openText(sumInMemory);
    optimise("mem2reg,licm");
    const QSlider& slider = find<QSlider>("passSlider");
    user.drag(slider.mapToGlobal(QPoint(slider.width() - 5, slider.height() / 2)),
              slider.mapToGlobal(QPoint(0, slider.height() / 2)));
    EXPECT_EQ(passes().stop(), 0);
    EXPECT_THAT(linesOf("body"), Contains("%product = mul i32 %a, %b"));
    for (int step = 0; step < 3; ++step)
        user.key(Qt::CTRL | Qt::Key_Period);
    EXPECT_THAT(linesOf("entry"), ElementsAre("%product = mul i32 %a, %b", "br label %test"));
    EXPECT_THAT(find<QLabel>("passLegend").text().toStdString(), HasSubstr("1 moved"));
    click("showTextDiff");
    EXPECT_EQ(std::ranges::count(tab().passStage().text().pairs(), Mark::Moved, &FunctionDiff::Pair::mark), 2);
    click("leavePasses");
    EXPECT_TRUE(tab().canvas().isVisible());
    EXPECT_EQ(ir(), sumInMemory);
}

TEST_F(OptimisingInTheWindow, ASinglePassIsFoundByWhatItDoes) {
    openText(sumInMemory);
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_P);
    User chooser(dialog());
    chooser.type("only loaded and stored");
    chooser.key(Qt::Key_Return);
    backToWindow();
    settle();
    click("adopt");
    EXPECT_THAT(ir(), HasSubstr("phi"));
    EXPECT_THAT(ir(), Not(HasSubstr("alloca")));
}

TEST_F(OptimisingInTheWindow, OneClickRemovesOptNoneAndRunsAgain) {
    openText("define i32 @f(i32 %x) noinline optnone {\n  %y = add i32 %x, 0\n  ret i32 %y\n}\n");
    optimise("instcombine");
    EXPECT_THAT(status(), HasSubstr("optnone"));
    click("removeOptNone");
    settle();
    EXPECT_THAT(ir(), Not(HasSubstr("optnone")));
    EXPECT_THAT(status(), HasSubstr("from 2 to 1 instruction"));
}

TEST_F(OptimisingInTheWindow, AFailureIsNamedAndLeavesTheDocumentAlone) {
    openText(sumInMemory);
    optimise("function(loop(licm))");
    EXPECT_THAT(status(), HasSubstr("The pass licm failed on @sum"));
    optimise("mem2rge");
    EXPECT_THAT(status(), HasSubstr("Did you mean mem2reg?"));
    EXPECT_EQ(ir(), sumInMemory);
    EXPECT_TRUE(tab().canvas().isVisible());
}

TEST_F(OptimisingInTheWindow, CancelEndsAPipelineThatGoesOn) {
    openText(endlessToUnroll);
    chooseFromMenuBar("Optimise", "Pipeline…");
    user.type("loop-unroll");
    user.key(Qt::Key_Return);
    waitUntil([this] { return status().find("Now: loop-unroll @f") != std::string::npos; });
    click("runPasses");
    settle();
    EXPECT_THAT(status(), HasSubstr("Cancelled in loop-unroll"));
    EXPECT_EQ(ir(), endlessToUnroll);
}

TEST_F(OptimisingInTheWindow, ACoroutinesPartsAppearAndItStillRuns) {
    window.open(":/examples/coroutine.ll");
    waitUntil([this] { return window.workspace().current() != nullptr; });
    optimise("coro-early,coro-split");
    const auto& functions = find<QComboBox>("passFunction");
    EXPECT_GE(functions.findText("@count.resume (new)"), 0);
    EXPECT_GE(functions.findText("@count.destroy (new)"), 0);
    chooseFromMenuBar("Optimise", "Compare Results");
    user.type("main()");
    user.key(Qt::Key_Return);
    awaitReport("✓ @main()  It returns i32 0 before and after.");
}

TEST_F(OptimisingInTheWindow, CompareRunsThePinnedCalls) {
    openText("; irloom: expect @grows(1)\n; irloom: expect @grows(2147483647)\n" + std::string(signedOverflow));
    optimise("dce,inline,instcombine");
    chooseFromMenuBar("Optimise", "Compare Results");
    awaitReport("until instcombine (step 3)");
    EXPECT_THAT(textOf("compareReport"), HasSubstr("✓ @grows(1)"));
    EXPECT_THAT(textOf("compareReport"), HasSubstr("undefined behaviour at line 11"));
    EXPECT_THAT(textOf("compareReport"), HasSubstr("testing, not proof"));
}

TEST_F(OptimisingInTheWindow, UndoTakesBackAdoptWhileThePipelineHasTheKeyboard) {
    openText(sumInMemory);
    optimise("mem2reg");
    click("adopt");
    ASSERT_EQ(steps(), 1U);
    chooseFromMenuBar("Optimise", "Pipeline…");
    ASSERT_TRUE(widget("pipeline").hasFocus());
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(ir(), sumInMemory);
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
    EXPECT_THAT(ir(), Not(HasSubstr("alloca")));

    chooseFromMenuBar("Optimise", "Pipeline…");
    user.type(",licm");
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(find<QLineEdit>("pipeline").text(), "mem2reg");
    EXPECT_EQ(steps(), 1U);
}

} // namespace

} // namespace irloom
