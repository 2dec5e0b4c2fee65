#include "model/diagnostics/rules/OtherFindings.h"

#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Intrinsics.h>

namespace irloom {

namespace {

struct Rewording {
    llvm::StringLiteral start;
    llvm::StringLiteral reason;
};

constexpr auto rewordings = std::to_array<Rewording>({
    {"Intrinsic has incorrect", "an intrinsic must be declared with exactly the types that LLVM gives it"},
    {"Intrinsic called with incompatible", "an intrinsic must be called with exactly the types of its declaration"},
    {"immarg operand has non-immediate", "this argument of the intrinsic must be a constant"},
    {"llvm intrinsics cannot be defined", "names that start with llvm. are kept for LLVM's own functions"},
    {"The unwind destination does not have", "the block that an invoke unwinds to must start with a landingpad"},
    {"Block containing LandingPadInst must be", "only the unwind edge of an invoke may lead to a landingpad"},
    {"LandingPadInst needs to be in a function", "a function with a landingpad must name a personality function"},
    {"Number of label constraints",
     "since LLVM 15 a callbr has a !i constraint for each label, and no blockaddress arguments"},
    {"Intrinsic requires elementtype",
     "since LLVM 15 its pointer argument must say elementtype(T), with the type that it points to"},
    {"Global is external, but", "without a body or a value it is defined elsewhere, so it must be external"},
});

std::string reasonFor(llvm::StringRef message) {
    for (const Rewording& rewording : rewordings) {
        if (message.starts_with(rewording.start))
            return rewording.reason.str();
    }
    std::string reason = message.rtrim("!. ").str();
    const llvm::StringRef firstWord = message.split(' ').first;
    if (!reason.empty() && llvm::none_of(firstWord.substr(1), llvm::isUpper))
        reason.front() = llvm::toLower(reason.front());
    return reason;
}

const llvm::Value* subjectOf(const Finding& finding) {
    const auto instruction = llvm::find_if(finding.culprits, llvm::IsaPred<llvm::Instruction>);
    if (instruction != finding.culprits.end())
        return *instruction;
    return finding.culprits.empty() ? nullptr : finding.culprits.front();
}

/// The type that an intrinsic must have, given the overloaded types that its declaration chooses. Null if unknown.
llvm::FunctionType* properTypeOf(const llvm::Function& intrinsic) {
    using Descriptor = llvm::Intrinsic::IITDescriptor;
    llvm::SmallVector<Descriptor> table;
    llvm::Intrinsic::getIntrinsicInfoTableEntries(intrinsic.getIntrinsicID(), table);
    llvm::ArrayRef<Descriptor> unmatched = table;
    llvm::SmallVector<llvm::Type*> chosen;
    llvm::Intrinsic::matchIntrinsicSignature(intrinsic.getFunctionType(), unmatched, chosen);
    const bool isKnown = llvm::all_of(table, [&](const Descriptor& each) {
        return each.Kind < Descriptor::Argument ||
               (each.Kind == Descriptor::Argument && each.getArgumentNumber() < chosen.size());
    });
    return isKnown ? llvm::Intrinsic::getType(intrinsic.getContext(), intrinsic.getIntrinsicID(), chosen) : nullptr;
}

std::string adviceOnSignature(const Finding& finding) {
    const auto* intrinsic =
        finding.culprits.empty() ? nullptr : llvm::dyn_cast<llvm::Function>(finding.culprits.front());
    if (!finding.message.starts_with("Intrinsic has incorrect") || !intrinsic || !intrinsic->getIntrinsicID())
        return "";
    const llvm::FunctionType* proper = properTypeOf(*intrinsic);
    return proper && proper != intrinsic->getFunctionType()
               ? sentence(" Here that is {0}, not {1}.", nameOf(*proper), nameOf(*intrinsic->getFunctionType()))
               : "";
}

/// An instruction goes by its opcode unless it has a name, since finding its number walks the function.
std::string mention(const llvm::Value* value) {
    if (const auto* instruction = llvm::dyn_cast_or_null<llvm::Instruction>(value); instruction && !value->hasName())
        return sentence("this {0}", instruction->getOpcodeName());
    return value ? nameOf(*value) : "the module";
}

} // namespace

Diagnostic problemOf(const Snapshot& snapshot, const Finding& finding) {
    const llvm::Value* subject = subjectOf(finding);
    Diagnostic problem{.llvmMessage = finding.message, .subject = snapshot.idOf(subject)};
    if (finding.isAboutDebugInfo) {
        problem.severity = Severity::Warning;
        problem.code = Code::InvalidDebugInfo;
        problem.message = sentence("LLVM finds the debug info invalid ({0}). It is kept as it is.", finding.message);
        return problem;
    }
    problem.message = sentence("LLVM does not accept {0}: {1}.{2}", mention(subject), reasonFor(finding.message),
                               adviceOnSignature(finding));
    for (const llvm::Value* culprit : finding.culprits) {
        if (culprit != subject)
            problem.related.push_back({.message = "see " + mention(culprit), .subject = snapshot.idOf(culprit)});
    }
    return problem;
}

} // namespace irloom
