#include "tests/gui/WindowFixture.h"

#include <QLabel>
#include <QListWidget>
#include <QPushButton>

namespace irloom {
namespace {

const std::string linkLine = "; irloom: link other.ll\n";
const std::string callerOfTwice = R"(declare i32 @twice(i32)
define i32 @main() {
  %r = call i32 @twice(i32 21)
  %s = add i32 %r, 0
  ret i32 %s
}
)";
const std::string definitionOfTwice = R"(define i32 @twice(i32 %x) {
  %sum = add i32 %x, %x
  %same = add i32 %sum, 0
  ret i32 %same
}
)";

class LinkingInTheWindow : public WindowFixture {
protected:
    Stepper& stepper() { return tab().stepper(); }
    void press(QKeyCombination key) {
        user.key(key);
        settle();
    }
    void settle() {
        waitUntil([this] { return stepper().view() && !stepper().isBusy(); });
    }
    void waitForResult(const QString& text) {
        waitUntil([&] { return tab().runPanel().findChild<QLabel*>("runResult")->text().contains(text); });
    }
    void runUntil(const QString& result) {
        user.key(Qt::Key_F5);
        waitForResult(result);
    }
    void clickNote(const QString& list, int row) {
        auto& notes = find<QListWidget>(list);
        centreOf(list);
        user.click(notes.viewport()->mapToGlobal(notes.visualItemRect(notes.item(row)).center()));
    }
    std::vector<std::string> calls() {
        std::vector<std::string> texts;
        for (const ShownFrame& frame : stepper().view().value_or(StepView()).frames)
            texts.push_back(frame.call.substr(0, frame.call.find('(')));
        return texts;
    }
};

TEST_F(LinkingInTheWindow, AMissingSymbolOffersToLinkAFile) {
    writeFile("twice.c", "int twice(int x) { return 2 * x; }");
    openText(callerOfTwice);
    runUntil("defines @twice");
    click("linkButton");
    chooseFile("twice.c");
    backToWindow();
    EXPECT_THAT(ir(), HasSubstr("; irloom: link twice.c\n"));
    EXPECT_EQ(steps(), 1);
    runUntil("Returned i32 42");

    click("unlink twice.c");
    EXPECT_EQ(ir(), callerOfTwice);
    waitForResult("Before the last change");
    tab().canvas().setFocus();
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_NO_THROW(widget("unlink twice.c"));
}

TEST_F(LinkingInTheWindow, TheStepperOffersItToo) {
    writeFile("other.ll", definitionOfTwice);
    openText(callerOfTwice);
    user.key(Qt::Key_F7);
    waitUntil([this] { return stepper().lacksSymbol(); });
    click("stepLinkButton");
    chooseFile("other.ll");
    backToWindow();
    EXPECT_THAT(ir(), HasSubstr(linkLine));
}

TEST_F(LinkingInTheWindow, PinsFollowALinkedFileAndItsHeaderOnTheDisk) {
    const auto waitForPin = [this](const QString& text) {
        waitUntil([&] { return tab().pins().count() == 1 && tab().pins().item(0)->text().contains(text); });
    };
    openText("; irloom: link twice.c\n; irloom: expect @main() = 42\n" + callerOfTwice);
    waitForPin("Cannot link");
    writeFile("factor.h", "#define FACTOR 3\n");
    writeFile("twice.c", "#include \"factor.h\"\nint twice(int x) { return FACTOR * x; }");
    waitForPin("= 63, expected 42");
    writeFile("factor.h", "#define FACTOR 2\n");
    waitForPin("✓");
}

TEST_F(LinkingInTheWindow, SteppingShowsTheOtherFilesGraph) {
    writeFile("other.ll", definitionOfTwice);
    openText(linkLine + callerOfTwice);
    press(Qt::Key_F7);
    press(Qt::Key_F11);
    EXPECT_THAT(find<QLabel>("linkedHeading").text().toStdString(), HasSubstr("other.ll:  define i32 @twice"));
    const std::vector<LineListing> lines = stepper().graph().blocks.at(0).lines;
    EXPECT_EQ(stepper().current(), lines.at(0).id);

    const CanvasView& view = tab().linkedStage().view();
    user.click(view.toGlobal(view.graph().rectOf(lines.at(2).id)).center());
    user.key(Qt::Key_F9);
    press(Qt::Key_F8);
    EXPECT_EQ(stepper().current(), lines.at(2).id);
    EXPECT_EQ(stepper().view()->values.at(0).text, "42");

    press(Qt::Key_F11);
    EXPECT_TRUE(tab().canvas().isVisible());
    EXPECT_EQ(stepper().current(), at().lineId("%s = "));
    writeFile("other.ll", "\n" + definitionOfTwice);
    waitUntil([this] { return !stepper().isActive(); });
}

TEST_F(LinkingInTheWindow, ANoteOpensTheOtherFileAtItsLine) {
    writeFile("other.ll",
              "define i32 @twice(i32 %x) {\n  %y = add i32 %x, 1\n  %r = load i32, ptr null\n  ret i32 %r\n}\n");
    openText(linkLine + callerOfTwice);
    runUntil("null pointer");
    EXPECT_EQ(find<QListWidget>("runNotes").item(0)->text(), "other.ll:3: The run ended here.");
    clickNote("runNotes", 0);
    waitUntil([this] { return tab().title() == "other.ll"; });
    EXPECT_EQ(tab().editor().selection().current(), at().lineId("%r = "));
}

