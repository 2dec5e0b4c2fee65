#pragma once

#include "codegen/jobs/PassTimeline.h"
#include "codegen/worker/passes/Shells.h"

#include <llvm/IR/Module.h>

#include <chrono>
#include <functional>

namespace irloom {

/// Gives the steps of a pipeline their verdicts, by keeping a copy of the module as the last step left it.
class StepProver {
public:
    /// `willTake` hears how long the next proof may last.
    StepProver(const llvm::Module& module, const Shells& shells, std::chrono::milliseconds budget,
               std::function<void(std::chrono::milliseconds)> willTake);

    /// `isOnFunction` is for a pass that may know nothing of the function's callers.
    void judge(PassStep& step, bool isOnFunction);

private:
    void copyModule();
    std::pair<ProofVerdict, std::string> verdictOn(const FunctionVersion& change, bool isOnFunction) const;

    const llvm::Module& m_module;
    const Shells& m_shells;
    std::chrono::milliseconds m_budget;
    std::function<void(std::chrono::milliseconds)> m_willTake;
    /// Null if the module cannot be copied.
    std::unique_ptr<llvm::Module> m_before;
};

} // namespace irloom
