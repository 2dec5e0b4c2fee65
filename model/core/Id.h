#pragma once

#include <compare>
#include <concepts>
#include <cstdint>
#include <functional>

namespace llvm {
class Argument;
class BasicBlock;
class Function;
class GlobalValue;
class Instruction;
class Value;
} // namespace llvm

namespace irloom {

/// Whether every `From` is a `To`. Spelled out so that ids need no LLVM header.
template <class From, class To>
concept KindOf =
    std::same_as<To, llvm::Value> || (std::same_as<From, llvm::Function> && std::same_as<To, llvm::GlobalValue>);

/// Names a part of a module across edits, undo and redo. A default id names nothing.
template <class T>
class Id {
public:
    constexpr Id() = default;
    constexpr explicit Id(std::uint32_t number) : m_number(number) {}
    template <KindOf<T> Narrower>
    constexpr Id(Id<Narrower> other) : m_number(other.number()) {}

    constexpr std::uint32_t number() const { return m_number; }
    constexpr explicit operator bool() const { return m_number != 0; }
    friend constexpr auto operator<=>(Id, Id) = default;

    /// The same id as another kind. Looking it up finds nothing unless it is of that kind.
    template <class OtherId>
    constexpr OtherId as() const {
        return OtherId(m_number);
    }

private:
    std::uint32_t m_number = 0;
};

using ValueId = Id<llvm::Value>;
using GlobalId = Id<llvm::GlobalValue>;
using FunctionId = Id<llvm::Function>;
using ArgumentId = Id<llvm::Argument>;
using BlockId = Id<llvm::BasicBlock>;
using InstructionId = Id<llvm::Instruction>;

/// One operand of an instruction, counted in the order that they are printed, labels aside.
struct OperandSlot {
    InstructionId instruction;
    unsigned index = 0;
    friend auto operator<=>(const OperandSlot&, const OperandSlot&) = default;
};

/// One edge: a successor slot of a block's terminator.
struct EdgeId {
    BlockId from;
    unsigned successor = 0;
    friend auto operator<=>(const EdgeId&, const EdgeId&) = default;
};

/// The top left corner of a block that the user put somewhere.
struct Place {
    int x = 0;
    int y = 0;
    friend bool operator==(Place, Place) = default;
};

} // namespace irloom

template <class T>
struct std::hash<irloom::Id<T>> {
    std::size_t operator()(irloom::Id<T> id) const noexcept { return id.number(); }
};
