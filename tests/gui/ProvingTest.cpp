#include "tests/gui/WindowFixture.h"

#include <QLabel>
#include <QPushButton>
#include <QTextBrowser>
#include <QTreeWidget>

namespace irloom {

namespace {

const std::string doubling = R"(define i8 @twice(i8 %x) {
entry:
  %sum = add i8 %x, %x
  ret i8 %sum
}
)";

const std::string overeager = R"(define i8 @tgt(i8 noundef %x) {
entry:
  %next = add nsw i8 %x, 1
  ret i8 %next
}

define i8 @src(i8 noundef %x) {
entry:
  %less = sub i8 %x, -1
  ret i8 %less
}
)";

class Proving : public WindowFixture {
protected:
    std::string textOf(const QString& label) const { return find<QLabel>(label).text().toStdString(); }
    void awaitBadge(const std::string& text) const {
        waitUntil([&] { return isOnShow("proofBadge") && textOf("proofBadge") == text; });
    }
    bool isOnShow(const QString& name) const {
        return std::ranges::any_of(window.findChildren<QWidget*>(name), &QWidget::isVisible);
    }
    void retype(const QString& line, const QString& code) {
        user.doubleClick(at().line(line));
        user.key(Qt::CTRL | Qt::Key_A);
        user.type(code);
        user.key(Qt::Key_Return);
        waitUntil([&] { return ir().find(code.toStdString()) != std::string::npos; });
    }
    void takeRepair(const QString& title) {
        waitUntil([&] { return isOnShow("proofRepair"); });
        EXPECT_THAT(find<QPushButton>("proofRepair").text().toStdString(), HasSubstr(title.toStdString()));
        click("proofRepair");
    }
    void awaitSides(const QStringList& wanted) const {
        waitUntil([&] {
            QStringList shown;
            for (const QLabel* status : window.findChildren<QLabel*>("sideStatus"))
                shown << status->text();
            return shown == wanted;
        });
    }
    void openLesson(const QString& entry) {
        chooseFromMenuBar("Learn", entry);
        waitUntil([this] { return window.workspace().current() != nullptr; });
        backToWindow();
    }
    void awaitProgress(const QString& text) const {
        waitUntil([&] { return find<QLabel>("exerciseProgress").text() == text; });
    }
};

TEST_F(Proving, TheBadgeFollowsEachEditAfterAMarkedPointAndIsNeverStale) {
    openText(doubling);
    EXPECT_FALSE(isOnShow("proofBadge"));
    chooseFromMenuBar("Prove", "Prove against This Point");
    awaitBadge("✓ Proved");
    EXPECT_EQ(textOf("proofSubject"), "@twice against the marked point");

    std::vector<std::string> atEachChange;
    const QLabel& badge = find<QLabel>("proofBadge");
    QObject::connect(&tab().document(), &Document::changed, &badge,
                     [&] { atEachChange.push_back(badge.text().toStdString()); });
    retype("%sum =", "%sum = shl i8 %x, 2");
    awaitBadge("✕ Refuted");
    user.key(Qt::CTRL | Qt::Key_Z);
    awaitBadge("✓ Proved");
    EXPECT_THAT(atEachChange, testing::ElementsAre("… Working", "… Working"));

    click("stopProving");
    EXPECT_FALSE(isOnShow("proofBadge"));
}

TEST_F(Proving, TheSavedFileIsFollowedThroughASave) {
    openText(doubling);
    retype("%sum =", "%sum = mul i8 %x, 3");
    user.key(Qt::CTRL | Qt::Key_K);
    user.answer("Prove against the Saved");
    ASSERT_TRUE(isOnShow("proofBadge"));
    awaitBadge("✕ Refuted");
    user.key(Qt::CTRL | Qt::Key_S);
    ASSERT_EQ(contentsOf("sample.ll"), ir());
    awaitBadge("✓ Proved");
    user.key(Qt::CTRL | Qt::Key_Z);
    awaitBadge("✕ Refuted");
    backToWindow();
    user.key(Qt::CTRL | Qt::Key_S);
    ASSERT_EQ(contentsOf("sample.ll"), doubling);
    awaitBadge("✓ Proved");
}

TEST_F(Proving, AnotherFileOrFunctionCanBeTheOriginal) {
    writeFile("other.ll", "define i8 @elsewhere() {\n  ret i8 0\n}\n");
    openText(doubling + "define i8 @shifted(i8 %x) {\n  %r = shl i8 %x, 1\n  ret i8 %r\n}\n");
    chooseFromMenuBar("Prove", "Prove against Another Function…");
    User(dialog()).key(Qt::Key_Return);
    backToWindow();
    awaitBadge("✓ Proved");
    EXPECT_EQ(textOf("proofSubject"), "@twice against @shifted");

    chooseFromMenuBar("Prove", "Prove against Another File…");
    chooseFile("other.ll");
    backToWindow();
    awaitBadge("? Unknown");
    EXPECT_THAT(textOf("proofMessage"), HasSubstr("In what it is proved against"));
    writeFile("other.ll", doubling);
    awaitBadge("✓ Proved");
}

