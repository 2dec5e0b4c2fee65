#pragma once

#include <llvm/ADT/StringRef.h>

#include <cstdint>

namespace irloom {

/// The steps of the code generator that courses teach.
enum class MachinePhase : std::uint8_t { Other, Selection, PhiElimination, Allocation, Assignment, FrameLowering };

/// These take a pass by the name that `llc` has for it.
MachinePhase phaseOf(llvm::StringRef pass);
/// Empty for a pass of no phase.
llvm::StringRef phaseNameOf(llvm::StringRef pass);
/// A sentence for each of the usual passes, and nothing for the others.
llvm::StringRef machineExplanationOf(llvm::StringRef pass);

} // namespace irloom