TEST_F(LinkingInTheWindow, ANoteLeadsToALineOfTheDocument) {
    writeFile("other.ll", definitionOfTwice);
    openText(linkLine + "define i32 @main() {\n  ret i32 0\n}\n" + definitionOfTwice);
    user.key(Qt::Key_F7);
    waitUntil([this] { return stepper().notes().size() == 2; });
    clickNote("stepNotes", 1);
    EXPECT_EQ(tab().editor().snapshot().find(tab().editor().selection().function())->getName(), "twice");
}

TEST_F(LinkingInTheWindow, LibraryCodeIsPassedOverButItsCallbackIsNot) {
    using testing::ElementsAre;
    openText(R"(define i32 @main() {
  %r = call i32 @apply(ptr @callback)
  ret i32 %r
}
define i32 @apply(ptr %f) "irloom-library" {
  %a = add i32 1, 1
  %b = call i32 %f()
  %c = add i32 %a, %b
  ret i32 %c
}
define i32 @callback() {
  ret i32 3
})");
    press(Qt::Key_F7);
    press(Qt::Key_F11);
    EXPECT_THAT(calls(), ElementsAre("@callback", "@main"));
    press(Qt::Key_F11);
    EXPECT_EQ(stepper().current(), at().lineId("ret i32 %r"));
    press(Qt::CTRL | Qt::Key_F11);
    EXPECT_THAT(calls(), ElementsAre("@callback", "@main"));

    click("stepIntoLibrary");
    settle();
    EXPECT_THAT(calls(), ElementsAre("@callback", "@apply", "@main"));
    press(Qt::Key_F11);
    EXPECT_EQ(stepper().current(), at().lineId("%c = "));
}

TEST_F(LinkingInTheWindow, TheSteppersOwnLibraryHasAGraphToo) {
    openText(R"(#include <stdlib.h>
static int compare(const void* a, const void* b) { return *(const int*)a - *(const int*)b; }
int items[] = {2, 1};
int main() { qsort(items, 2, sizeof(int), compare); })",
             "sort.c");
    press(Qt::Key_F7);
    for (int step = 0; step < 10 && calls().size() == 1; ++step)
        press(Qt::Key_F11);
    EXPECT_THAT(calls(), testing::ElementsAre("@compare", "@main"));
    click("stepIntoLibrary");
    settle();
    press(Qt::SHIFT | Qt::Key_F11);
    EXPECT_THAT(find<QLabel>("linkedHeading").text().toStdString(), HasSubstr("irloom's library"));
    EXPECT_TRUE(tab().linkedStage().view().graph().line(stepper().current()));
}

TEST_F(LinkingInTheWindow, ANoteLeadsToWhereABlockWasFreed) {
    openText(R"(declare ptr @malloc(i64)
declare void @free(ptr)
define i32 @main() {
  %p = call ptr @malloc(i64 4)
  call void @free(ptr %p)
  store i32 1, ptr %p
  ret i32 0
})");
    press(Qt::Key_F7);
    press(Qt::Key_F8);
    const auto& notes = find<QListWidget>("stepNotes");
    clickNote("stepNotes", notes.row(notes.findItems("Line 5:", Qt::MatchStartsWith).at(0)));
    EXPECT_EQ(tab().editor().selection().current(), at().lineId("@free"));
}

TEST_F(LinkingInTheWindow, SteppingCppBeginsInMain) {
    openText("#include <iostream>\nint main() { std::cout << 1; }", "hello.cpp");
    press(Qt::Key_F7);
    EXPECT_THAT(calls(), testing::ElementsAre("@main"));
}

TEST_F(LinkingInTheWindow, AFrozenPoisonIsShownAsAChoice) {
    openText(
        "define i8 @main() {\n  %p = add nsw i8 127, 1\n  %a = freeze i8 %p\n  %b = freeze i8 5\n  ret i8 %b\n}\n");
    press(Qt::Key_F7);
    for (int step = 0; step < 3; ++step)
        press(Qt::Key_F11);
    EXPECT_THAT(stepper().view()->values.at(1).text, testing::EndsWith(" (chosen)"));
    EXPECT_EQ(stepper().view()->values.at(2).text, "5");
}

TEST_F(LinkingInTheWindow, ScopesInCAreCheckedOnRequest) {
    openText("int main() {\n  int* p;\n  { int x = 1; p = &x; }\n  return *p = 2;\n}\n", "scope.c");
    EXPECT_THAT(ir(), Not(HasSubstr("lifetime")));
    press(Qt::Key_F7);
    EXPECT_EQ(stepper().view()->ending.outcome, Outcome::Returned);
    click("checkScopes");
    waitUntil([this] { return ir().find("lifetime") != std::string::npos; });
    press(Qt::Key_F7);
    EXPECT_EQ(stepper().view()->ending.outcome, Outcome::UndefinedBehaviour);
}

} // namespace
} // namespace irloom
