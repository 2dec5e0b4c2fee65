#pragma once

#include "model/journal/Edit.h"

#include <llvm/IR/Function.h>

namespace irloom {

/// Direct calls follow, since a call with another convention is undefined.
struct SetConvention {
    FunctionId function;
    llvm::CallingConv::ID convention = llvm::CallingConv::C;

    std::string label() const { return "Change calling convention"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Those of the function, its result and its parameters.
struct SetAttributes {
    FunctionId function;
    llvm::AttributeList attributes;

    std::string label() const { return "Change attributes"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

struct SetCollector {
    FunctionId function;
    /// Empty for none.
    std::string strategy;

    std::string label() const { return "Change garbage collector"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

struct SetPersonality {
    FunctionId function;
    /// Null for none.
    llvm::Constant* personality = nullptr;

    std::string label() const { return "Change personality"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// `SetPersonality` with no function, for another edit to use unchecked.
void clearPersonality(Transaction& transaction, llvm::Function& function);

} // namespace irloom
