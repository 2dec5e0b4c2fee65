#pragma once

#include "model/exercise/Goal.h"

#include <llvm/ADT/SetVector.h>
#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Module.h>

namespace irloom {

/// How a module breaks a rule.
struct Breach {
    std::string message;
    /// The instruction at fault, if there is one.
    const llvm::Instruction* culprit = nullptr;
};

/// Holds a module, which need not be valid, to the rules of an exercise. A forbidden opcode counts wherever it is
/// written, and a required one only where it can make a difference to one of the exercise's calls.
class OpcodeUse {
public:
    /// Instructions and constants.
    using Code = llvm::SetVector<const llvm::User*>;

    using Given = llvm::SmallPtrSet<const llvm::GlobalValue*, 8>;

    /// With no `called` function, any may be called. What is `given` is the teacher's, and counts for no rule.
    OpcodeUse(llvm::Module& module, std::vector<const llvm::Function*> called, const Given& given);

    std::optional<Breach> breachOf(const OpcodeRule& rule) const;

private:
    const llvm::User* find(const Code& code, Opcode opcode, bool isInLoops) const;
    std::optional<Breach> whyPresent(Opcode opcode, bool isInLoops) const;
    std::optional<Breach> whyAbsent(Opcode opcode, bool isInLoops) const;

    Code m_written;
    Code m_live;
    Code m_repeated;
};

} // namespace irloom
