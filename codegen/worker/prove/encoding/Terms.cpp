#include "codegen/worker/prove/encoding/Terms.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

namespace irloom::prove {

namespace {

bool isOperation(const Term& term, Z3_decl_kind kind) {
    return term.is_app() && term.decl().decl_kind() == kind;
}

bool isValue(const Term& term) {
    return term.is_numeral() || term.is_true() || term.is_false();
}

bool areOpposite(const Term& first, const Term& second) {
    return (first.is_not() && z3::eq(first.arg(0), second)) || (second.is_not() && z3::eq(second.arg(0), first));
}

std::pair<Term, std::uint64_t> splitOffset(const Term& address) {
    if (isOperation(address, Z3_OP_BADD) && address.num_args() == 2 && address.arg(1).is_numeral())
        return {address.arg(0), address.arg(1).get_numeral_uint64()};
    return {address, 0};
}

} // namespace

z3::context& smt() {
    static auto* const context = new z3::context;
    return *context;
}

Term truth(bool value) {
    return smt().bool_val(value);
}

Term number(std::uint64_t value, unsigned width) {
    return smt().bv_val(value, width);
}

Term number(const llvm::APInt& value) {
    if (value.getBitWidth() <= 64)
        return number(value.getZExtValue(), value.getBitWidth());
    return smt().bv_val(llvm::toString(value, 10, false).c_str(), value.getBitWidth());
}

Term no(const Term& condition) {
    if (isValue(condition))
        return truth(condition.is_false());
    return condition.is_not() ? condition.arg(0) : !condition;
}

Term both(const Term& first, const Term& second) {
    if (first.is_false() || second.is_true() || z3::eq(first, second))
        return first;
    if (second.is_false() || first.is_true())
        return second;
    return areOpposite(first, second) ? truth(false) : first && second;
}

Term either(const Term& first, const Term& second) {
    if (first.is_true() || second.is_false() || z3::eq(first, second))
        return first;
    if (second.is_true() || first.is_false())
        return second;
    // The two ways out of a branch, joined again.
    if (first.is_and() && second.is_and() && z3::eq(first.arg(0), second.arg(0)) &&
        areOpposite(first.arg(1), second.arg(1)))
        return first.arg(0);
    return areOpposite(first, second) ? truth(true) : first || second;
}

Term choose(const Term& condition, const Term& then, const Term& otherwise) {
    if (z3::eq(then, otherwise) || condition.is_true())
        return then;
    if (condition.is_false())
        return otherwise;
    if (then.is_true() || then.is_false())
        return then.is_true() ? either(condition, otherwise) : both(no(condition), otherwise);
    return otherwise.is_false() ? both(condition, then) : z3::ite(condition, then, otherwise);
}

Term equal(const Term& first, const Term& second) {
    if (z3::eq(first, second) || (isValue(first) && isValue(second)))
        return truth(z3::eq(first, second));
    return first == second;
}

Term folded(const Term& term) {
    for (unsigned index = 0; index < term.num_args(); ++index) {
        if (!isValue(term.arg(index)))
            return term;
    }
    return term.num_args() == 0 ? term : term.simplify();
}

Term isSet(const Term& bit) {
    const bool isCondition = bit.is_ite() && bit.arg(1).is_numeral() && bit.arg(2).is_numeral();
    return isCondition ? choose(bit.arg(0), isSet(bit.arg(1)), isSet(bit.arg(2))) : equal(bit, number(1, 1));
}

Term resized(const Term& bits, unsigned width, bool isSigned) {
    if (width <= widthOf(bits))
        return slice(bits, 0, width);
    return folded(isSigned ? z3::sext(bits, width - widthOf(bits)) : z3::zext(bits, width - widthOf(bits)));
}

Term slice(const Term& bits, unsigned low, unsigned width) {
    return width == widthOf(bits) ? bits : folded(bits.extract(low + width - 1, low));
}

Term joined(llvm::ArrayRef<Term> parts) {
    // The bytes of one value, as they come back from memory.
    if (isOperation(parts.front(), Z3_OP_EXTRACT)) {
        const Term whole = parts.front().arg(0);
        unsigned low = 0;
        const auto isNextPart = [&](const Term& part) {
            return isOperation(part, Z3_OP_EXTRACT) && z3::eq(part.arg(0), whole) &&
                   part.lo() == std::exchange(low, part.hi() + 1);
        };
        if (llvm::all_of(parts, isNextPart))
            return slice(whole, 0, low);
    }
    Term whole = parts.front();
    for (const Term& part : parts.drop_front())
        whole = folded(z3::concat(part, whole));
    return whole;
}

llvm::APInt valueOf(const Term& numeral) {
    return {widthOf(numeral), Z3_get_numeral_string(smt(), numeral), 10};
}

Term offsetBy(const Term& address, std::uint64_t offset) {
    const auto [start, former] = splitOffset(address);
    const Term sum = number(former + offset, widthOf(address));
    return sum.get_numeral_uint64() == 0 ? start : folded(start + sum);
}

Term distance(const Term& address, const Term& start) {
    const auto [first, firstOffset] = splitOffset(address);
    const auto [second, secondOffset] = splitOffset(start);
    return z3::eq(first, second) ? number(firstOffset - secondOffset, widthOf(address)) : folded(address - start);
}

Term fresh(const z3::sort& sort) {
    return {smt(), Z3_mk_fresh_const(smt(), "v", sort)};
}

Term unknown(const std::string& name, llvm::ArrayRef<Term> arguments, const z3::sort& result) {
    z3::sort_vector sorts(smt());
    z3::expr_vector values(smt());
    for (const Term& argument : arguments) {
        sorts.push_back(argument.get_sort());
        values.push_back(argument);
    }
    return smt().function(name.c_str(), sorts, result)(values);
}

void forEachPart(const Term& term, llvm::function_ref<void(const Term&)> visit) {
    llvm::DenseSet<unsigned> seen;
    for (std::vector<Term> waiting{term}; !waiting.empty();) {
        const Term part = waiting.back();
        waiting.pop_back();
        if (!seen.insert(part.id()).second)
            continue;
        visit(part);
        for (unsigned index = 0; index < part.num_args(); ++index)
            waiting.push_back(part.arg(index));
    }
}

Lane choose(const Term& condition, const Lane& then, const Lane& otherwise) {
    return {choose(condition, then.bits, otherwise.bits), choose(condition, then.poison, otherwise.poison),
            choose(condition, then.object, otherwise.object), choose(condition, then.parameter, otherwise.parameter),
            choose(condition, then.isUninitialised, otherwise.isUninitialised)};
}

Lanes choose(const Term& condition, const Lanes& then, const Lanes& otherwise) {
    Lanes lanes;
    for (const auto& [first, second] : llvm::zip_equal(then, otherwise))
        lanes.push_back(choose(condition, first, second));
    return lanes;
}

Term refines(const Lane& before, const Lane& after) {
    const Term keepsObject =
        either(equal(before.object, after.object), equal(before.bits, number(0, widthOf(before.bits))));
    return either(before.poison, both(no(after.poison), both(equal(before.bits, after.bits), keepsObject)));
}

Term refines(const Lanes& before, const Lanes& after) {
    Term all = truth(true);
    for (const auto& [first, second] : llvm::zip_equal(before, after))
        all = both(all, refines(first, second));
    return all;
}

} // namespace irloom::prove
