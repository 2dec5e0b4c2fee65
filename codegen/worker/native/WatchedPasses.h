#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/IR/LegacyPassManager.h>

#include <functional>
#include <string>

namespace llvm {
class MachineFunction;
}

namespace irloom {

class Tracer;

/// Each may be left out, and neither changes the code.
struct CodeWatch {
    Tracer* tracer = nullptr;
    /// The machine function is null before selection, and once its code is printed. The pass has `llc`'s name for it.
    std::function<void(const std::string& pass, const llvm::Function&, const llvm::MachineFunction*)> afterPass;
};

/// Takes the code generator's passes, and puts one that only looks after each.
class WatchedPasses : public llvm::legacy::PassManager {
public:
    /// The watch outlives this.
    explicit WatchedPasses(const CodeWatch& watch);

    void add(llvm::Pass* pass) override;

private:
    const CodeWatch& m_watch;
    /// The passes since the last look.
    std::string m_unseen = "(preparation)";
    bool m_isInLoopPasses = false;
};

} // namespace irloom
