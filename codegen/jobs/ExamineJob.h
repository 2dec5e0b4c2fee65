#pragma once

#include "codegen/jobs/Reading.h"
#include "codegen/jobs/RunJob.h"
#include "model/exercise/Goal.h"

namespace irloom {

/// Why a goal is not met.
struct Shortfall {
    std::string message;
    Location location;
    /// When in its run that line was at fault, if the run did not stop there.
    std::optional<std::uint64_t> moment;
    friend auto fieldsOf(Shortfall& self) { return std::tie(self.message, self.location, self.moment); }
};

struct Examination {
    /// If not, only `unsoundness` is given.
    bool isReadable = false;
    std::optional<Shortfall> unsoundness;
    /// One for each goal: how its rule is broken, or why its call or its reference cannot be used.
    std::vector<std::optional<Shortfall>> shortfalls;
    /// Of a source that is its own exercise: what the student writes, or why that is not clear.
    std::vector<std::string> toSolve;
    std::optional<std::string> ambiguity;
    /// Of a submission: its helpers and data in whose place the exercise has other ones.
    std::vector<std::string> overruled;

    friend auto fieldsOf(Examination& self) {
        return std::tie(self.isReadable, self.unsoundness, self.shortfalls, self.toSolve, self.ambiguity,
                        self.overruled);
    }
};

/// Finds all that can be said of a solution without running it.
struct ExamineJob {
    static constexpr std::string_view kind = "examine";
    using Event = NoEvent;
    using Reply = Examination;

    /// Text or bitcode.
    std::string source;
    /// The directive of each goal.
    std::vector<std::string> goals;
    /// None if the source is its own exercise.
    std::optional<Harness> harness;

    static ExamineJob of(std::string source, llvm::ArrayRef<Goal> goals, std::optional<Harness> harness = {});
    Limits limits() const;

    friend auto fieldsOf(ExamineJob& self) { return std::tie(self.source, self.goals, self.harness); }
};

} // namespace irloom
