#include "app/cli/TestCommand.h"

#include "app/cli/ReportedBatch.h"
#include "codegen/client/grading/GradeSheet.h"
#include "codegen/client/grading/TestCase.h"
#include "model/core/Refusal.h"

#include <iostream>

namespace irloom {

namespace {

/// `out/*.ll` does not show that a compiler wrote nothing for a test.
void tellOfTestsLeftOut(const TestCommand& command) {
    constexpr qsizetype mostNamed = 10;
    QStringList programs;
    std::ranges::transform(command.programs, std::back_inserter(programs), QString::fromStdString);
    const QStringList names = testsWithoutProgram(QString::fromStdString(command.testsFolder), programs);
    if (!names.isEmpty())
        std::cerr << printable(sentence("Not counted, with no program given: {0} ({1}{2}).",
                                        counted(names.size(), "test"), names.mid(0, mostNamed).join(", ").toStdString(),
                                        names.size() > mostNamed ? ", …" : ""))
                  << '\n';
}

} // namespace

int execute(const TestCommand& command, WorkerPool& pool) {
    QStringList linked;
    std::ranges::transform(command.linked, std::back_inserter(linked), QString::fromStdString);
    const RubricLoad load(QString::fromStdString(command.testsFolder), linked, command.clang);
    const LoadedRubric loaded = load.wait();
    const int status =
        gradeAndReport({.submissions = command.programs, .json = command.json, .csv = command.csv}, loaded, pool);
    if (loaded.rubric && !command.testsFolder.empty())
        tellOfTestsLeftOut(command);
    return status;
}

} // namespace irloom
