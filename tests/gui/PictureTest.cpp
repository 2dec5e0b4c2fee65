#include "tests/gui/WindowFixture.h"
#include "tests/support/PassSamples.h"

#include <QClipboard>
#include <QGuiApplication>

namespace irloom {
namespace {

using testing::AllOf;

class Pictures : public WindowFixture {
protected:
    std::string exported(const QString& name) {
        user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_E);
        chooseFile(name);
        backToWindow();
        return contentsOf(name);
    }
    QImage copied() {
        user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
        return QGuiApplication::clipboard()->image();
    }
};

TEST_F(Pictures, AnUnfinishedGraphIsExportedAndCopied) {
    openText("define void @f() {\nentry:\n  ret void\n}\n");
    clickTool("+ Block");
    clickTool("Picture");
    chooseFile("graph");
    backToWindow();
    EXPECT_THAT(contentsOf("graph.svg"), testing::AllOf(HasSubstr(">entry<"), HasSubstr(">unfinished<")));
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_C);
    EXPECT_GT(QGuiApplication::clipboard()->image().width(), 2 * tab().canvas().scene().bounds().width());
}

TEST_F(Pictures, LeaveACollapsedBlockCollapsed) {
    openText(sumInMemory);
    const QImage whole = copied();
    user.click(at().header("body"));
    user.key(Qt::Key_C);
    EXPECT_LT(copied().height(), whole.height());
    EXPECT_THAT(exported("a.svg"), AllOf(HasSubstr(">body<"), HasSubstr("%more"), Not(HasSubstr("%product"))));
    EXPECT_THAT(exported("a.dot"), AllOf(HasSubstr("body:"), HasSubstr("%more"), Not(HasSubstr("%product"))));
}

TEST_F(Pictures, HoldTheSteppersValues) {
    openText("define i32 @f() {\nentry:\n  %x = mul i32 111, 7\n  ret i32 %x\n}\n");
    const QImage plain = copied();
    for (const Qt::Key key : {Qt::Key_F7, Qt::Key_F11}) {
        user.key(key);
        waitUntil([this] { return tab().stepper().view() && !tab().stepper().isBusy(); });
    }
    EXPECT_THAT(exported("a.svg"), HasSubstr(">777<"));
    EXPECT_GT(copied().width(), plain.width());
}

TEST_F(Pictures, AreOfEachViewOfAPass) {
    openText(sumInMemory);
    const QImage document = copied();
    chooseFromMenuBar("Optimise", "Pipeline…");
    user.type("mem2reg");
    user.key(Qt::Key_Return);
    waitUntil([this] { return tab().passes().stop().has_value(); });
    const auto showsBothSides = AllOf(HasSubstr(">phi<"), HasSubstr(">alloca<"));
    EXPECT_THAT(exported("graph.svg"), AllOf(showsBothSides, HasSubstr("All together")));
    EXPECT_THAT(exported("after.dot"), AllOf(HasSubstr("phi"), Not(HasSubstr("alloca"))));
    click("showBothGraphs");
    EXPECT_THAT(exported("both.svg"), AllOf(showsBothSides, HasSubstr(": before"), HasSubstr(">body<")));
    EXPECT_GT(copied().width(), document.width());
    click("showTextDiff");
    EXPECT_THAT(exported("text.svg"), AllOf(showsBothSides, HasSubstr(": after"), testing::Ne(contentsOf("both.svg"))));
}

TEST_F(Pictures, AreOfTheCallGraphWhileThatIsOnShow) {
    openText(sumInMemory);
    click("showCalls");
    EXPECT_THAT(exported("calls.svg"), AllOf(HasSubstr("instructions"), Not(HasSubstr("%product"))));
}

} // namespace
} // namespace irloom
