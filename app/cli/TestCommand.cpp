#include "app/cli/TestCommand.h"

#include "app/cli/ReportedBatch.h"

namespace irloom {

int execute(const TestCommand& command, WorkerPool& pool) {
    QStringList linked;
    std::ranges::transform(command.linked, std::back_inserter(linked), QString::fromStdString);
    const RubricLoad load(QString::fromStdString(command.testsFolder), linked, command.clang);
    return gradeAndReport({.submissions = command.programs, .json = command.json, .csv = command.csv}, load.wait(),
                          pool);
}

} // namespace irloom
