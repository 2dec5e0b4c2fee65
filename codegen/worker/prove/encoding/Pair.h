#pragma once

#include <llvm/IR/Function.h>

#include <string>

namespace irloom::prove {

enum class Side : std::uint8_t { Source, Target };

/// Two valid definitions, in one module or in two. The question is whether the target refines the source.
struct Pair {
    const llvm::Function& source;
    const llvm::Function& target;

    const llvm::Function& operator[](Side side) const { return side == Side::Source ? source : target; }
    bool isInOneModule() const { return source.getParent() == target.getParent(); }
};

/// Thrown for what the encoding has no meaning for. `what` follows "The prover does not model".
struct Unmodelled {
    std::string what;
    const llvm::Value* place = nullptr;
};

} // namespace irloom::prove
