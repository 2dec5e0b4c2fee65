#pragma once

#include "model/catalogue/Form.h"

namespace irloom {

struct FlagInfo {
    Flag flag;
    /// As IR spells it.
    std::string_view name;
    std::string_view help;
    bool (*appliesTo)(const llvm::Instruction&);
    bool (*isSet)(const llvm::Instruction&);
    void (*set)(llvm::Instruction&);
};

std::span<const FlagInfo> allFlags();

Flags flagsOf(const llvm::Instruction& instruction);
/// Sets on a new instruction those of `flags` that it can carry.
void setFlags(llvm::Instruction& instruction, Flags flags);

} // namespace irloom
