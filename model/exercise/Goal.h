#pragma once

#include "model/catalogue/Opcode.h"
#include "model/query/Expectation.h"

#include <llvm/Support/Error.h>

#include <variant>

namespace irloom {

/// The directive `forbid mul shl`, `require phi` or `forbid load in loops`.
struct OpcodeRule {
    enum class Kind : std::uint8_t { Forbid, Require };
    Kind kind = Kind::Forbid;
    std::vector<Opcode> opcodes;
    bool isInLoops = false;

    /// From what follows `forbid` or `require`.
    static llvm::Expected<OpcodeRule> parse(Kind kind, llvm::StringRef words);
};

/// The directive `refines @sum @sum.reference`: no input tells the student's function from the exercise's.
struct Refinement {
    /// Each with its `@`.
    std::string function;
    std::string reference;
};

/// One thing that a solution must achieve.
struct Goal {
    /// The module is valid and finished. Every exercise has this goal, with no directive.
    struct Soundness {};
    /// A directive that is meant as a goal and cannot be read. It is never met.
    struct Malformed {
        std::string reason;
    };

    /// As it was written.
    std::string directive = "valid";
    std::variant<Soundness, Expectation, OpcodeRule, Refinement, Malformed> demand;
    /// Its points: 1 unless `worth` says otherwise, and 0 for being valid.
    double worth = std::holds_alternative<Soundness>(demand) ? 0 : 1;
    /// Students are not to see it.
    bool isHidden = false;

    /// Nothing for a directive that is about something else.
    static std::optional<Goal> parse(llvm::StringRef directive);
    /// For the student, such as "No mul in a loop".
    std::string description() const;

    /// The function that it calls or holds to a reference, with its `@`. Empty for any other goal.
    std::string subject() const;

    template <class Demand>
    const Demand* as() const {
        return std::get_if<Demand>(&demand);
    }
};

/// A directive, cut behind the `worth 3` and the `hidden` that may lead it, in either order.
struct GoalPrefix {
    std::optional<double> worth;
    bool isHidden = false;
    /// Why they cannot be read.
    std::optional<std::string> flaw;
    llvm::StringRef written;
    llvm::StringRef rest;

    explicit GoalPrefix(llvm::StringRef directive);
};

/// Points as they are written: 3, or 0.5.
std::string pointsText(double points);

/// A directive's first word, and the rest.
std::pair<llvm::StringRef, llvm::StringRef> splitDirective(llvm::StringRef directive);

/// The names in `solve @sum @mean`. None for any other directive, or a malformed one.
std::vector<std::string> functionsToSolve(llvm::StringRef directive);

} // namespace irloom
