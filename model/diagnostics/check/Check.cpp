#include "model/diagnostics/check/Check.h"

#include "model/diagnostics/rules/OtherFindings.h"
#include "model/diagnostics/rules/Rules.h"
#include "model/diagnostics/warnings/Warnings.h"

namespace irloom {

namespace {

bool hasOwnRule(const Finding& finding) {
    return llvm::is_contained(complaint::all, finding.message);
}

void inspect(const Snapshot& snapshot, llvm::Function& function, bool mayBreakRules,
             std::vector<Diagnostic>& problems) {
    if (function.empty())
        return;
    Inspection inspection(snapshot, function, problems);
    if (mayBreakRules) {
        checkBranches(inspection);
        checkPhis(inspection);
        checkDominance(inspection);
    }
    checkUnfinished(inspection);
    addWarnings(inspection);
}

/// Adds what the rules have not said already.
void addFindings(const Snapshot& snapshot, const std::vector<Finding>& findings, std::vector<Diagnostic>& problems) {
    const bool rulesSpoke = hasErrors(problems);
    bool hasWarnedOfDebugInfo = false;
    for (const Finding& finding : findings) {
        const bool isRepeat = (rulesSpoke && hasOwnRule(finding)) ||
                              (finding.isAboutDebugInfo && std::exchange(hasWarnedOfDebugInfo, true));
        if (!isRepeat)
            problems.push_back(problemOf(snapshot, finding));
    }
}

} // namespace

std::vector<Diagnostic> checkModule(const Snapshot& snapshot) {
    const std::vector<Finding> findings = runVerifier(snapshot.module());
    std::vector<Diagnostic> problems;
    for (llvm::Function& function : snapshot.module())
        inspect(snapshot, function, !findings.empty(), problems);
    addFindings(snapshot, findings, problems);
    return problems;
}

std::vector<Diagnostic> checkFunction(const Snapshot& snapshot, llvm::Function& function) {
    const std::vector<Finding> findings = runVerifier(function);
    std::vector<Diagnostic> problems;
    inspect(snapshot, function, !findings.empty(), problems);
    addFindings(snapshot, findings, problems);
    const FunctionId id = snapshot.idOf(&function);
    for (Diagnostic& problem : problems) {
        if (snapshot.functionOf(problem.subject) != id)
            problem.subject = id;
    }
    return problems;
}

} // namespace irloom
