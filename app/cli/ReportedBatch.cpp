#include "app/cli/ReportedBatch.h"

#include "app/cli/GradeReport.h"
#include "app/cli/Report.h"
#include "codegen/client/grading/Batch.h"
#include "codegen/client/grading/GradeSheet.h"

#include <llvm/ADT/StringExtras.h>

#include <QEventLoop>

namespace irloom {

int gradeAndReport(const GradeCommand& command, const LoadedRubric& loaded, WorkerPool& pool) {
    for (auto [file, problem] : loaded.problems) {
        // What clang says has several lines.
        problem.message = llvm::join(llvm::map_range(llvm::split(problem.message, '\n'), printable), "\n");
        printProblem(printable(file), problem);
    }
    if (!loaded.rubric)
        return loaded.isUnopened ? status::usage : status::badInput;

    QStringList files;
    std::ranges::transform(command.submissions, std::back_inserter(files), QString::fromStdString);
    GradeReport report(command, *loaded.rubric);
    // Each is empty until its file is graded.
    std::vector<std::vector<Check>> results(files.size());
    std::size_t graded = 0;
    std::size_t reported = 0;
    int worst = status::fine;
    QEventLoop loop;
    const Batch batch(loaded.rubric, files, pool);
    QObject::connect(&batch, &Batch::graded, [&](std::size_t index, const Grade& grade) {
        // A program that a compiler did not write is a test that failed.
        if (!grade.isPass())
            worst = std::max(worst, grade.isUnopened && loaded.rubric->isScored() ? status::usage : status::badInput);
        results[index] = grade.checks;
        for (; reported < results.size() && !results[reported].empty(); ++reported)
            report.add(command.submissions[reported], results[reported]);
        report.showProgress(++graded);
        if (reported == results.size())
            loop.quit();
    });
    loop.exec();
    return std::max(worst, report.finish());
}

} // namespace irloom
