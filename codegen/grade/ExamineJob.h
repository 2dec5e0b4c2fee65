#pragma once

#include "codegen/files/Source.h"
#include "codegen/worker/Channel.h"
#include "model/exercise/Goal.h"

namespace irloom {

inline auto fieldsOf(OpcodeRule& self) {
    return std::tie(self.kind, self.opcodes, self.isInLoops);
}

inline auto fieldsOf(Expectation& self) {
    return std::tie(self.function, self.arguments, self.result);
}

/// Why a goal is not met.
struct Shortfall {
    std::string message;
    Location location;
    friend auto fieldsOf(Shortfall& self) { return std::tie(self.message, self.location); }
};

/// What a module has for one of an exercise's calls.
struct Callee {
    /// Such as `i32 (i32, ptr)`. Empty if there is no such function.
    std::string type;
    /// Why it cannot be given the call's arguments, if so.
    std::string mismatch;
    friend auto fieldsOf(Callee& self) { return std::tie(self.type, self.mismatch); }
};

struct Examination {
    /// If not, only `unsoundness` is given.
    bool isReadable = false;
    std::optional<Shortfall> unsoundness;
    /// One for each of the job's rules, and one for each of its calls.
    std::vector<std::optional<Shortfall>> breaches;
    std::vector<Callee> callees;
    friend auto fieldsOf(Examination& self) {
        return std::tie(self.isReadable, self.unsoundness, self.breaches, self.callees);
    }
};

/// Finds all that can be said of a solution without running it.
struct ExamineJob {
    static constexpr std::string_view kind = "examine";
    using Event = NoEvent;
    using Reply = Examination;

    /// Text or bitcode.
    std::string source;
    std::vector<OpcodeRule> rules;
    std::vector<Expectation> calls;

    static ExamineJob of(std::string source, llvm::ArrayRef<Goal> goals);
    friend auto fieldsOf(ExamineJob& self) { return std::tie(self.source, self.rules, self.calls); }
};

[[noreturn]] void perform(const ExamineJob& job, Channel& channel);

} // namespace irloom
