#pragma once

#include <llvm/ADT/APInt.h>
#include <llvm/ADT/ArrayRef.h>
#include <llvm/ADT/SmallVector.h>

#include <z3++.h>

namespace irloom::prove {

using Term = z3::expr;

/// The worker has one context for all its proofs.
z3::context& smt();

// These fold what is constant or alike, so that a formula has only the parts that can matter.

Term truth(bool value);
Term number(std::uint64_t value, unsigned width);
Term number(const llvm::APInt& value);
Term no(const Term& condition);
Term both(const Term& first, const Term& second);
Term either(const Term& first, const Term& second);
Term choose(const Term& condition, const Term& then, const Term& otherwise);
Term equal(const Term& first, const Term& second);
/// Its value if all its operands are constants.
Term folded(const Term& term);

inline Term whenever(const Term& premise, const Term& conclusion) {
    return either(no(premise), conclusion);
}
inline unsigned widthOf(const Term& bits) {
    return bits.get_sort().bv_size();
}
inline Term bitOf(const Term& condition) {
    return choose(condition, number(1, 1), number(0, 1));
}
Term isSet(const Term& bit);
Term resized(const Term& bits, unsigned width, bool isSigned = false);
Term slice(const Term& bits, unsigned low, unsigned width);
/// The first is lowest.
Term joined(llvm::ArrayRef<Term> parts);
llvm::APInt valueOf(const Term& numeral);

Term offsetBy(const Term& address, std::uint64_t offset);
/// `address` less `start`: a constant if both are offsets from one term.
Term distance(const Term& address, const Term& start);

/// A variable that no other is.
Term fresh(const z3::sort& sort);
inline Term freshBits(unsigned width) {
    return fresh(smt().bv_sort(width));
}
inline Term freshTruth() {
    return fresh(smt().bool_sort());
}
/// Applies a function of which nothing is known but its name.
Term unknown(const std::string& name, llvm::ArrayRef<Term> arguments, const z3::sort& result);

/// Visits each distinct part of a term once.
void forEachPart(const Term& term, llvm::function_ref<void(const Term&)> visit);

inline constexpr unsigned objectBits = 12;
inline constexpr unsigned parameterBits = 4;

/// A scalar, a lane of a vector, or a byte of memory.
struct Lane {
    /// Arbitrary, but a function of the inputs, where it is poison.
    Term bits = number(0, 1);
    Term poison = truth(false);
    /// Of a pointer: the object that it may reach, and one more than the index of the parameter that it is based on.
    Term object = number(0, objectBits);
    Term parameter = number(0, parameterBits);
    /// Only in memory.
    Term isUninitialised = truth(false);
};

/// The scalars of a value, in order.
using Lanes = llvm::SmallVector<Lane, 1>;

Lane choose(const Term& condition, const Lane& then, const Lane& otherwise);
Lanes choose(const Term& condition, const Lanes& then, const Lanes& otherwise);

/// Whether `after` may stand where `before` did. A null pointer may stand for any other of that address.
Term refines(const Lane& before, const Lane& after);
Term refines(const Lanes& before, const Lanes& after);

} // namespace irloom::prove
