#include "views/grading/GradeTable.h"

#include "tests/gui/WindowFixture.h"

#include <QPlainTextEdit>
#include <QTableView>

namespace irloom {
namespace {

using testing::ElementsAre;
using testing::StartsWith;

const std::string doublingExercise = R"(; irloom: link runtime.ll
; irloom: solve @twice
; irloom: worth 3 expect @harness(4) = 9
; irloom: forbid mul
declare i32 @twice(i32)
declare i32 @one()
define i32 @harness(i32 %x) {
  %t = call i32 @twice(i32 %x)
  %o = call i32 @one()
  %r = add i32 %t, %o
  ret i32 %r
}
)";

std::string twiceBy(const std::string& code) {
    return "define i32 @twice(i32 %x) {\n  %r = " + code + "\n  ret i32 %r\n}\n";
}

std::string echoWith(const std::string& code) {
    return "define i32 @main() {\n  %c = call i32 @getchar()\n  %o = call i32 @one()\n  %r = " + code +
           "\n  call i32 @putchar(i32 %r)\n  ret i32 0\n}\n"
           "declare i32 @one()\ndeclare i32 @getchar()\ndeclare i32 @putchar(i32)\n";
}

class GradeTables : public WindowFixture {
protected:
    void SetUp() override {
        WindowFixture::SetUp();
        for (const char* name : {"in", "tests"})
            QDir(folder.path()).mkdir(name);
        writeFile("runtime.ll", "define i32 @one() {\n  ret i32 1\n}\n");
        writeFile("exercise.ll", doublingExercise);
    }

    GradeTable& table() const { return *window.findChild<GradeTable*>(); }
    QTableView& view() const { return find<QTableView>("grades"); }
    std::string account() const { return find<QPlainTextEdit>("gradeAccount").toPlainText().toStdString(); }

    void fill(const QString& field, const QString& name) {
        User hands(table());
        hands.activate();
        hands.click(centreOf(field));
        hands.type(pathOf(name));
        hands.key(Qt::Key_Return);
    }

    void gradeFolder() {
        chooseFromMenuBar("Learn", "Grade a Folder of Submissions…");
        fill("courseStandard", "exercise.ll");
        fill("courseFolder", "in");
        waitUntil([this] { return widget("saveGrades").isEnabled(); });
    }

    void testFolder() {
        chooseFromMenuBar("Learn", "Test a Compiler's Programs…");
        fill("courseStandard", "tests");
        fill("courseLinked", "runtime.ll");
        fill("courseFolder", "in");
        waitUntil([this] { return widget("saveGrades").isEnabled(); });
    }

    /// Without their reasons.
    std::vector<std::string> rows() const {
        const QAbstractItemModel& model = *view().model();
        std::vector<std::string> rows;
        for (int row = 0; row < model.rowCount(); ++row) {
            QStringList cells;
            for (int column = 0; column + 1 < model.columnCount(); ++column)
                cells << model.index(row, column).data().toString();
            rows.push_back(cells.join(' ').toStdString());
        }
        return rows;
    }

    void waitForRows(const std::vector<std::string>& wanted) const {
        waitUntil([&] { return rows() == wanted; });
    }

    QPoint cell(int row, int column) const {
        return view().viewport()->mapToGlobal(view().visualRect(view().model()->index(row, column)).center());
    }

    void lookInto(int row, int column) {
        User(table()).doubleClick(cell(row, column));
        waitUntil([this] { return window.workspace().current() != nullptr; });
    }

