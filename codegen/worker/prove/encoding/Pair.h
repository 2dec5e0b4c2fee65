#pragma once

#include <llvm/IR/Function.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

#include <string>

namespace irloom::prove {

enum class Side : std::uint8_t { Source, Target };

inline std::size_t indexOf(Side side) {
    return static_cast<std::size_t>(side);
}

inline bool isRealCall(const llvm::Instruction& instruction) {
    return llvm::isa<llvm::CallBase>(instruction) && !llvm::isa<llvm::IntrinsicInst>(instruction);
}

/// Two valid definitions, in one module or in two. The question is whether the target refines the source.
struct Pair {
    const llvm::Function& source;
    const llvm::Function& target;

    const llvm::Function& operator[](Side side) const { return side == Side::Source ? source : target; }
    bool isInOneModule() const { return source.getParent() == target.getParent(); }
    bool has(llvm::function_ref<bool(const llvm::Instruction&)> is) const {
        return llvm::any_of(llvm::instructions(source), is) || llvm::any_of(llvm::instructions(target), is);
    }
};

/// Thrown for what the encoding has no meaning for. `what` follows "The prover does not model".
struct Unmodelled {
    std::string what;
    const llvm::Value* place = nullptr;
};

} // namespace irloom::prove
