#pragma once

#include <llvm/TargetParser/Triple.h>

#include <string>

namespace irloom {

llvm::Triple hostTriple();

/// The machine that a module with this triple is for: this one, unless the triple names an architecture.
llvm::Triple machineOf(const llvm::Triple& stated);

/// The data layout of a module that states none.
std::string impliedLayout(const llvm::Triple& stated);
/// The layout from which the parser fills in each alignment that is left out. `layout` is empty if none is stated.
std::string layoutForParsing(llvm::StringRef triple, llvm::StringRef layout);

} // namespace irloom
