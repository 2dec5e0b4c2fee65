#pragma once

#include "codegen/jobs/RunResult.h"
#include "codegen/worker/step/machine/Cell.h"
#include "model/core/Refusal.h"

namespace irloom::step {

/// A sentence about a place in the program.
struct Note {
    const llvm::Value* place = nullptr;
    std::string text;

    friend bool operator==(const Note&, const Note&) = default;
};

/// Why an instruction cannot complete. It is thrown, so that the path of those that can pays nothing for it.
struct Stop {
    Outcome outcome = Outcome::UndefinedBehaviour;
    std::string message;
    /// The poison or undefined value at fault, if there is one.
    Taint taint;
    std::vector<Note> notes;
};

template <class... Arguments>
[[noreturn]] void undefinedBehaviour(const char* pattern, Arguments&&... arguments) {
    throw Stop{Outcome::UndefinedBehaviour,
               "Undefined behaviour: " + sentence(pattern, std::forward<Arguments>(arguments)...)};
}

[[noreturn]] inline void unsupported(const std::string& what) {
    throw Stop{Outcome::Unsupported, "The stepper does not model " + what + "."};
}

[[noreturn]] inline void passLimit(const std::string& message) {
    throw Stop{Outcome::Crashed, message};
}

/// For a use that needs a real value. `what` is the subject of a sentence.
[[noreturn]] inline void misuse(Taint taint, const std::string& what) {
    const char* state = taint.isPoison() ? "poison" : "not initialised";
    throw Stop{Outcome::UndefinedBehaviour, sentence("Undefined behaviour: {0} is {1}.", what, state), taint};
}

} // namespace irloom::step
