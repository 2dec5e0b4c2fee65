#include "tests/gui/WindowFixture.h"
#include "views/text/CodeView.h"

#include <QLabel>
#include <QLineEdit>
#include <QProcess>
#include <QTextBlock>
#include <QTreeWidget>

#include <set>

namespace irloom {
namespace {

using testing::ElementsAre;

const std::string program = R"(struct point { int x; unsigned char flags : 3; double y; };
enum colour { red, green = 5 };
int calls = 7;
int twice(int n) {
    int sum = n + n;
    return sum;
}
int main(void) {
    struct point p = {-1, 5, 2.5};
    unsigned big = -1;
    enum colour c = green;
    const char *name = "irloom";
    int grid[2][2] = {{1, 2}, {3, 4}}, later;
    later = twice(p.x);
    return later + calls;
}
)";

class Sources : public WindowFixture {
protected:
    CodeView& code() const { return find<CodeView>("sourceCode"); }

    void clickEndOfLine(int line) {
        code().revealLines(line, line);
        const QRect start = code().cursorRect(QTextCursor(code().document()->findBlockByNumber(line - 1)));
        user.click(code().viewport()->mapToGlobal(QPoint(code().viewport()->width() - 4, start.center().y())));
    }
    bool isInSight(int line) const {
        const QRect place = code().cursorRect(QTextCursor(code().document()->findBlockByNumber(line - 1)));
        return place.top() >= 0 && place.bottom() < code().viewport()->height();
    }
    void awaitIr(const std::string& part) {
        waitUntil([&] { return ir().find(part) != std::string::npos && tab().links().isReady(); });
    }
    void awaitMessage(const QString& part) {
        const auto* list = tab().sourcePane().findChild<QListWidget*>();
        waitUntil([&] { return list->count() > 0 && list->item(0)->text().contains(part); });
    }

    /// Compiles `a.c` as a user would, and opens the IR.
    void openCompiled(const std::string& source, const QStringList& flags) {
        writeFile("a.c", source);
        QProcess clang;
        clang.setWorkingDirectory(folder.path());
        clang.start("clang-22", QStringList{"-g", "-S", "-emit-llvm", "-o", "-", "a.c"} + flags);
        clang.waitForFinished();
        openText(clang.readAllStandardOutput().toStdString(), "a.ll");
    }

