#include "views/run/RunPanel.h"

#include "model/document/Document.h"
#include "model/edits/FunctionEdits.h"
#include "views/theme/ApplicationStyle.h"

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSpinBox>
#include <QTest>

#include <gmock/gmock.h>

namespace irloom {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

constexpr const char* source = R"(
declare i32 @puts(ptr)
declare i32 @putchar(i32)
declare i32 @getchar()

define i32 @addFirst(ptr %items, i32 %n) {
  %item = load i32, ptr %items
  %sum = add i32 %item, %n
  store i32 %sum, ptr %items
  ret i32 %sum
}

define i32 @main(i32 %argc, ptr %argv) {
  %slot = getelementptr ptr, ptr %argv, i32 1
  %word = load ptr, ptr %slot
  call i32 @puts(ptr %word)
  %byte = call i32 @getchar()
  call i32 @putchar(i32 %byte)
  ret i32 %argc
}

define void @spin(ptr %"<b>text") {
  call i32 @puts(ptr %"<b>text")
  br label %again
again:
  br label %again
}

define void @flood() {
  br label %again
again:
  call i32 @putchar(i32 120)
  br label %again
}

define void @open() {
entry:
  unreachable, !irloom.open !{}
})";

class RunPanelTest : public testing::Test {
protected:
    RunPanelTest() {
        document.load(source);
        QObject::connect(&panel, &RunPanel::stoppedAt, [this](InstructionId id) { stops.push_back(id); });
        panel.resize(900, 220);
        panel.show();
        EXPECT_TRUE(QTest::qWaitForWindowActive(&panel));
    }

    template <class Widget>
    Widget* part(const QString& name) const {
        return panel.findChild<Widget*>(name);
    }
    QLineEdit* argument(int index) const { return part<QLineEdit>(QString("runArgument%1").arg(index)); }
    std::string output() const { return part<QPlainTextEdit>("runOutput")->toPlainText().toStdString(); }
    void click(const char* button) const { QTest::mouseClick(part<QPushButton>(button), Qt::LeftButton); }

    const llvm::Function* function(const char* name) const { return document.snapshot().module().getFunction(name); }
    void choose(const char* name) { panel.setFunction(document.snapshot().idOf(function(name))); }
    std::vector<InstructionId> firstInstructionOf(const char* name) const {
        return {document.snapshot().idOf(&function(name)->front().front())};
    }

    static void type(std::string_view keys) {
        for (const char key : keys)
            QTest::keyClick(QApplication::focusWidget(), key);
    }

