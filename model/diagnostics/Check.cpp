#include "model/diagnostics/Check.h"

#include "model/core/Marks.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"
#include "model/diagnostics/VerifierReport.h"

#include <llvm/IR/InstIterator.h>

namespace irloom {

namespace {

constexpr llvm::StringLiteral notDominated = "Instruction does not dominate all uses!";

const llvm::Value* subjectOf(const Finding& finding) {
    if (finding.culprits.empty())
        return nullptr;
    // This complaint names the definition first, and the use is what the user will want to change.
    if (finding.message == notDominated)
        return finding.culprits.back();
    const auto instruction = llvm::find_if(finding.culprits, llvm::IsaPred<llvm::Instruction>);
    return instruction == finding.culprits.end() ? finding.culprits.front() : *instruction;
}

std::string explain(const Finding& finding) {
    if (finding.isAboutDebugInfo)
        return sentence("LLVM finds the debug info invalid ({0}). It is kept as it is.", finding.message);
    if (finding.message == notDominated && finding.culprits.size() == 2)
        return sentence("{0} is used here, but control can get here before it is computed.",
                        nameOf(*finding.culprits.front()));
    return llvm::StringRef(finding.message).rtrim("!.").str() + ".";
}

void addFindings(const Snapshot& snapshot, const std::vector<Finding>& findings, std::vector<Diagnostic>& problems) {
    bool hasWarnedOfDebugInfo = false;
    for (const Finding& finding : findings) {
        if (finding.isAboutDebugInfo && std::exchange(hasWarnedOfDebugInfo, true))
            continue;
        problems.push_back({.severity = finding.isAboutDebugInfo ? Severity::Warning : Severity::Error,
                            .code = finding.isAboutDebugInfo ? Code::InvalidDebugInfo : Code::InvalidIr,
                            .message = explain(finding),
                            .llvmMessage = finding.message,
                            .subject = snapshot.idOf(subjectOf(finding))});
    }
}

void addUnfinished(const Snapshot& snapshot, const llvm::Function& function, std::vector<Diagnostic>& problems) {
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
        if (isOpenEnd(instruction)) {
            problems.push_back(
                {.severity = Severity::Warning,
                 .code = Code::UnfinishedBlock,
                 .message = sentence("Block {0} is unfinished: it must end by saying where control goes next.",
                                     nameOf(*instruction.getParent())),
                 .subject = snapshot.idOf(&instruction)});
        } else if (hasHoles(instruction)) {
            const auto holes = llvm::count_if(instruction.operand_values(), llvm::IsaPred<llvm::PoisonValue>);
            problems.push_back(
                {.severity = Severity::Warning,
                 .code = Code::MissingOperand,
                 .message = sentence("Choose {0} for {1}: drag a value onto the empty slot, or click it.",
                                     counted(holes, "operand"), describe(instruction)),
                 .subject = snapshot.idOf(&instruction)});
        }
    }
}

} // namespace

std::vector<Diagnostic> checkModule(const Snapshot& snapshot) {
    std::vector<Diagnostic> problems;
    addFindings(snapshot, runVerifier(snapshot.module()), problems);
    for (const llvm::Function& function : snapshot.module())
        addUnfinished(snapshot, function, problems);
    return problems;
}

std::vector<Diagnostic> checkFunction(const Snapshot& snapshot, llvm::Function& function) {
    std::vector<Diagnostic> problems;
    addFindings(snapshot, runVerifier(function), problems);
    const FunctionId id = snapshot.idOf(&function);
    for (Diagnostic& problem : problems) {
        if (snapshot.functionOf(problem.subject) != id)
            problem.subject = id;
    }
    addUnfinished(snapshot, function, problems);
    return problems;
}

} // namespace irloom
