#pragma once

#include "model/journal/Edit.h"

#include <llvm/IR/GlobalValue.h>

namespace irloom {

using Linkage = llvm::GlobalValue::LinkageTypes;

struct LinkageInfo {
    Linkage linkage;
    std::string_view name;
    std::string_view help;
};

/// Those that IR allows for this kind of global.
std::vector<LinkageInfo> linkagesFor(const llvm::GlobalValue& global);

/// Sets the linkage, and the visibility and storage class that it implies.
void relink(Transaction& transaction, llvm::GlobalValue& global, Linkage linkage);

/// For a global that just gained or lost its definition: drops what only the other kind can have.
void followDefinition(Transaction& transaction, llvm::GlobalObject& global);

struct SetLinkage {
    GlobalId global;
    Linkage linkage = llvm::GlobalValue::ExternalLinkage;

    std::string label() const { return "Change linkage"; }
    llvm::Error check(const Snapshot& snapshot) const;
    llvm::Expected<ValueId> perform(Transaction& transaction) const;
};

} // namespace irloom