    const StepView& stepped() const {
        waitUntil([this] { return tab().stepper().view() && !tab().stepper().isBusy(); });
        return *tab().stepper().view();
    }
};

TEST_F(GradeTables, ShowsStudentsByGoalsAndSavesThem) {
    writeFile("in/=ada<b>.ll", twiceBy("add i32 %x, %x"));
    for (const char* name : {"in/bob", "in/cy", "in/di"})
        QDir(folder.path()).mkdir(name);
    writeFile("in/bob/work.ll", twiceBy("mul i32 %x, 2"));
    writeFile("in/di/draft.ll", "junk");
    writeFile("in/di/exercise.ll", twiceBy("add i32 %x, 1"));
    gradeFolder();
    EXPECT_THAT(rows(), ElementsAre("=ada<b>.ll 4 / 4 ✓ ✓ ✓", "bob 3 / 4 ✓ ✓ ✕", "cy 0 / 4 ✕ – –", "di 1 / 4 ✓ ✕ ✓"));
    User(table()).click(cell(2, 3));
    EXPECT_THAT(account(), HasSubstr("This folder holds no .ll or .bc file."));
    User(table()).click(cell(3, 0));
    EXPECT_THAT(account(), HasSubstr("@harness(4) = 6, expected 9"));

    click("saveGrades");
    chooseFile("marks.csv");
    waitUntil([this] { return QFile::exists(pathOf("marks.csv")); });
    EXPECT_THAT(contentsOf("marks.csv"),
                testing::AllOf(StartsWith(R"("file","passed")"), HasSubstr(R"("'=ada<b>.ll","true")"),
                               testing::EndsWith("expected 9\",\"1\",\"4\"\n")));
}

TEST_F(GradeTables, StepsTheFailingCallInItsHarnessAndLoadsNothingOfTheStudents) {
    writeFile("in/own.txt", "define i32 @one() {\n  ret i32 5\n}\n");
    writeFile("in/ada.ll", "; irloom: link own.txt\n" + twiceBy("add i32 %x, 0"));
    gradeFolder();
    lookInto(0, 3);
    EXPECT_EQ(stepped().ending.value, "5");
    ASSERT_EQ(tab().links().linking().units.size(), 1);
    EXPECT_EQ(tab().links().linking().units.front().name, pathOf("runtime.ll").toStdString());
    EXPECT_THAT(tab().stepper().view()->frames.front().call, HasSubstr("@twice"));
    EXPECT_TRUE(tab().stepper().current());
}

TEST_F(GradeTables, GoesToTheLineThatBreaksARule) {
    writeFile("in/ada.ll", twiceBy("mul i32 %x, 2"));
    gradeFolder();
    lookInto(0, 0);
    EXPECT_FALSE(tab().stepper().isOpen());
    EXPECT_EQ(tab().document().sourceMap().locationOf(tab().editor().selection().current()).line, 2);
}

TEST_F(GradeTables, FollowsTheExerciseAndSaysWhatIsWrongWithIt) {
    writeFile("in/ada.ll", twiceBy("mul i32 %x, 2"));
    gradeFolder();
    writeFile("exercise.ll", "; irloom: forbid nonsense\n");
    waitUntil([this] { return account().find("exercise.ll:1: ") != std::string::npos; });
    EXPECT_TRUE(rows().empty());
    writeFile("exercise.ll", "; irloom: forbid add\n");
    waitForRows({"ada.ll 1 / 1 ✓ ✓"});
}

TEST_F(GradeTables, TestsProgramsAgainWhenFilesChange) {
    writeFile("in/a.ll", echoWith("sub i32 %c, %o"));
    writeFile("tests/a.in", "A");
    writeFile("tests/a.out", "B");
    writeFile("tests/b.out", "");
    testFolder();
    EXPECT_THAT(rows(), ElementsAre("a.ll failed ✓ ✓ ✓ ✕ ✓", "b.ll failed ✕ – – – –"));
    User(table()).click(cell(0, 5));
    EXPECT_THAT(account(), HasSubstr(R"(is "@", expected "B")"));

    QFile::remove(pathOf("tests/b.out"));
    writeFile("in/a.ll", echoWith("add i32 %c, %o"));
    waitForRows({"a.ll passed ✓ ✓ ✓ ✓ ✓"});
    EXPECT_EQ(view().currentIndex().column(), 5);
    writeFile("tests/a.out", "C");
    waitForRows({"a.ll failed ✓ ✓ ✓ ✕ ✓"});
    writeFile("runtime.ll", "define i32 @one() {\n  ret i32 2\n}\n");
    waitForRows({"a.ll passed ✓ ✓ ✓ ✓ ✓"});
}

TEST_F(GradeTables, StepsAProgramOnItsInputToWhereItStopped) {
    writeFile("in/a.ll", echoWith("sdiv i32 %o, %c"));
    writeFile("tests/a.in", std::string(1, '\0'));
    writeFile("tests/a.out", "");
    testFolder();
    lookInto(0, 4);
    EXPECT_EQ(stepped().ending.outcome, Outcome::UndefinedBehaviour);
    EXPECT_EQ(tab().document().sourceMap().locationOf(tab().stepper().current()).line, 4);
}

TEST_F(GradeTables, StepsAProgramToWhereItWritesWhatIsWrong) {
    writeFile("runtime.ll",
              "declare i32 @putchar(i32)\ndefine i32 @one() {\n  call i32 @putchar(i32 66)\n  ret i32 1\n}\n");
    writeFile("in/a.ll", echoWith("add i32 %o, %c"));
    writeFile("tests/a.out", "A");
    testFolder();
    lookInto(0, 5);
    EXPECT_EQ(stepped().output, "");
    EXPECT_EQ(tab().document().sourceMap().locationOf(tab().stepper().current()).line, 3);
}

TEST_F(GradeTables, ShowsTheLineOfATextThatDoesNotParse) {
    writeFile("in/a.ll", echoWith("add i32 %none, 1"));
    testFolder();
    lookInto(0, 0);
    EXPECT_TRUE(tab().textPane().isVisible());
    EXPECT_EQ(tab().textPane().textCursor().blockNumber() + 1, 4);
}

TEST_F(GradeTables, ReadsNoSourceThatASubmissionNames) {
    writeFile("in/notes.c", "private notes\n");
    writeFile("in/ada.ll", R"(define i32 @twice(i32 %x) !dbg !3 {
  ret i32 %x
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1)
!1 = !DIFile(filename: "notes.c", directory: "")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "twice", file: !1, line: 1, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !0)
)");
    gradeFolder();
    lookInto(0, 0);
    stepped();
    EXPECT_FALSE(tab().sourcePane().hasSource());

    window.workspace().remove(tab());
    window.open(pathOf("in/ada.ll"));
    waitUntil([this] { return window.workspace().current() && tab().sourcePane().hasSource(); });
}

TEST_F(GradeTables, IsFoundBySearchWithNoDocumentAndRemembersItsFolders) {
    writeFile("in/a.ll", echoWith("add i32 %c, %o"));
    testFolder();
    User(table()).key(Qt::CTRL | Qt::Key_W);
    waitUntil([this] { return !window.findChild<GradeTable*>(); });
    backToWindow();
    user.key(Qt::CTRL | Qt::Key_K);
    user.answer("test a compiler");
    waitForRows({"a.ll failed ✓ ✕ ✓ – –"});
}

} // namespace
} // namespace irloom
