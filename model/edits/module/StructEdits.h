#pragma once

#include "model/journal/Edit.h"

namespace llvm {
class StructType;
}

namespace irloom {

/// A named struct has no id, so these go by its bare name.

struct AddStruct {
    std::string name;
    /// A literal struct with the fields, or null for an opaque one.
    llvm::StructType* body = nullptr;

    std::string label() const { return "Add struct"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

struct RenameStruct {
    std::string name;
    std::string newName;

    std::string label() const { return "Rename struct"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// Refused while anything uses it.
struct DeleteStruct {
    std::string name;

    std::string label() const { return "Delete struct"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

/// The literal struct with the same fields, or null for an opaque one.
llvm::StructType* bodyOf(const llvm::StructType& type);

/// The module's text with another body for the struct, if that still parses. LLVM cannot change a body in place, so
/// this is for `Document::replaceText`.
llvm::Expected<std::string> textWithBody(const Snapshot& snapshot, const std::string& name, llvm::StructType* body);

} // namespace irloom
