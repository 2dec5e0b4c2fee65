#pragma once

#include "model/core/Snapshot.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Error.h>

namespace irloom {

/// An exercise, as what a submission is run in.
struct Harness {
    /// Text or bitcode.
    std::string exercise;
    /// The functions that the student writes, each with its `@`.
    std::vector<std::string> toSolve;

    friend auto fieldsOf(Harness& self) { return std::tie(self.exercise, self.toSolve); }
};

struct Fitted {
    /// What came from the exercise.
    llvm::SmallPtrSet<const llvm::GlobalValue*, 8> given;
    /// Why the submission has nothing for a function to solve, by that function's bare name. It is left a declaration.
    std::map<std::string, std::string> misfits;
};

/// Makes a submission the program to grade: its functions to solve and its new helpers, with all else from the
/// exercise.
llvm::Expected<Fitted> fitIntoHarness(Snapshot& submission, const Harness& harness);

} // namespace irloom
