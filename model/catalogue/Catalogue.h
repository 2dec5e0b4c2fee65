#pragma once

#include "model/catalogue/Recipe.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/NoFolder.h>

namespace irloom {

/// Leaves the new instruction outside any block: the journal puts it in.
struct NoInserter : llvm::IRBuilderDefaultInserter {
    void InsertHelper(llvm::Instruction*, const llvm::Twine&, llvm::BasicBlock::iterator) const override {}
};
using Builder = llvm::IRBuilder<llvm::NoFolder, NoInserter>;

/// How many of something an opcode takes.
struct Count {
    static constexpr unsigned any = std::numeric_limits<unsigned>::max();
    unsigned least = 0;
    unsigned most = least;
};

/// What the palette, the inspector and the legality check know of one opcode.
struct OpcodeInfo {
    Opcode opcode = Opcode::None;
    Category category = Category::Rare;
    std::string_view help;
    /// What a new result is called, if not after the opcode.
    std::string_view resultName;
    /// The last one also names any further operands.
    std::vector<std::string_view> operandNames;
    Count operands;
    Count blocks;

    /// Fills in what a fresh one from the palette has: holes, and valid defaults.
    void (*start)(Recipe&) = nullptr;
    /// The result's type, or why the recipe cannot be written as IR. The counts are right when it is called.
    llvm::Expected<llvm::Type*> (*check)(const Recipe&) = nullptr;
    /// For a checked recipe with no null block. Flags are set afterwards.
    llvm::Value* (*build)(Builder&, const Recipe&) = nullptr;
    /// Makes the rest suit the operand that was just wired, as far as holes allow. Optional.
    void (*adapt)(Recipe&, unsigned wired) = nullptr;
    /// Gives it the type that the user chose. Optional.
    void (*setType)(Recipe&, llvm::Type*) = nullptr;
    /// Adds one more index, argument, case or the like. Optional.
    void (*grow)(Recipe&) = nullptr;

    std::string_view name() const;
    std::string operandName(unsigned index) const;
    bool isTerminator() const { return llvm::Instruction::isTerminator(static_cast<unsigned>(opcode)); }
};

/// Every opcode, in the palette's order.
std::span<const OpcodeInfo> catalogue();
const OpcodeInfo& infoOf(Opcode opcode);
inline const OpcodeInfo& infoOf(const llvm::Instruction& instruction) {
    return infoOf(static_cast<Opcode>(instruction.getOpcode()));
}

/// The result's type, or why the recipe cannot be written as IR. IRBuilder itself checks nothing.
llvm::Expected<llvm::Type*> checkRecipe(const Recipe& recipe);
/// A new instruction in no block, from a checked recipe with no null block.
llvm::Instruction* buildRecipe(const Recipe& recipe, llvm::BasicBlock& destination);

/// The type that the inspector shows and `OpcodeInfo::setType` sets; null if there is none.
llvm::Type* principalType(const Recipe& recipe);

} // namespace irloom
