#pragma once

#include "codegen/jobs/PassTimeline.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/Hashing.h>

namespace llvm {
class Function;
class MachineFunction;
} // namespace llvm

namespace irloom {

/// What can be told of a function without printing it.
struct CodeSurvey {
    /// Equal for two that are shown alike.
    llvm::hash_code digest{};
    std::size_t instructions = 0;
    std::size_t spills = 0;
    std::size_t reloads = 0;
};

CodeSurvey surveyOf(const llvm::Function& function);
CodeSurvey surveyOf(const llvm::MachineFunction& function);

/// Prints one machine function again and again, with ids that last from pass to pass.
class MachineFreezer {
public:
    FrozenFunction freeze(const llvm::MachineFunction& function, const std::string& name);

private:
    /// LLVM reuses the memory of what it deletes, so an address counts only with something that stays as it is.
    using Identity = std::pair<const void*, std::uint64_t>;

    llvm::DenseMap<Identity, std::uint32_t> m_ids;
    /// Above the ids of IR.
    std::uint32_t m_last = 1U << 30;
};

} // namespace irloom
