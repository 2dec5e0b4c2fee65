#pragma once

#include "model/journal/Edit.h"

namespace irloom {

/// Turns a declaration into a definition with one open block.
struct AddBody {
    FunctionId function;

    std::string label() const { return "Add body"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Turns a definition into a declaration.
struct RemoveBody {
    FunctionId function;

    std::string label() const { return "Remove body"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// A copy below the original, with its comments and places and without debug info. Its calls keep their callees.
struct DuplicateFunction {
    FunctionId function;

    std::string label() const { return "Duplicate function"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
