#pragma once

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/Module.h>

namespace irloom {

/// Passes on the call graph leave a dead function for later, as a shell whose body is only `unreachable`. This tells
/// those from the functions that were written so, or that a pass on the function itself has made so.
class Shells {
public:
    explicit Shells(const llvm::Module& module);

    void afterPassOn(const llvm::Function& function);
    /// Whether it has a body that is still part of the program.
    bool isLiveDefinition(const llvm::Function& function) const;
    /// Some shells are not valid.
    void erase(llvm::Module& module) const;

private:
    llvm::SmallPtrSet<const llvm::Function*, 4> m_lookAlikes;
};

} // namespace irloom
