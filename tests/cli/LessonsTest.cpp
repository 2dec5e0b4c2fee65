#include "tests/cli/CliFixture.h"

#include <QDir>
#include <QRegularExpression>

namespace irloom {
namespace {

const QDir project(IRLOOM_FIXTURES "/../..");

class BuiltInFiles : public CliFixture {
protected:
    static QFileInfoList filesIn(const QString& folder) {
        return QDir(project.filePath(folder)).entryInfoList({"*.ll"});
    }
    static QString example(const QString& name) { return project.filePath("resources/examples/" + name); }
};

TEST_F(BuiltInFiles, EachLessonStartsUnsolvedAndItsSolutionPasses) {
    ASSERT_EQ(filesIn("resources/lessons").size(), 14);
    for (const QFileInfo& file : filesIn("resources/lessons")) {
        const QString lesson = file.filePath();
        EXPECT_EQ(irloom({"grade", lesson, lesson, "--json"}).json()["passed"], false) << qPrintable(lesson);
        const Finished solved = irloom({"grade", lesson, project.filePath("tests/solutions/" + file.fileName())});
        EXPECT_EQ(solved.status, 0) << solved.out << solved.err;
    }
}

TEST_F(BuiltInFiles, EachExampleGivesItsPinnedResultsWithoutAWarning) {
    ASSERT_FALSE(filesIn("resources/examples").empty());
    for (const QFileInfo& file : filesIn("resources/examples")) {
        EXPECT_EQ(irloom({"check", file.filePath()}).err, "");
        // The stepper has no coroutines.
        if (file.fileName() == "coroutine.ll")
            continue;
        QFile example(file.filePath());
        ASSERT_TRUE(example.open(QIODevice::ReadOnly));
        const QByteArray text = example.readAll();
        QString solve = "; irloom: solve";
        for (const QRegularExpressionMatch& name : QRegularExpression("\ndefine [^@]*(@\\w+)").globalMatch(text))
            solve += " " + name.captured(1);
        write("exercise.ll", solve.toUtf8() + "\n" + text);
        const Finished result = irloom({"grade", "exercise.ll", file.filePath()});
        EXPECT_EQ(result.status, 0) << result.out << result.err;
    }
}

TEST_F(BuiltInFiles, ExamplesPrintAndThrowAsTheySay) {
    EXPECT_EQ(irloom({"run", example("hello.ll")}).out, "Hello, world!\n");
    EXPECT_EQ(irloom({"run", example("coroutine.ll")}).out, "4\n5\n6\n");
    EXPECT_EQ(irloom({"run", example("exceptions.ll"), "--function", "try_divide", "--", "1", "0"}).out, "i32 -1\n");
    const Finished stars = irloom({"run", example("kaleidoscope-for.ll"), "--function", "stars", "--", "5"});
    EXPECT_THAT(stars.out + stars.err, testing::ContainsRegex("^[^*]*\\*{5}[^*]*$"));
}

} // namespace
} // namespace irloom
