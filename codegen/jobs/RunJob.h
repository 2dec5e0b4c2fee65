#pragma once

#include "codegen/jobs/Linking.h"
#include "codegen/jobs/RunResult.h"

namespace irloom {

enum class Engine : std::uint8_t { Jit, Step };

/// An exercise, as what a submission is run in.
struct Harness {
    /// Text or bitcode.
    std::string exercise;
    /// The functions that the student writes, each with its `@`.
    std::vector<std::string> toSolve;

    friend auto fieldsOf(Harness& self) { return std::tie(self.exercise, self.toSolve); }
};

struct RunEvent {
    enum class Kind : std::uint8_t { Compiling, Running, Faulted };
    Kind kind = Kind::Compiling;
    /// Given when compiling begins.
    std::string returnType;
    std::vector<Diagnostic> warnings;

    /// Of a fault: the last instruction begun that could cause one.
    Location location;
    /// Of a fault in memory.
    std::optional<std::uintptr_t> address;
    bool isStackOverflow = false;

    friend auto fieldsOf(RunEvent& self) {
        return std::tie(self.kind, self.returnType, self.warnings, self.location, self.address, self.isStackOverflow);
    }
};

/// Compiles a function with all that it can reach, and calls it. See Runner for the other end.
struct RunJob {
    static constexpr std::string_view kind = "run";
    using Event = RunEvent;
    using Reply = RunResult;

    /// Text or bitcode.
    std::string source;
    /// With or without its `@`. Without one, `main` runs as a program whatever its parameters are.
    std::optional<std::string> function;
    /// One for each parameter (see Arguments.h), or the words of a program's command line.
    std::vector<std::string> arguments;
    /// A program's `argv[0]`.
    std::string programName = "main";
    /// Counted from the call. Reading and compiling have the job's own limit.
    std::chrono::milliseconds timeout = std::chrono::seconds(10);
    Clock clock = Clock::Wall;
    /// Whether each line is written out at once, even to a pipe.
    bool streamsLines = false;
    Engine engine = Engine::Jit;
    /// For the stepper: a limit that does not depend on the machine or its load. A call of the library counts for many.
    std::optional<std::uint64_t> mostSteps;
    /// If set, the source is a submission to this exercise.
    std::optional<Harness> harness;
    Linking linking;
    /// Whether an error refuses the run even in code that the call cannot reach.
    bool verifiesAll = false;
    /// For the stepper, which then finds the `wrongWrite`.
    std::optional<std::string> expectedOutput;

    friend auto fieldsOf(RunJob& self) {
        return std::tie(self.source, self.function, self.arguments, self.programName, self.timeout, self.clock,
                        self.streamsLines, self.engine, self.mostSteps, self.harness, self.linking, self.verifiesAll,
                        self.expectedOutput);
    }
};

} // namespace irloom