    int press(QKeyCombination key) {
        user.key(key);
        waitUntil([this] { return tab().stepper().view() && !tab().stepper().isBusy(); });
        return code().currentLine();
    }
    std::vector<std::string> variables() const {
        const auto& table = find<QTreeWidget>("variables");
        std::vector<std::string> rows;
        rows.reserve(table.topLevelItemCount());
        for (int row = 0; row < table.topLevelItemCount(); ++row) {
            const QTreeWidgetItem& item = *table.topLevelItem(row);
            rows.push_back((item.text(2) + " " + item.text(0) + " = " + item.text(1)).toStdString());
        }
        return rows;
    }
};

TEST_F(Sources, TheGraphFollowsTypingAndSaveKeepsTheOtherBytes) {
    const std::string windows =
        "\xEF\xBB\xBF#include \"a.h\" // caf\xE9\r\nint f(int n) {\r\n    n += STEP;\r\n    return n;\r\n}\r\n";
    writeFile("a.h", "#define STEP 3\n");
    openText(windows, "a.c");
    user.key(Qt::CTRL | Qt::Key_Minus);
    const QPoint header = at().header("entry");
    clickEndOfLine(3);
    user.key(Qt::Key_Return);
    user.type("n *= 7;");
    awaitIr("mul nsw");
    EXPECT_EQ(at().header("entry").y(), header.y());
    EXPECT_EQ(contentsOf("a.c"), windows);
    EXPECT_TRUE(window.isWindowModified());

    user.key(Qt::CTRL | Qt::Key_S);
    waitUntil([&] { return !window.isWindowModified(); });
    EXPECT_EQ(contentsOf("a.c"), std::string(windows).insert(windows.find("    return"), "    n *= 7;\r\n"));
    user.key(Qt::CTRL | Qt::Key_Z);
    waitUntil([&] { return ir().find("mul nsw") == std::string::npos; });
    EXPECT_FALSE(code().rawText().contains("*= 7"));
}

TEST_F(Sources, AnErrorIsAtItsLineAndNothingStaleRuns) {
    openText("int main(void) {\n    return oops;\n}\n", "a.c");
    awaitMessage("Line 2: use of undeclared identifier 'oops'");
    clickEndOfLine(1);
    user.type(" int oops = 4;");
    awaitIr("store i32 4");
    user.type(" oops = 5;");
    user.key(Qt::CTRL | Qt::Key_R);
    waitUntil([&] { return find<QLabel>("runResult").text().contains("5"); });
    clickEndOfLine(1);
    user.type(" (");
    awaitMessage("Line 2");
    EXPECT_THAT(tab().canvas().view().notice().toStdString(), HasSubstr("last good graph"));
    user.key(Qt::CTRL | Qt::Key_R);
    waitUntil([&] { return find<QLabel>("runResult").text() == "a.c does not compile."; });
}

TEST_F(Sources, OneErrorTakesOneLineAndTheLineBeingTypedStaysInSight) {
    openText(std::string(80, '\n') + "int f(void) { return 0; }\n" + std::string(80, '\n'), "a.c");
    code().revealLines(1, 1);
    clickEndOfLine(81);
    user.type(" x y;");
    awaitMessage("Line 81");
    waitUntil([&] { return widget("clangMessages").y() > code().geometry().bottom(); });
    EXPECT_LT(widget("clangMessages").height(), 2 * widget("clangMessages").fontMetrics().height());
    EXPECT_TRUE(isInSight(81));
}

TEST_F(Sources, AFileOpensAtTheFunctionOnShow) {
    const std::string source = "int f(void) { return 1; }" + std::string(70, '\n') + "int main(void) {" +
                               std::string(5, '\n') + "return f(); }" + std::string(70, '\n');
    openText(source, "a.c");
    waitUntil([&] { return isInSight(71) && isInSight(76); });
    user.key(Qt::CTRL | Qt::Key_W);
    openCompiled(source, {});
    waitUntil([&] { return isInSight(71) && isInSight(76); });
}

TEST_F(Sources, FlagsReachClangAndCannotOverwriteTheSource) {
    const std::string source = "int f(int n) {\n    int idle;\n    return n * FACTOR;\n}\n";
    openText(source, "a.c");
    enter("clangFlags", "-O2 -Wall -DFACTOR=8");
    awaitIr("shl nsw i32 %n, 3");
    awaitMessage("Line 2: unused variable");
    enter("clangFlags", "-DFACTOR=8 -o");
    awaitMessage("argument to '-o' is missing");
    EXPECT_EQ(contentsOf("a.c"), source);
}

TEST_F(Sources, EditsOfTheGraphOrOfTheSourceAreReplacedOnlyWhenTheUserSaysSo) {
    openText("int f(int n) {\n    return n;\n}\n", "a.c");
    clickTool("+ Block");
    clickEndOfLine(1);
    user.type(" n *= 7;");
    waitUntil([&] { return tab().banner().isVisible(); });
    EXPECT_THAT(ir(), HasSubstr("block:"));
    click("bannerAction");
    awaitIr("mul nsw");
    writeFile("a.c", "int g(void) { return 0; }\n");
    waitUntil([&] { return tab().banner().isVisible(); });
    EXPECT_TRUE(code().rawText().contains("n *= 7"));
    user.key(Qt::CTRL | Qt::Key_W);
    answerMessage("Save");
    EXPECT_THAT(answerMessage("Overwrite"), HasSubstr("changed on the disk"));
    waitUntil([&] { return window.workspace().tabs().empty(); });
    EXPECT_THAT(contentsOf("a.c"), HasSubstr("n *= 7"));
}

TEST_F(Sources, UndoAndRedoTakeTheSourceAndTheGraphAlongTogether) {
    const std::string source = "int main(void) {\n    int s = 2;\n    return s;\n}\n";
    openText(source, "a.c");
    clickEndOfLine(2);
    user.type(" s *= 77;");
    awaitIr("mul nsw");
    user.type(" oops");
    awaitMessage("oops");
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_TRUE(code().rawText().contains("s *= 77;\n"));
    EXPECT_EQ(tab().source().state(), CompiledSource::State::Compiled);
    clickTool("Undo");
    EXPECT_EQ(code().rawText().toStdString(), source);
    EXPECT_THAT(ir(), Not(HasSubstr("mul nsw")));
    EXPECT_FALSE(window.isWindowModified());
    clickTool("Redo");
    EXPECT_TRUE(code().rawText().contains("s *= 77;\n"));
    user.key(Qt::CTRL | Qt::Key_R);
    waitUntil([&] { return find<QLabel>("runResult").text().contains("154"); });

    enter("clangFlags", R"(-O2 "-DA=1 + 2")");
    awaitIr("ret i32 154");
    clickTool("Undo");
    EXPECT_EQ(find<QLineEdit>("clangFlags").text(), "");
    EXPECT_THAT(ir(), HasSubstr("mul nsw"));
    clickTool("Redo");
    EXPECT_EQ(find<QLineEdit>("clangFlags").text(), R"(-O2 "-DA=1 + 2")");
}

TEST_F(Sources, TypingThatClangHasNotAnsweredIsUndoneAndRedone) {
    openText("int f(int n) {\n    return n;\n}\n", "a.c");
    clickEndOfLine(1);
    user.type(" n *= 7;");
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_FALSE(code().rawText().contains("7"));
    user.key(Qt::CTRL | Qt::Key_Y);
    awaitIr("mul nsw");
    user.key(Qt::CTRL | Qt::Key_Z);
    EXPECT_FALSE(code().rawText().contains("7"));
    EXPECT_THAT(ir(), Not(HasSubstr("mul nsw")));
    user.type(" n /= 3;");
    user.key(Qt::CTRL | Qt::Key_Y);
    awaitIr("sdiv");
    EXPECT_FALSE(code().rawText().contains("7"));
}

TEST_F(Sources, UndoBringsBackEditsOfTheGraphAndASourceThatWasReloaded) {
    openText("int f(int n) {\n    return n;\n}\n", "a.c");
    writeFile("a.c", "int f(int n) {\n    return n / 3;\n}\n");
    awaitIr("sdiv");
    clickTool("+ Block");
    clickEndOfLine(1);
    user.type(" n *= 7;");
    waitUntil([&] { return tab().banner().isVisible(); });
    click("bannerAction");
    awaitIr("mul nsw");
    clickTool("Undo");
    EXPECT_THAT(ir(), HasSubstr("block:"));
    EXPECT_TRUE(tab().banner().isVisible());
    clickTool("Undo");
    EXPECT_FALSE(code().rawText().contains("7"));
    EXPECT_FALSE(tab().banner().isVisible());
    clickTool("Undo");
    EXPECT_THAT(ir(), Not(HasSubstr("block:")));
    EXPECT_FALSE(window.isWindowModified());
    clickTool("Undo");
    EXPECT_THAT(ir(), Not(HasSubstr("sdiv")));
    EXPECT_FALSE(code().rawText().contains("/ 3"));
    EXPECT_TRUE(window.isWindowModified());
}

TEST_F(Sources, AfterCompilingTheSelectionIsAllOfTheLineAndNothingElse) {
    openText("int f(int n, int k) {\n    n += k;\n    k += n * n;\n    return n ^ k;\n}\n", "a.c");
    const auto opcodes = [&] {
        std::multiset<std::string> names;
        for (const ValueId each : tab().editor().selection().values())
            names.insert(llvm::cast<llvm::Instruction>(tab().editor().snapshot().find(each))->getOpcodeName());
        return names;
    };
    clickEndOfLine(2);
    user.type(" n /= k;");
    awaitIr("sdiv");
    EXPECT_THAT(opcodes(), ElementsAre("add", "load", "load", "load", "load", "sdiv", "store", "store"));
    enter("clangFlags", "-O2");
    awaitIr("local_unnamed_addr");
    EXPECT_THAT(opcodes(), ElementsAre("add", "sdiv"));
    clickTool("Undo");
    EXPECT_EQ(opcodes().size(), 8);
    EXPECT_EQ(code().currentLine(), 2);
}

TEST_F(Sources, TypedSourceOutlivesACrash) {
    openText("int f(int n) {\n    return n;\n}\n", "a.c");
    clickEndOfLine(1);
    user.type(" n *= 7;");
    const QDir copies(pathOf("state/recovery"));
    waitUntil([&] { return !QDir(copies.path()).entryList({"*.unsaved"}).isEmpty(); });
    QDir().mkpath(pathOf("other/recovery"));
    writeFile("other/recovery/a.unsaved", contentsOf("state/recovery/" + copies.entryList({"*.unsaved"}).front()));
    MainWindow next(settings, pathOf("other"));
    next.show();
    answerMessage("Restore");
    waitUntil([&] { return next.workspace().current() && next.workspace().current()->links().isReady(); });
    EXPECT_EQ(next.workspace().current()->source().bytes(), "int f(int n) { n *= 7;\n    return n;\n}\n");
    EXPECT_THAT(next.workspace().current()->document().text(), HasSubstr("mul nsw"));
    EXPECT_TRUE(next.workspace().current()->isModified());
}

TEST_F(Sources, IrWithDebugInfoIsSteppedByLineWithItsVariables) {
    openCompiled(program, {});
    EXPECT_TRUE(code().isReadOnly());
    press(Qt::Key_F7);
    click("stepByLine");
    for (const int line : {9, 10, 11, 12, 13, 14})
        ASSERT_EQ(press(Qt::Key_F10), line);
    EXPECT_THAT(variables(), ElementsAre("point p = {-1, 5, 2.5}", "unsigned int big = 4294967295", "colour c = green",
                                         "const char* name = \"irloom\" at &@.str", "int[2][2] grid = {{1, 2}, {3, 4}}",
                                         "int later = uninitialised", "int calls = 7"));
    EXPECT_EQ(press(Qt::Key_F11), 5);
    EXPECT_EQ(press(Qt::Key_F11), 6);
    EXPECT_THAT(variables(), ElementsAre("int n = -1", "int sum = -2", "int calls = 7"));
    EXPECT_EQ(press(Qt::CTRL | Qt::Key_F11), 5);
    EXPECT_THAT(variables(), ElementsAre("int n = -1", "int sum = uninitialised", "int calls = 7"));
    EXPECT_EQ(press(Qt::CTRL | Qt::Key_F10), 14);
    EXPECT_EQ(press(Qt::Key_F10), 15);
}

TEST_F(Sources, VariablesHaveTheirVirtualBasesTheirLengthsAndTheirScope) {
    shrinkToLaptop();
    openText(R"(struct B { int b = 2; };
struct L : virtual B { int l = 7; };
struct D : L { long d[2] = {1000000, 2000000}; };
int x = 9;
int main() {
    int n = 2, x = 1, rows[n][n + 1], one[] = {3};
    rows[1][0] = rows[1][1] = rows[1][2] = rows[0][0] = rows[0][1] = 4, rows[0][2] = 5;
    D d;
    for (int x : one)
        n += x + ::x;
}
)",
             "a.cpp");
    press(Qt::Key_F7);
    clickEndOfLine(10);
    ASSERT_EQ(press(Qt::Key_F4), 10);
    EXPECT_THAT(variables(), ElementsAre("int n = 2", "int x (shadowed) = 1", "int[2][3] rows = {{4, 4, 5}, {4, 4, 4}}",
                                         "int[1] one = {3}", testing::EndsWith(", 7, {2}}, {1000000, 2000000}}"),
                                         "int x = 3", "int x (shadowed) = 9"));
    const auto& table = find<QTreeWidget>("variables");
    EXPECT_LE(table.columnViewportPosition(2) + table.columnWidth(2), table.viewport()->width());
    EXPECT_GE(table.columnWidth(2), table.fontMetrics().horizontalAdvance("int[2][3]"));
}

TEST_F(Sources, AnOptimisedVariableIsShownOnlyWhereItsValueIsCertain) {
    openCompiled(
        "volatile int sink;\nint main(void) {\n    int n = sink + 3;\n    sink = n;\n    n = n * 2;\n    sink = 0;\n"
        "    return 0;\n}\n",
        {"-O1"});
    press(Qt::Key_F7);
    click("stepByLine");
    ASSERT_EQ(press(Qt::Key_F10), 4);
    EXPECT_EQ(variables().at(0), "int n = 3");
    ASSERT_EQ(press(Qt::Key_F10), 6);
    EXPECT_EQ(variables().at(0), "int n = (optimised away)");
}

TEST_F(Sources, ASourceThatHasChangedSinceIsNotLinked) {
    openCompiled(program, {});
    user.key(Qt::CTRL | Qt::Key_W);
    writeFile("a.c", "// A new first line.\n" + program);
    openText(contentsOf("a.ll"), "a.ll");
    EXPECT_EQ(tab().material(), Material::Ir);
    EXPECT_THAT(tab().sourcePane().findChild<QLabel*>("sourceName")->text().toStdString(), HasSubstr("has changed"));
}

} // namespace
} // namespace irloom
