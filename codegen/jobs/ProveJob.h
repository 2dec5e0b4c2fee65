#pragma once

#include "codegen/jobs/ProofVerdict.h"
#include "codegen/jobs/Reading.h"
#include "model/core/Positions.h"

#include <chrono>

namespace irloom {

/// A change to the target after which the proof goes through.
struct Mend {
    enum class Kind : std::uint8_t { DropFlags, FreezeOperand };

    Kind kind = Kind::DropFlags;
    TextPosition instruction;
    /// In LLVM's order.
    unsigned operand = 0;
};

struct Proof {
    /// The two functions, each with its `@`.
    std::string source;
    std::string target;
    ProofVerdict verdict = ProofVerdict::Unknown;
    /// For `Bounded`: how many iterations of all loops together were covered.
    std::optional<unsigned> bound;
    /// For `Refuted`: the counterexample, as `RunJob::arguments` takes it if `canBeRun`.
    std::vector<std::string> arguments;
    /// False if it also needs particular memory, or a callee that behaves in a particular way.
    bool canBeRun = false;
    /// One or two sentences. Lines in it are those of the texts.
    std::string message;
    /// The instruction of the target that is at fault, if one is.
    Location culprit;
    std::vector<Mend> mends;

    friend auto fieldsOf(Proof& self) {
        return std::tie(self.source, self.target, self.verdict, self.bound, self.arguments, self.canBeRun, self.message,
                        self.culprit, self.mends);
    }
};

struct Proofs {
    /// Why nothing was tried: a text does not parse or verify, or lacks a function.
    std::vector<Diagnostic> errors;
    bool errorsAreInAfter = false;
    std::vector<Proof> proofs;

    friend auto fieldsOf(Proofs& self) { return std::tie(self.errors, self.errorsAreInAfter, self.proofs); }
};

/// Decides whether functions refine others. It keeps its own time, and tells the client's clock so.
struct ProveJob {
    static constexpr std::string_view kind = "prove";
    using Event = NoEvent;
    using Reply = Proofs;

    /// Text or bitcode.
    std::string source;
    /// The module with the targets, unless that is `source` too.
    std::optional<std::string> after;
    /// With or without `@`. In one module they are `@src` and `@tgt` unless given. In two, one name stands for both,
    /// and with none each function that both define is compared with its namesake.
    std::optional<std::string> sourceFunction;
    std::optional<std::string> targetFunction;
    /// For each pair, in the solver's own units of work, of which about so many seconds' worth are allowed.
    std::chrono::milliseconds budget = std::chrono::seconds(10);
    bool findsMends = false;

    friend auto fieldsOf(ProveJob& self) {
        return std::tie(self.source, self.after, self.sourceFunction, self.targetFunction, self.budget,
                        self.findsMends);
    }
};

} // namespace irloom
