#include "tests/gui/WindowFixture.h"

#include <QLabel>
#include <QTextBlock>

namespace irloom {
namespace {

const std::string twoFunctions = R"(define i32 @f(i32 %x, i64 %wide) {
entry:
  %sum = add i32 %x, 1
  ret i32 %sum
}

define i32 @g(i32 %y) {
start:
  %q = sdiv i32 7, %y
  ret i32 %q
}
)";

class Panels : public WindowFixture {
protected:
    QPoint entry(const QString& name) const {
        const ModuleList& list = tab().moduleList();
        return list.viewport()->mapToGlobal(list.visualItemRect(list.findItems(name, Qt::MatchExactly).at(0)).center());
    }
};

TEST_F(Panels, HelloWorldIsBuiltAndPrints) {
    click("startNew");
    clickTool("+ Function");
    User(dialog()).key(Qt::Key_Return);
    backToWindow();
    chooseFromMenuBar("Insert", "Declare Function…");
    User library(dialog());
    library.key(Qt::Key_Down);
    library.key(Qt::Key_Return);
    backToWindow();
    chooseFromMenuBar("Insert", "Add String…");
    User string(dialog());
    string.type("Hello,\\tworld");
    string.key(Qt::Key_Return);
    backToWindow();

    user.drag(centreOf("chip call"), at().end("entry"));
    user.answer("@puts");
    user.drag(entry("@text"), at().operand("call", 1));
    click("chip ret");
    enter("Value", "0");
    EXPECT_THAT(ir(), HasSubstr("%call = call i32 @puts(ptr @text)\n  ret i32 0"));
    clickTool("Run");
    waitUntil([&] { return find<QPlainTextEdit>("runOutput").toPlainText().contains("Hello,\tworld"); });
}

TEST_F(Panels, TheInspectorEditsAndExplainsARefusal) {
    openText(twoFunctions);
    user.click(at().line("%sum ="));
    enter("Name", "total");
    click("nsw");
    enter("Right", "%wide");
    EXPECT_THAT(find<QLabel>("refusal").text().toStdString(), HasSubstr("%wide is i64"));
    enter("Right", "41");
    EXPECT_THAT(ir(), HasSubstr("%total = add nsw i32 %x, 41"));
    EXPECT_EQ(steps(), 3U);
}

TEST_F(Panels, TheModuleListShowsRenamesAndDeletesFunctions) {
    openText(twoFunctions);
    user.click(entry("@g"));
    EXPECT_EQ(tab().canvas().scene().blocks().at(0)->listing().name, "start");
    user.key(Qt::Key_F2);
    user.answer("h");
    EXPECT_THAT(ir(), HasSubstr("define i32 @h("));
    user.chooseFromMenu(entry("@f"), "Delete");
    EXPECT_THAT(ir(), testing::StartsWith("define i32 @h("));
}

TEST_F(Panels, ASignatureIsChangedInItsDialog) {
    openText(twoFunctions);
    user.doubleClick(entry("@g"));
    User form(dialog());
    click("addParameter");
    form.type("y");
    form.key(Qt::Key_Return);
    EXPECT_EQ(find<QLabel>("refusal").text(), "Two parameters are called %y.");
    form.type("2");
    form.key(Qt::Key_Return);
    EXPECT_THAT(ir(), HasSubstr("@g(i32 %y, i32 %y2)"));
}

TEST_F(Panels, TheTextAndTheSelectionFollowEachOther) {
    openText(twoFunctions);
    user.click(at().line("ret"));
    TextPane& text = tab().textPane();
    EXPECT_EQ(text.toPlainText().toStdString(), twoFunctions);
    EXPECT_EQ(text.currentLine(), 4);
    const QRect line = text.cursorRect(QTextCursor(text.document()->findBlockByNumber(8)));
    user.click(text.viewport()->mapToGlobal(line.center() + QPoint(40, 0)));
    EXPECT_EQ(tab().editor().selection().current(), at().lineId("sdiv"));
}

TEST_F(Panels, ChoosingAProblemSelectsItsInstruction) {
    openText(twoFunctions +
             "define i32 @bad() {\nentry:\n %early = add i32 %late, 1\n %late = add i32 1, 1\n ret i32 0\n}");
    const ProblemsPanel& problems = tab().problems();
    user.click(problems.viewport()->mapToGlobal(problems.visualItemRect(problems.item(0)).center()));
    EXPECT_EQ(tab().editor().selection().current(), at().lineId("%early ="));
}

TEST_F(Panels, ACrashSelectsItsInstruction) {
    openText(twoFunctions);
    user.click(entry("@g"));
    clickTool("Run");
    user.type("0");
    user.key(Qt::Key_Return);
    waitUntil([&] { return find<QLabel>("runResult").text().contains("SIGFPE"); });
    EXPECT_EQ(tab().editor().selection().current(), at().lineId("sdiv"));
}

} // namespace
} // namespace irloom