    static bool eventually(const std::function<bool()>& holds) { return QTest::qWaitFor(holds, 20'000); }
    std::string result() const {
        EXPECT_TRUE(eventually([this] { return !panel.isRunning(); }));
        return part<QLabel>("runResult")->text().toStdString();
    }

    Theme theme = Theme::light();
    Editor editor{theme};
    Document& document = editor.document();
    WorkerPool pool;
    LinkedFiles links{editor};
    RunPanel panel{editor, links, pool};
    std::vector<InstructionId> stops;
};

TEST_F(RunPanelTest, TheKeyboardAloneChoosesFillsInAndRuns) {
    auto* chooser = part<QComboBox>("runFunction");
    EXPECT_EQ(chooser->currentText(), "@main");
    chooser->setFocus();
    QTest::keyClick(chooser, Qt::Key_Up);
    type("\t\t[100, 2]\t20\r");
    EXPECT_EQ(result(), "Returned i32 120");
    EXPECT_EQ(argument(1)->accessibleName(), "i32 %n");
    EXPECT_TRUE(eventually([&] { return output() == "%items now holds [120, 2]\n"; }));
    EXPECT_THAT(stops, testing::IsEmpty());
}

TEST_F(RunPanelTest, MainGetsACommandLineAndInput) {
    QTest::keyClicks(argument(0), "\"two words\" more");
    QTest::keyClicks(part<QPlainTextEdit>("runInput"), "q");
    click("runButton");
    EXPECT_EQ(result(), "Returned i32 3");
    EXPECT_TRUE(eventually([&] { return output() == "two words\nq"; }));
}

TEST_F(RunPanelTest, AMissingArgumentGetsTheCursorAndAWrongOneIsNamed) {
    choose("addFirst");
    QTest::keyClicks(argument(0), "[1]");
    click("runButton");
    EXPECT_EQ(result(), "Type a value for i32 %n, then press Enter.");
    type("five\r");
    EXPECT_EQ(result(), "Argument i32 %n: 'five' is not an integer.");
}

TEST_F(RunPanelTest, ArgumentsAreRememberedForEachFunction) {
    choose("addFirst");
    QTest::keyClicks(argument(0), "null");
    choose("spin");
    EXPECT_EQ(argument(0)->text(), "");
    choose("addFirst");
    EXPECT_EQ(argument(0)->text(), "null");
}

TEST_F(RunPanelTest, ACrashPointsAtItsInstruction) {
    choose("addFirst");
    QTest::keyClicks(argument(0), "null");
    QTest::keyClicks(argument(1), "1\r");
    EXPECT_THAT(result(), HasSubstr("SIGSEGV"));
    EXPECT_EQ(stops, firstInstructionOf("addFirst"));
}

TEST_F(RunPanelTest, ShowingWhereARunStoppedDoesNotChangeWhatIsRun) {
    QObject::connect(&panel, &RunPanel::stoppedAt, [this] { choose("spin"); });
    choose("open");
    click("runButton");
    ASSERT_TRUE(eventually([this] { return !stops.empty(); }));
    EXPECT_EQ(part<QComboBox>("runFunction")->currentText(), "@open");
}

TEST_F(RunPanelTest, AnUnfinishedBlockIsPointedAt) {
    choose("open");
    click("runButton");
    EXPECT_THAT(result(), HasSubstr("unfinished"));
    EXPECT_EQ(stops, firstInstructionOf("open"));
}

TEST_F(RunPanelTest, AResultOfOlderCodeSaysSoAndPointsAtNothing) {
    choose("open");
    click("runButton");
    ASSERT_TRUE(
        static_cast<bool>(document.apply(AddFunction{{"more", llvm::Type::getVoidTy(document.snapshot().context())}})));
    EXPECT_THAT(result(), StartsWith("Before the last change: "));
    EXPECT_THAT(stops, testing::IsEmpty());
}

TEST_F(RunPanelTest, OutputShowsWhileTheRunGoesOnUntilItIsStopped) {
    choose("spin");
    EXPECT_FALSE(part<QPushButton>("stopButton")->isEnabled());
    QTest::keyClicks(argument(0), "\"<i>caf\\C3\\A9\"\r");
    ASSERT_TRUE(eventually([&] { return output() == "<i>café\n"; }));
    EXPECT_TRUE(panel.isRunning());
    click("stopButton");
    EXPECT_EQ(result(), "Stopped.");
    EXPECT_FALSE(part<QPushButton>("stopButton")->isEnabled());
}

TEST_F(RunPanelTest, AFloodIsCutOffAndTimesOut) {
    choose("flood");
    auto* limit = part<QSpinBox>("runTimeLimit");
    limit->selectAll();
    QTest::keyClicks(limit, "2\t");
    click("runButton");
    EXPECT_THAT(result(), HasSubstr("within 2 s"));
    EXPECT_TRUE(eventually([&] { return output().ends_with("x\nOnly the first 1 MB of the output is shown.\n"); }));
}

TEST_F(RunPanelTest, NothingRunsWithoutAFunctionOrWhileTheTextDoesNotParse) {
    document.load("declare void @f()");
    EXPECT_FALSE(part<QPushButton>("runButton")->isEnabled());
    panel.run();
    EXPECT_EQ(result(), "There is no function to run.");
    document.load("nonsense");
    panel.run();
    EXPECT_THAT(result(), HasSubstr("does not parse"));
}

} // namespace
} // namespace irloom

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    irloom::applyTheme(irloom::Theme::light());
    return RUN_ALL_TESTS();
}
