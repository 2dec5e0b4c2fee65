#include "tests/gui/WindowFixture.h"

#include <QLabel>
#include <QListWidget>
#include <QScrollArea>

namespace irloom {
namespace {

const std::string solution = R"(define i32 @twice(i32 %x) {
entry:
  ; the secret
  %sum = add i32 %x, %x
  ret i32 %sum
}

define i32 @main() {
entry:
  ret i32 0
}
)";

const std::string directives = R"(; irloom: task Double it.
; irloom: expect @twice(4) = 8
; irloom: forbid add
)";

class Teaching : public WindowFixture {
protected:
    void waitForProgress(const QString& text) const {
        waitUntil([&] { return tab().exerciseStrip().findChild<QLabel*>("exerciseProgress")->text() == text; });
    }

    void waitForTab(const QString& title) {
        waitUntil([&] { return window.workspace().current() && tab().title() == title; });
        backToWindow();
    }

    QPoint goal(int row) const {
        const QListWidget& goals = tab().pins();
        return goals.viewport()->mapToGlobal(goals.visualItemRect(goals.item(row)).center());
    }
};

TEST_F(Teaching, TheFirstLessonLeadsToTheSecondAndIsTickedOnTheStartPage) {
    click("start 1. A first function");
    waitForTab("01-first-function.ll");
    waitForProgress("0 of 3 goals");
    EXPECT_EQ(widget("pinsDock").windowTitle(), "Goals");
    EXPECT_ANY_THROW(widget("nextLesson"));
    user.drag(centreOf("chip mul"), at().end("entry"));
    user.drag(at().value("%width"), at().operand("%mul =", 0));
    user.drag(at().value("%height"), at().operand("%mul =", 1));
    user.drag(centreOf("chip ret"), at().end("entry"));
    user.drag(at().value("%mul"), at().operand("ret", 0));
    waitForProgress("✓ Solved: 3 of 3 goals");
    EXPECT_EQ(tab().pins().item(1)->text(), "✓ @area(3, 4) = 12");

    user.key(Qt::CTRL | Qt::Key_Z);
    waitForProgress("0 of 3 goals");
    user.key(Qt::CTRL | Qt::SHIFT | Qt::Key_Z);
    waitForProgress("✓ Solved: 3 of 3 goals");
    click("nextLesson");
    waitForTab("02-branches.ll");
    EXPECT_EQ(tab().origin().path, "");
    user.key(Qt::CTRL | Qt::Key_W);
    user.key(Qt::CTRL | Qt::Key_W);
    answerMessage("Discard");
    backToWindow();
    EXPECT_EQ(widget("start 1. A first function").findChild<QLabel*>()->text(), "1. A first function  ✓");
    EXPECT_EQ(widget("start 2. Branches").findChild<QLabel*>()->text(), "2. Branches");
}

TEST_F(Teaching, TheStartPageFitsASmallScreen) {
    window.resize(1366, 740);
    const auto& page = find<QScrollArea>("startPage");
    waitUntil([&] { return page.height() < 740; });
    EXPECT_LE(page.widget()->minimumSizeHint().width(), page.width());
    EXPECT_LE(page.widget()->minimumSizeHint().height(), page.height());
}

TEST_F(Teaching, TheTaskIsClosedAndBroughtBack) {
    chooseFromMenuBar("Learn", "3. Phi");
    waitForTab("03-phi.ll");
    waitForProgress("0 of 4 goals");
    const QWidget& task = widget("exerciseTask");
    click("taskDockClose");
    EXPECT_FALSE(task.isVisible());
    chooseFromMenuBar("Learn", "Show the Task");
    EXPECT_TRUE(task.isVisible());
}

TEST_F(Teaching, AFailedGoalLeadsToItsCauseAndCannotBeDeleted) {
    openText(directives + solution);
    waitForProgress("2 of 3 goals");
    user.doubleClick(goal(2));
    EXPECT_EQ(tab().editor().selection().current(), at().lineId("%sum ="));
    tab().pins().setFocus();
    user.key(Qt::Key_Delete);
    EXPECT_EQ(steps(), 0U);
}

