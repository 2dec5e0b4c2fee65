#include "codegen/client/Compilation.h"
#include "codegen/worker/step/library/Library.h"
#include "model/catalogue/Library.h"
#include "model/text/TextFile.h"
#include "tests/codegen/RunFixture.h"

#include <QDir>
#include <QTemporaryDir>

namespace irloom {
namespace {

std::vector<std::string> filesIn(const QString& folder) {
    std::vector<std::string> paths;
    for (const QFileInfo& file : QDir(IRLOOM_STEP_CASES "/" + folder).entryInfoList(QDir::Files))
        paths.push_back(file.filePath().toStdString());
    return paths;
}

std::string nameOfCase(const testing::TestParamInfo<std::string>& info) {
    return QFileInfo(QString::fromStdString(info.param)).baseName().replace('-', '_').toStdString();
}

std::vector<unsigned> linesEndingIn(llvm::StringRef text, llvm::StringRef mark) {
    std::vector<unsigned> lines;
    unsigned number = 0;
    for (const llvm::StringRef line : llvm::split(text, '\n')) {
        if (++number; line.ends_with(mark))
            lines.push_back(number);
    }
    return lines;
}

class StepCase : public RunFixture, public testing::WithParamInterface<std::string> {};

/// A file starts with `; expect OUTCOME: PATTERN`, which the value or else the message of `@f()` must match. `; here`
/// marks the line at fault, and `; note` each line that a note must point at.
using Semantics = StepCase;

TEST_P(Semantics, EndAsTheFileExpects) {
    const std::string source = llvm::cantFail(readFile(QString::fromStdString(GetParam())));
    const auto [outcome, pattern] =
        llvm::StringRef(source).split('\n').first.drop_front(strlen("; expect ")).split(": ");
    const RunResult result = run({.source = source, .function = "f", .engine = Engine::Step});
    EXPECT_EQ(nameOf(result.outcome), outcome.str()) << result.message;
    EXPECT_THAT(result.outcome == Outcome::Returned ? result.typedValue() : result.message,
                testing::ContainsRegex(pattern.str()));
    EXPECT_EQ(result.location ? std::vector{result.location.line} : std::vector<unsigned>(),
              linesEndingIn(source, "; here"));
    std::vector<unsigned> noted;
    for (const Diagnostic& note : result.notes)
        noted.push_back(note.location.line);
    EXPECT_THAT(noted, testing::UnorderedElementsAreArray(linesEndingIn(source, "; note")));
}

INSTANTIATE_TEST_SUITE_P(Stepped, Semantics, testing::ValuesIn(filesIn("semantics")), nameOfCase);

using CLibrary = StepCase;

TEST_P(CLibrary, BehavesAsTheRealOneAndLeavesNoFile) {
    const Compiled compiled = Compilation::await(QString::fromStdString(GetParam()), {});
    ASSERT_TRUE(compiled.ir) << compiled.failure.message;
    const QTemporaryDir folder;
    const QString former = QDir::currentPath();
    QDir::setCurrent(folder.path());
    const RunResult stepped = run({.source = *compiled.ir, .engine = Engine::Step});
    const std::string steppedOutput = std::exchange(output, {});
    EXPECT_TRUE(QDir().isEmpty());
    const RunResult real = run({.source = *compiled.ir});
    QDir::setCurrent(former);
    EXPECT_EQ(stepped.outcome, Outcome::Returned) << stepped.message;
    EXPECT_EQ(stepped.exitStatus, real.exitStatus);
    EXPECT_EQ(steppedOutput, output);
    EXPECT_GT(output.size(), 100U);
}

INSTANTIATE_TEST_SUITE_P(Stepped, CLibrary, testing::ValuesIn(filesIn("programs")), nameOfCase);

TEST(StepLibrary, HasEveryFunctionThatTheEditorOffers) {
    for (const LibraryFunction& function : libraryFunctions())
        EXPECT_EQ(step::findInLibrary(function.name) != nullptr, function.name != "system") << function.name;
}

} // namespace
} // namespace irloom
