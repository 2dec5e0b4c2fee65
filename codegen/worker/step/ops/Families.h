#pragma once

#include "codegen/worker/step/machine/Execution.h"

#include <llvm/Support/KnownBits.h>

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
void decodeUnwinding(Op& op, Detail& detail);

/// Fills in what a call promises of its arguments and its result.
void decodeContracts(Detail& detail);

/// Null unless the intrinsic is one of theirs.
Handler integerIntrinsic(llvm::Intrinsic::ID id);
Handler memoryIntrinsic(llvm::Intrinsic::ID id);
Handler floatIntrinsic(llvm::Intrinsic::ID id);

/// Whether a value of the type is an integer or a pointer in one cell.
inline bool isWord(const llvm::Type& type) {
    return type.isIntOrPtrTy() && laneWidth(type) <= 64;
}

/// `spare` is 64 less the width.
inline std::int64_t toSigned(std::uint64_t bits, std::uint64_t spare) {
    return static_cast<std::int64_t>(bits << spare) >> spare;
}

inline llvm::KnownBits knownBitsOf(const Lane& lane) {
    llvm::KnownBits known(lane.bits.getBitWidth());
    known.One = lane.bits;
    known.Zero = ~(lane.bits | lane.unknown);
    return known;
}

inline Lane laneOf(const llvm::KnownBits& known, Taint why) {
    return {known.One, ~(known.One | known.Zero), why};
}

/// The taint of the first that has undefined bits, unless one is poison.
inline Taint undefinedAmong(llvm::ArrayRef<Lane> lanes) {
    Taint found;
    for (const Lane& lane : llvm::reverse(lanes)) {
        if (lane.taint.isPoison())
            return {};
        found = lane.taint ? lane.taint : found;
    }
    return found;
}

/// Where an address that is about to be computed lies, if that is outside its object.
std::optional<std::string> describeStray(Machine& machine, const Op& op);

} // namespace irloom::step
