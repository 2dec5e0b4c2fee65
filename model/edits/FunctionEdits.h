#pragma once

#include "model/journal/Edit.h"

#include <optional>

namespace llvm {
class Type;
}

namespace irloom {

struct Parameter {
    llvm::Type* type = nullptr;
    /// Bare, and empty for none.
    std::string name;
    /// Which parameter it was before a change; none if it is new.
    std::optional<unsigned> formerIndex;
};

struct Signature {
    /// Bare.
    std::string name;
    llvm::Type* result = nullptr;
    std::vector<Parameter> parameters;
    bool isVariadic = false;
};

Signature signatureOf(const llvm::Function& function);

/// A definition starts with one open block.
struct AddFunction {
    Signature signature;
    bool isDeclaration = false;

    std::string label() const { return "Add function"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Calls and rets follow. A number takes the new type if that can hold it, and any other value gives way to a hole.
struct ChangeSignature {
    FunctionId function;
    Signature signature;

    std::string label() const { return "Change signature"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
