#pragma once

#include "codegen/jobs/Reading.h"

namespace irloom {

enum class Outcome : std::uint8_t {
    /// Also by a call of `exit`.
    Returned,
    Crashed,
    Timeout,
    /// The run reached an open block or a hole.
    Unfinished,
    /// It never began: an invalid module, wrong arguments or a missing symbol.
    Refused,
    /// By the user.
    Stopped,
    /// These two are the stepper's.
    UndefinedBehaviour,
    Unsupported,
};

/// As the command line prints it.
std::string_view nameOf(Outcome outcome);

/// What a run left in the string or array that a pointer argument led to.
struct ChangedArgument {
    std::string name;
    std::string contents;
    friend auto fieldsOf(ChangedArgument& self) { return std::tie(self.name, self.contents); }
};

/// An instruction of unit 0, as it is about to run.
struct RunPoint {
    Location location;
    std::uint64_t moment = 0;
    friend auto fieldsOf(RunPoint& self) { return std::tie(self.location, self.moment); }
};

struct RunResult {
    Outcome outcome = Outcome::Refused;
    /// The function's return type, if the run got as far as compiling. The Runner fills it in.
    std::string type;
    /// Nothing for `void`, and unless the function itself returned.
    std::optional<std::string> value;
    /// From 0 to 255, for `main` and after a call of `exit`.
    std::optional<int> exitStatus;
    /// The instruction that stopped the run, or the reason for refusing it.
    Location location;
    /// A sentence, unless the function itself returned.
    std::string message;
    /// The errors for which the run was refused.
    std::vector<Diagnostic> problems;
    std::vector<ChangedArgument> changedArguments;
    /// What was upgraded in reading the source. The Runner fills it in.
    std::vector<Diagnostic> warnings;
    /// The instruction that made the poison at fault.
    Location origin;
    /// What else the stepper has to say: where an object was made or freed, leaks, and choices that it made.
    std::vector<Diagnostic> notes;
    /// Whether it was refused for a symbol that another file might define.
    bool lacksSymbol = false;
    /// For a job that expects an output: the call that wrote its first wrong byte, or led to that.
    std::optional<RunPoint> wrongWrite;
    /// If the stepper stopped in a linked file: the call in unit 0 that led there.
    Location caller;

    bool calledExit() const { return outcome == Outcome::Returned && !message.empty(); }
    /// "i32 120", or "void".
    std::string typedValue() const { return value ? type + " " + *value : type; }

    friend auto fieldsOf(RunResult& self) {
        return std::tie(self.outcome, self.type, self.value, self.exitStatus, self.location, self.message,
                        self.problems, self.changedArguments, self.origin, self.notes, self.lacksSymbol,
                        self.wrongWrite, self.caller);
    }
};

} // namespace irloom
