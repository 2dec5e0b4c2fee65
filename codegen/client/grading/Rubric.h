#pragma once

#include "codegen/client/Grader.h"

namespace irloom {

/// What files are held to: the goals of an exercise, or each to its own test.
struct Rubric {
    std::vector<Goal> goals;
    /// None for tests, and for an exercise that only has rules, and so takes all of a submission.
    std::optional<Harness> harness;
    /// A graded file's own `link` does not count.
    Linking linking;
    /// Set for tests. It is empty if each lies beside its program.
    std::optional<QString> testsFolder;

    bool isScored() const { return !testsFolder; }
};

/// How one file fared.
struct Grade {
    /// One for each goal.
    std::vector<Check> checks;
    /// What its test gave it to read.
    std::string input;
    bool isUnopened = false;

    bool isPass() const { return std::ranges::all_of(checks, &Check::isMet); }
};

/// A call as it was graded, less the source and the linked files.
struct GradedCall {
    RunJob job;
    std::string input;
};

/// None for a check that made no call.
std::optional<GradedCall> callBehind(const Check& check, const Grade& grade, const Rubric& rubric);

/// The checks of a file that cannot be read.
std::vector<Check> uncheckedFor(const std::string& reason, const Rubric& rubric);

} // namespace irloom
