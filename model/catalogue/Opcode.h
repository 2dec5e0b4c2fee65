#pragma once

#include <cstdint>

namespace irloom {

/// LLVM's opcodes, with LLVM's numbers.
enum class Opcode : std::uint8_t {
    None = 0,
#define HANDLE_INST(number, name, type) name = (number),
#include <llvm/IR/Instruction.def>
};

/// The palette's groups, in its order.
enum class Category : std::uint8_t {
    ControlFlow,
    Arithmetic,
    Compare,
    Memory,
    Bitwise,
    Casts,
    Aggregates,
    Atomics,
    Exceptions,
    Rare,
};

} // namespace irloom
