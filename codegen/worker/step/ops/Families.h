#pragma once

#include "codegen/worker/step/machine/Execution.h"

namespace irloom::step {

/// If the instruction is of its family, each sets `detail.general`, and for a common case a faster `op.run`.
void decodeAddress(Op& op, Detail& detail);
void decodeCall(Op& op, Detail& detail);
void decodeCast(Op& op, Detail& detail);
void decodeControl(Op& op, Detail& detail);
void decodeFloat(Op& op, Detail& detail);
void decodeInteger(Op& op, Detail& detail);
void decodeIntrinsic(Op& op, Detail& detail);
void decodeMemory(Op& op, Detail& detail);
void decodeSelection(Op& op, Detail& detail);

/// Null unless the intrinsic is one of theirs.
Handler integerIntrinsic(llvm::Intrinsic::ID id);
Handler floatIntrinsic(llvm::Intrinsic::ID id);

/// Whether a value of the type is an integer or a pointer in one cell.
inline bool isWord(const llvm::Type& type) {
    return type.isIntOrPtrTy() && laneWidth(type) <= 64;
}

/// `spare` is 64 less the width.
inline std::int64_t toSigned(std::uint64_t bits, std::uint64_t spare) {
    return static_cast<std::int64_t>(bits << spare) >> spare;
}

/// Where an address that is about to be computed lies, if that is outside its object.
std::optional<std::string> describeStray(Machine& machine, const Op& op);

} // namespace irloom::step
