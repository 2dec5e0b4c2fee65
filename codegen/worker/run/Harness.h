#pragma once

#include "codegen/jobs/RunJob.h"
#include "model/core/Snapshot.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/Support/Error.h>

namespace irloom {

struct Fitted {
    /// What came from the exercise.
    llvm::SmallPtrSet<const llvm::GlobalValue*, 8> given;
    /// Why the submission has nothing for a function to solve, by that function's bare name. It is left a declaration.
    std::map<std::string, std::string> misfits;
    /// Helpers and data of the submission in whose place the exercise has other ones, each with its `@`.
    std::vector<std::string> overruled;
};

/// Makes a submission the program to grade: its functions to solve and its new helpers, with all else from the
/// exercise.
llvm::Expected<Fitted> fitIntoHarness(Snapshot& submission, const Harness& harness);

/// Keeps the student's helpers from the files that the exercise links, which are not to call them or clash with them.
void hideHelpers(llvm::Module& submission, const Harness& harness, const Fitted& fitted);

} // namespace irloom
