#include "codegen/worker/analysis/Formula.h"

#include "model/core/Refusal.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolutionExpressions.h>

namespace irloom {
namespace {

using llvm::SCEV;

std::string joined(const SCEV& expression, llvm::StringRef separator, const LocalNames& names) {
    const auto text = [&](const SCEV* operand) { return formulaOf(*operand, names); };
    return llvm::join(llvm::map_to_vector(expression.operands(), text), separator);
}

std::string factors(const SCEV& expression, llvm::StringRef separator, const LocalNames& names) {
    const auto text = [&](const SCEV* operand) {
        const bool isLoose = llvm::isa<llvm::SCEVAddExpr, llvm::SCEVMulExpr, llvm::SCEVUDivExpr>(operand);
        return sentence(isLoose ? "({0})" : "{0}", formulaOf(*operand, names));
    };
    return llvm::join(llvm::map_to_vector(expression.operands(), text), separator);
}

std::string product(const SCEV& expression, const LocalNames& names) {
    const std::string text = factors(expression, " * ", names);
    llvm::StringRef rest = text;
    return rest.consume_front("-1 * ") ? "-" + rest.str() : text;
}

/// What is subtracted comes last. LLVM puts the constant first, so the terms are taken backwards.
std::string sum(const SCEV& expression, const LocalNames& names) {
    std::vector<std::string> added;
    std::string subtracted;
    for (const SCEV* operand : llvm::reverse(expression.operands())) {
        if (std::string term = formulaOf(*operand, names); term.starts_with('-'))
            subtracted += " - " + term.substr(1);
        else
            added.push_back(std::move(term));
    }
    return (added.empty() ? "0" : llvm::join(added, " + ")) + subtracted;
}

const char* functionNameOf(llvm::SCEVTypes kind) {
    switch (kind) {
    case llvm::scTruncate:
        return "trunc";
    case llvm::scZeroExtend:
        return "zext";
    case llvm::scSignExtend:
        return "sext";
    case llvm::scUMaxExpr:
        return "umax";
    case llvm::scSMaxExpr:
        return "smax";
    case llvm::scUMinExpr:
    case llvm::scSequentialUMinExpr:
        return "umin";
    case llvm::scSMinExpr:
        return "smin";
    case llvm::scVScale:
        return "vscale";
    default:
        return "ptrtoint";
    }
}

} // namespace

std::string formulaOf(const SCEV& expression, const LocalNames& names) {
    switch (expression.getSCEVType()) {
    case llvm::scConstant:
        return llvm::toString(llvm::cast<llvm::SCEVConstant>(expression).getAPInt(), 10, true);
    case llvm::scUnknown:
        return names(*llvm::cast<llvm::SCEVUnknown>(expression).getValue());
    case llvm::scAddExpr:
        return sum(expression, names);
    case llvm::scMulExpr:
        return product(expression, names);
    case llvm::scUDivExpr:
        return factors(expression, " / ", names);
    case llvm::scAddRecExpr:
        return "{" + joined(expression, ",+,", names) + "}<" +
               names(*llvm::cast<llvm::SCEVAddRecExpr>(expression).getLoop()->getHeader()) + ">";
    default:
        return sentence("{0}({1})", functionNameOf(expression.getSCEVType()), joined(expression, ", ", names));
    }
}

} // namespace irloom
