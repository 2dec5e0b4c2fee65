#pragma once

#include "codegen/worker/prove/encoding/Trace.h"
#include "codegen/worker/prove/encoding/World.h"

#include <llvm/IR/IntrinsicInst.h>

namespace irloom::prove {

/// The encoding of one instruction, or of a function's start, on one side.
struct Step {
    World& world;
    Side side;
    Trace& trace;
    State& state;
    /// The instruction, or else the function.
    const llvm::Value& place;
    const llvm::DataLayout& layout;
    /// The functions whose calls are being followed, outermost first.
    std::vector<const llvm::Function*> callees;

    const llvm::Function& function() const { return world.pair()[side]; }
    Objects& objects() const { return world.objects(); }
    bool isSource() const { return side == Side::Source; }

    Lanes valueOf(const llvm::Value& value);
    Lanes operand(unsigned index) { return valueOf(*llvm::cast<llvm::User>(place).getOperand(index)); }

    // Each adds to the trace, for the executions that are here. `what` is as the `Trace`'s lists are worded.

    /// "The code ...".
    void fault(const Term& condition, std::string what) { note(trace.faults, condition, std::move(what)); }
    /// "... depends on ...".
    void doubt(const Term& condition, std::string what) { note(trace.doubts, condition, std::move(what)); }
    /// "The prover does not model ...".
    void gap(const Term& condition, std::string what) { note(trace.gaps, condition, std::move(what)); }
    /// For a promise that the formulas leave out: the source may be undefined where they are not, and so may the
    /// target.
    void approximate(std::string what) { note(isSource() ? trace.doubts : trace.gaps, truth(true), std::move(what)); }
    /// Of the access that is being encoded, where the condition holds.
    void noteOddity(const Term& condition, std::string what);
    /// "... made by ...". Returns the lane with that poison.
    Lane poisoned(Lane lane, const Term& condition, std::string what);

    Term choice(const std::string& what, llvm::ArrayRef<Term> inputs, const Term& usual) {
        return world.choice(side, what, inputs, usual);
    }
    /// For the source any one value, and for the target poison: either way a proof holds for `undef` too.
    Lane undefined(Lane lane, const Term& condition, const std::string& what);
    [[noreturn]] void unmodelled(std::string what) const { throw Unmodelled{std::move(what), &place}; }

private:
    void note(std::vector<Cause>& causes, const Term& condition, std::string what) const;
};

/// Gives the lanes of a result from those of the first operands, and passes their poison on. A scalar operand stands
/// for every lane.
Lanes mapLanes(Step& step, unsigned arity, llvm::function_ref<Lane(llvm::ArrayRef<Lane>)> compute);
/// The bits of a scalar or a vector as one lane, and back.
Lane joinLanes(const Lanes& lanes, const llvm::DataLayout& layout);
Lanes splitLane(const Lane& whole, unsigned count, const llvm::DataLayout& layout);

// Each gives the result of an instruction or a constant expression, or nothing if that is not of its family.
std::optional<Lanes> encodeInteger(Step& step);
std::optional<Lanes> encodeIntegerIntrinsic(Step& step, const llvm::IntrinsicInst& call);
std::optional<Lanes> encodeFloat(Step& step);
std::optional<Lanes> encodeFloatIntrinsic(Step& step, const llvm::IntrinsicInst& call);
std::optional<Lanes> encodeSelection(Step& step);
std::optional<Lanes> encodePointer(Step& step);
std::optional<Lanes> encodeAccess(Step& step);
std::optional<Lanes> encodeMemoryIntrinsic(Step& step, const llvm::IntrinsicInst& call);
Lanes encodeCall(Step& step, const llvm::CallBase& call);
/// Of any family.
Lanes encode(Step& step);

Term isOfClass(const Term& bits, llvm::Type& type, llvm::FPClassTest classes);
/// Makes poison of what `nnan` and `ninf` rule out. `mayFlipZero` is for a value that is passed on as it is.
Lanes underFastMath(Step& step, Lanes lanes, llvm::Type& type, bool mayFlipZero = true);

/// What attributes promise of an argument or a result.
Lanes underAttributes(Step& step, Lanes lanes, llvm::Type& type, llvm::AttributeSet attributes);
Lanes underMetadata(Step& step, Lanes lanes, const llvm::Instruction& instruction);
void requireDefined(Step& step, const Lanes& lanes, const std::string& what);
Term isDereferenceable(Step& step, const Lane& pointer, const Term& size);
/// The pointer goes where the function cannot follow it.
void capture(Step& step, const Lanes& lanes);
void checkAccess(Step& step, const Lane& pointer, const Term& size, llvm::Align alignment, llvm::ModRefInfo kind);

/// In the order of their addresses.
Lanes bytesOf(const Lanes& lanes, llvm::Type& type, const llvm::DataLayout& layout);
Lanes fromBytes(Step& step, llvm::ArrayRef<Lane> bytes, llvm::Type& type);

} // namespace irloom::prove
