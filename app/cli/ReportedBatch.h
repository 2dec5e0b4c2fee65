#pragma once

#include "app/cli/GradeCommand.h"
#include "codegen/client/grading/RubricLoad.h"

namespace irloom {

/// Grades the command's submissions and reports them in the order given, or prints why there is no rubric. Returns the
/// exit status.
int gradeAndReport(const GradeCommand& command, const LoadedRubric& loaded, WorkerPool& pool);

} // namespace irloom