TEST_F(Proving, ACounterexampleLeadsToItsLineAndItsFlagIsDroppedInOneStep) {
    openText(overeager);
    awaitBadge("✕ Refuted");
    EXPECT_THAT(textOf("proofMessage"), HasSubstr("%x = 127"));
    click("goToCulprit");
    EXPECT_EQ(tab().editor().selection().current(), at().lineId("%next ="));
    takeRepair("Drop the flags on line 3");
    EXPECT_THAT(ir(), HasSubstr("%next = add i8 %x, 1"));
    EXPECT_EQ(steps(), 1U);
    awaitBadge("✓ Proved");
}

TEST_F(Proving, ACounterexampleIsSteppedSideBySideAndPinned) {
    openText(overeager);
    awaitBadge("✕ Refuted");
    click("stepCounterexample");
    waitUntil([this] { return !tab().canvas().isVisible(); });
    waitUntil([this] {
        return std::ranges::all_of(window.findChildren<QLabel*>("sideStatus"),
                                   [](QLabel* each) { return each->text().startsWith("Step 0"); });
    });
    user.key(Qt::Key_F8);
    awaitSides({"Returns i8 -128", "Returns i8 poison"});
    user.key(Qt::Key_Escape);
    EXPECT_TRUE(tab().canvas().isVisible());
    EXPECT_EQ(ir(), overeager);

    click("pinCounterexample");
    waitUntil([this] { return steps() == 1; });
    EXPECT_THAT(ir(), HasSubstr("; irloom: expect @tgt(127) = -128\n"));
}

TEST_F(Proving, NothingIsProvedAgainstAnUnfinishedFunction) {
    openText(overeager);
    tab().showLine(10);
    user.click(at().line("ret i8 %less"));
    user.key(Qt::Key_Delete);
    awaitBadge("? Unknown");
    EXPECT_THAT(textOf("proofMessage"), HasSubstr("unfinished"));
}

TEST_F(Proving, EachStepOfThePassesGetsItsVerdict) {
    openText(overeager);
    chooseFromMenuBar("Optimise", "Pipeline…");
    user.type("instcombine");
    user.key(Qt::Key_Return);
    waitUntil([this] { return tab().passes().verdictAt(1).has_value(); });
    EXPECT_EQ(find<QTreeWidget>("passSteps").topLevelItem(1)->text(5), "✓ Proved");
    EXPECT_FALSE(isOnShow("proofBadge"));
    chooseFromMenuBar("Optimise", "Compare Results");
    EXPECT_THAT(find<QTextBrowser>("compareReport").toPlainText().toStdString(), HasSubstr("Every step is proved"));
}

TEST_F(Proving, ThePeepholeLessonIsSolvedByAFreeze) {
    openLesson("13. Proving a peephole");
    awaitProgress("5 of 6 goals");
    takeRepair("Freeze %b");
    EXPECT_THAT(ir(), HasSubstr("  %b.frozen = freeze i1 %b\n  %both = and i1 %a, %b.frozen\n"));
    EXPECT_EQ(steps(), 1U);
    awaitProgress("✓ Solved: 6 of 6 goals");
    EXPECT_EQ(tab().pins().item(4)->text(), "✓ @tgt refines @src: Proved for every input.");
}

TEST_F(Proving, TheLoopLessonRefutesAHoistPastTheGuard) {
    openLesson("14. Proving a loop");
    awaitBadge("✓ Proved");
    user.drag(at().line("%share ="), at().line("%none ="));
    awaitBadge("✕ Refuted");
    EXPECT_THAT(textOf("proofMessage"), HasSubstr("%n = 0"));
    user.drag(at().line("%share ="), at().line("br label %loop"));
    awaitBadge("✓ Proved");
    awaitProgress("✓ Solved: 5 of 5 goals");
}

TEST_F(Proving, MakeExerciseTakesAReference) {
    openText(overeager);
    chooseFromMenuBar("Learn", "Make Exercise…");
    User form(dialog());
    form.click(centreOf("refinesField"));
    form.type("@tgt @src");
    form.key(Qt::Key_Return);
    backToWindow();
    EXPECT_THAT(ir(), HasSubstr("; irloom: refines @tgt @src\n; irloom: solve @tgt\n"));
    awaitProgress("1 of 2 goals");
}

} // namespace

} // namespace irloom
