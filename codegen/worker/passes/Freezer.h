#pragma once

#include "codegen/worker/passes/Identities.h"

#include <llvm/IR/ModuleSlotTracker.h>

namespace irloom {

/// Prints functions of a module that passes are changing.
class Freezer {
public:
    struct Frozen {
        /// An encoded `FrozenFunction`.
        std::string bytes;
        /// Equal for two that print alike.
        llvm::hash_code digest{};
        std::size_t instructions = 0;
    };

    /// Without identities, what it freezes has no lines.
    Freezer(const llvm::Module& module, Identities* identities);

    Frozen freeze(const llvm::Function& function);
    Frozen freezeGlobals();

private:
    std::string print(const llvm::GlobalValue& global);

    const llvm::Module& m_module;
    Identities* m_identities;
    /// Never renewed, so that metadata and attribute groups keep their numbers from one pass to the next.
    llvm::ModuleSlotTracker m_slots;
    llvm::Module m_emptyModule;
    bool m_hasUnnamedStructs;
};

} // namespace irloom
