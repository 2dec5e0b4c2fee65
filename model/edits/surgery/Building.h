#pragma once

#include "model/catalogue/Catalogue.h"
#include "model/journal/Transaction.h"

#include <optional>

namespace irloom {

/// Every recipe given here has been checked. A null successor becomes a new open block, and phis follow the edges.

/// Builds an instruction that is no terminator above `before`. With no `name` it is named after its opcode.
llvm::Instruction& insertAbove(Transaction& transaction, const Recipe& recipe, llvm::Instruction& before,
                               const std::optional<std::string>& name = std::nullopt);

/// Builds `recipe` in the place of `old`, whose id, name, metadata and uses it takes over.
/// If the type changes, the uses become holes.
llvm::Instruction& rebuild(Transaction& transaction, llvm::Instruction& old, Recipe recipe);

/// The same two, for an instruction that is in no block yet and has no name.
llvm::Instruction& insertAbove(Transaction& transaction, llvm::Instruction& fresh, llvm::Instruction& before,
                               const std::optional<std::string>& name);
llvm::Instruction& substitute(Transaction& transaction, llvm::Instruction& old, llvm::Instruction& fresh,
                              const std::optional<std::string>& name);

/// That `old` can be rebuilt as `recipe`.
llvm::Error checkRebuild(const llvm::Instruction& old, const Recipe& recipe);

/// An open block above `before`, or at the end. A number is added to a name that is taken.
llvm::BasicBlock& addOpenBlock(Transaction& transaction, llvm::Function& function, llvm::StringRef name = "block",
                               llvm::BasicBlock* before = nullptr);

/// Takes the block's terminator away.
void reopen(Transaction& transaction, llvm::BasicBlock& block);

/// Gives each ret that disagrees with the function its number in the right type, or else a hole.
void followReturnType(Transaction& transaction, llvm::Function& function);

/// A plain br. A null target is a new block.
Recipe branchTo(llvm::Function& host, llvm::BasicBlock* target);

} // namespace irloom
