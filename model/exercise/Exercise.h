#pragma once

#include "model/diagnostics/Diagnostic.h"
#include "model/exercise/Goal.h"

#include <llvm/ADT/ArrayRef.h>

namespace irloom {

/// What a document's directives ask of a student.
struct Exercise {
    std::string title;
    /// A line for each `task` directive.
    std::vector<std::string> task;
    /// Those that the directives state, in their order.
    std::vector<Goal> goals;
    /// The functions that the student writes, each with its `@`, if the directives say.
    std::vector<std::string> toSolve;
    /// The files that make its runtime. `writtenInto` leaves their directives as they are.
    std::vector<std::string> links;

    static Exercise of(llvm::ArrayRef<std::string> directives);

    /// Whether there is more to it than pinned runs.
    bool isSet() const;
    /// Whether a goal is led by `worth` or `hidden`.
    bool isForMarks() const;
    /// Soundness, and then the stated goals.
    std::vector<Goal> allGoals() const;
    /// `directives`, with this exercise in the place of the one that they hold.
    std::vector<std::string> writtenInto(std::vector<std::string> directives) const;
};

/// The directives of a text, which need not parse, and where each stands.
struct WrittenDirectives {
    std::vector<std::string> directives;
    std::vector<Location> locations;

    explicit WrittenDirectives(llvm::StringRef text);
    /// Of the first that reads so.
    Location locationOf(const std::string& directive) const;
};

/// A warning for each directive that is misspelt or malformed. `text` gives them their places, and is read only then.
std::vector<Diagnostic> problemsOfDirectives(llvm::ArrayRef<std::string> directives,
                                             llvm::function_ref<llvm::StringRef()> text);

} // namespace irloom
