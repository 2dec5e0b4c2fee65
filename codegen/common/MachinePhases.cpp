#include "codegen/common/MachinePhases.h"

#include <llvm/ADT/STLForwardCompat.h>
#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSwitch.h>

#include <array>

namespace irloom {

MachinePhase phaseOf(llvm::StringRef pass) {
    using enum MachinePhase;
    return llvm::StringSwitch<MachinePhase>(pass)
        .Case("finalize-isel", Other)
        .EndsWith("-isel", Selection)
        .Case("instruction-select", Selection)
        .Case("phi-node-elimination", PhiElimination)
        .Cases({"greedy", "regallocbasic"}, Allocation)
        .Cases({"virtregrewriter", "regallocfast"}, Assignment)
        .Case("prologepilog", FrameLowering)
        .Default(Other);
}

llvm::StringRef phaseNameOf(llvm::StringRef pass) {
    constexpr std::array names{"",
                               "Instruction selection",
                               "Phi elimination",
                               "Splitting and spilling",
                               "Register allocation",
                               "Frame lowering"};
    return names.at(llvm::to_underlying(phaseOf(pass)));
}

llvm::StringRef machineExplanationOf(llvm::StringRef pass) {
    switch (phaseOf(pass)) {
    case MachinePhase::Selection:
        return "Covers the IR with the target's instructions, still in SSA form, on virtual registers.";
    case MachinePhase::PhiElimination:
        return "Leaves SSA form: each phi becomes a copy in each block that leads to it.";
    case MachinePhase::Allocation:
        return "The allocator keeps on the stack what gets no register.";
    case MachinePhase::Assignment:
        return "Replaces each virtual register by one of the machine.";
    case MachinePhase::FrameLowering:
        return "Adds the prologue and epilogue, and gives stack slots addresses.";
    case MachinePhase::Other:
        break;
    }
    static const llvm::StringMap<llvm::StringRef> sentences{
        {"(preparation)", "Lowers what the code generator does not take, such as coroutines."},
        {"block-placement", "Orders the blocks so that the likely way falls through."},
        {"branch-folder", "Merges equal ends of blocks, and removes needless jumps."},
        {"canon-freeze+loop-reduce", "Rewrites the counters and addresses of loops to suit the target."},
        {"codegenprepare", "Reshapes the IR for selection, which sees one block at a time."},
        {"dead-mi-elimination", "Removes instructions whose results nothing uses."},
        {"early-machinelicm", "Moves instructions that do not change out of their loops."},
        {"finalize-isel", "Expands the pseudo-instructions of selection that need blocks of their own."},
        {"irtranslator", "Turns the IR into generic machine instructions, for GlobalISel to select from."},
        {"legalizer", "Replaces generic instructions and types that the target lacks."},
        {"machine-cp", "Reads a copy's source in place of its result, and removes copies that are left unused."},
        {"machine-cse", "Reuses a result in place of computing it again."},
        {"machine-scheduler", "Reorders the instructions of a block, to hide latency and to need fewer registers."},
        {"machine-sink", "Moves an instruction down into the only branch that needs it."},
        {"peephole-opt", "Folds loads, constants and comparisons into the instructions beside them."},
        {"postrapseudos", "Turns each COPY that is left into a real move."},
        {"regbankselect", "Chooses a kind of register, such as integer or vector, for each value."},
        {"register-coalescer", "Removes a copy by giving both of its sides one register."},
        {"stack-slot-coloring", "Lets spilled values that are never live together share a stack slot."},
        {"twoaddressinstruction", "Adds a copy before each instruction that overwrites one of its operands."},
    };
    return sentences.lookup(pass);
}

} // namespace irloom
