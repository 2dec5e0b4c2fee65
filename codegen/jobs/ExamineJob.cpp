#include "codegen/jobs/ExamineJob.h"

namespace irloom {

ExamineJob ExamineJob::of(std::string source, llvm::ArrayRef<Goal> goals, std::optional<Harness> harness) {
    ExamineJob job{std::move(source), {}, std::move(harness)};
    llvm::append_range(job.goals, llvm::map_range(goals, std::mem_fn(&Goal::directive)));
    return job;
}

Limits ExamineJob::limits() const {
    Limits limits = limitsForReading(source.size() + (harness ? harness->exercise.size() : 0));
    limits.clock = Clock::Processor;
    return limits;
}

} // namespace irloom
