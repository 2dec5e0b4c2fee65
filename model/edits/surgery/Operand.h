#pragma once

#include "model/core/Id.h"

#include <variant>

namespace llvm {
class Type;
}

namespace irloom {

/// An operand still to be chosen. Where it replaces an operand, a null type means that operand's.
struct Hole {
    llvm::Type* type = nullptr;
};

/// A constant, inline assembly or metadata: a value that the context owns.
struct Literal {
    llvm::Value* value = nullptr;
};

using Operand = std::variant<ValueId, Literal, Hole>;

/// Where in a block an instruction goes.
struct Position {
    BlockId block;
    /// None for just above the terminator.
    InstructionId before;
    friend bool operator==(Position, Position) = default;
};

} // namespace irloom
