#pragma once

#include "codegen/worker/passes/Plugins.h"

#include <llvm/Support/Error.h>

#include <functional>

namespace llvm {
class Instruction;
class Module;
} // namespace llvm

namespace irloom {

/// One run of a pass that is more than a wrapper of others.
struct PassRun {
    /// As a pipeline spells it.
    std::string pass;
    /// The names of the functions that it runs on. None for a pass on the module.
    std::vector<std::string> functions;
    /// Set for a pass on a function or a loop, which can change no other function.
    const llvm::Function* function = nullptr;
    /// How many passes have ended, this one included once it has.
    std::size_t passesRun = 0;
    /// The name of its plugin's file, if it is known to have one.
    std::string plugin;
};

struct PassObserver {
    std::function<void(const PassRun&)> starting;
    std::function<void(const PassRun&, bool mayHaveChanged)> ended;
    /// `findSubject` gives the instruction that the remark is about, or null.
    std::function<void(Remark, llvm::function_ref<const llvm::Instruction*()> findSubject)> remarked;
};

/// Runs a pipeline as `opt` does, and returns it as it was given to LLVM: see `spellPipeline`.
/// The module must be valid. Only for the worker: a pass may crash or hang.
llvm::Expected<std::string> optimise(llvm::Module& module, const PipelineJob& job, const Plugins& plugins,
                                     const PassObserver& observer);

/// Gives a module that names no target that of this machine, and so vectors and costs.
void borrowHostTarget(llvm::Module& module);

} // namespace irloom
