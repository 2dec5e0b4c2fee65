#pragma once

#include "codegen/jobs/ExamineJob.h"
#include "codegen/jobs/RunJob.h"

namespace irloom {

struct RefinementFinding {
    bool isMet = false;
    /// Why it is not met, or else whether that rests on a proof or on tests. The location is as in a `RunResult`.
    Shortfall account;
    /// A call that shows the difference, if one does.
    std::optional<std::vector<std::string>> arguments;

    friend auto fieldsOf(RefinementFinding& self) { return std::tie(self.isMet, self.account, self.arguments); }
};

/// Decides a `refines` goal by proof or, where there is none either way, by stepping generated inputs.
/// It reports one finding. Its reply means something only without one, and then says why a run was refused.
struct RefineJob {
    static constexpr std::string_view kind = "refine";
    using Event = RefinementFinding;
    using Reply = RunResult;

    /// Of the student's function, with no arguments.
    RunJob solution;
    /// In the harness, or in the solution if that is its own exercise.
    std::string reference;

    friend auto fieldsOf(RefineJob& self) { return std::tie(self.solution, self.reference); }
};

} // namespace irloom