TEST_F(Teaching, ATeacherMakesAnExerciseInOneStep) {
    openText(solution);
    EXPECT_FALSE(tab().exerciseStrip().isVisible());
    chooseFromMenuBar("Learn", "Make Exercise…");
    User form(dialog());
    for (const char* text : {"Twice", "Double <b>it</b>.", "@twice(4) = 8", "mull"}) {
        form.type(text);
        form.key(Qt::Key_Tab);
    }
    form.type("add");
    form.key(Qt::Key_Return);
    EXPECT_THAT(find<QLabel>("refusal").text().toStdString(), HasSubstr("Did you mean mul?"));
    form.key(Qt::SHIFT | Qt::Key_Backtab);
    form.type("mul; shl in loops");
    form.key(Qt::Key_Return);
    backToWindow();

    EXPECT_THAT(ir(), HasSubstr("; irloom: title Twice\n; irloom: task Double <b>it</b>.\n"
                                "; irloom: expect @twice(4) = 8\n; irloom: forbid mul\n"
                                "; irloom: forbid shl in loops\n; irloom: require add\n; irloom: solve @twice\n"));
    EXPECT_EQ(steps(), 1U);
    waitForProgress("✓ Solved: 5 of 5 goals");
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_EQ(ir(), solution);
    waitUntil([&] { return !tab().exerciseStrip().isVisible(); });
    EXPECT_EQ(widget("pinsDock").windowTitle(), "Pinned runs");
}

TEST_F(Teaching, AStudentsCopyLacksTheSolution) {
    openText(directives + solution);
    waitForProgress("2 of 3 goals");
    chooseFromMenuBar("Learn", "Save Student's Copy…");
    User(dialog()).key(Qt::Key_Return);
    chooseFile("handout.ll");
    const std::string copy = contentsOf("handout.ll");
    EXPECT_THAT(copy, HasSubstr(directives));
    EXPECT_THAT(copy, HasSubstr("; irloom: solve @twice\n"));
    EXPECT_THAT(copy, HasSubstr("define i32 @twice(i32 %x) {\nentry:\n  unreachable, !irloom.open"));
    EXPECT_THAT(copy, HasSubstr("ret i32 0"));
    EXPECT_THAT(copy, Not(HasSubstr("secret")));
    EXPECT_EQ(ir(), directives + solution);
}

TEST_F(Teaching, AMisspeltDirectiveIsAProblemAtItsLine) {
    openText("\n;; irloom: expcet @twice(4) = 8\n" + solution);
    ASSERT_EQ(tab().document().problems().size(), 1U);
    EXPECT_EQ(tab().document().problems().front().location.line, 2U);
    waitUntil([&] { return tab().problems().count() == 1; });
    EXPECT_TRUE(tab().problems().isVisible());
    EXPECT_THAT(tab().document().problems().front().message, HasSubstr("Did you mean expect?"));
}

TEST_F(Teaching, PointsHiddenGoalsAndARuntimeAreSetInTheForm) {
    writeFile("runtime.ll", "define i32 @one() {\n  ret i32 1\n}\n");
    openText("; irloom: worth 2 hidden forbid add\n" + solution);
    chooseFromMenuBar("Learn", "Make Exercise…");
    User form(dialog());
    for (const char* text : {"", "", "worth 3 @one() = 1", "", "", "", "@twice"}) {
        form.type(text);
        form.key(Qt::Key_Tab);
    }
    form.type("runtime.ll");
    form.key(Qt::Key_Return);
    backToWindow();
    for (const char* line : {"worth 2 hidden forbid add\n", "worth 3 expect @one() = 1\n", "link runtime.ll\n"})
        EXPECT_THAT(ir(), HasSubstr(line));
    waitForProgress("2 of 3 goals, 3 of 5 points");
    EXPECT_EQ(tab().pins().findItems("(hidden, 2 points)", Qt::MatchEndsWith).size(), 1);

    chooseFromMenuBar("Learn", "Save Student's Copy…");
    EXPECT_EQ(find<QLabel>("leftOut").text(), "1 goal");
    User(dialog()).key(Qt::Key_Return);
    chooseFile("handout.ll");
    EXPECT_THAT(contentsOf("handout.ll"), testing::AllOf(HasSubstr("link runtime.ll"), Not(HasSubstr("forbid"))));
}

} // namespace
} // namespace irloom
