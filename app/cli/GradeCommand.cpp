#include "app/cli/GradeCommand.h"

#include "app/cli/ReportedBatch.h"

namespace irloom {

int execute(const GradeCommand& command, WorkerPool& pool) {
    const RubricLoad load(QString::fromStdString(command.exercise), command.clang, pool);
    return gradeAndReport(command, load.wait(), pool);
}

} // namespace irloom
