#pragma once

#include "model/journal/Edit.h"

#include <llvm/IR/GlobalVariable.h>

namespace irloom {

struct AddVariable {
    /// Bare.
    std::string name;
    llvm::Constant* initializer = nullptr;
    bool isConstant = false;

    std::string label() const { return "Add global"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Sets what a global variable holds. Its address stays the same value, so no use changes.
struct SetContents {
    GlobalId variable;
    llvm::Type* type = nullptr;
    /// Of that type, or null for a variable that another module defines.
    llvm::Constant* initializer = nullptr;

    std::string label() const { return "Change global"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

struct SetConstness {
    GlobalId variable;
    bool isConstant = false;

    std::string label() const { return "Change constness"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

struct SetVariableAlignment {
    GlobalId variable;
    llvm::MaybeAlign alignment;

    std::string label() const { return "Change alignment"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// The zero of a type that a global variable can hold.
llvm::Expected<llvm::Constant*> zeroOf(llvm::Type* type);

/// Keeps an integer or a float that the new type can hold, and starts from zero otherwise.
llvm::Expected<SetContents> retyping(const Snapshot& snapshot, const llvm::GlobalVariable& variable, llvm::Type* type);

/// The bytes of a variable that holds a string, less any closing zero.
std::optional<std::string> stringIn(const llvm::GlobalVariable& variable);
/// Gives such a variable other bytes and the length that they need, and a closing zero if it had one.
SetContents rewording(const Snapshot& snapshot, const llvm::GlobalVariable& variable, llvm::StringRef bytes);

} // namespace irloom
