#include "views/overlays/kinds/Proofs.h"

#include <QCoreApplication>

namespace irloom {

Proofs proofsFrom(Answer<AnalyzeJob> answer, const Snapshot& snapshot, llvm::Function& function) {
    if (const WorkerFailure* failure = answer.failure())
        return {.excuse = QString::fromStdString(failure->describe())};
    const std::optional<Deductions>& deductions = answer.reply()->deductions;
    if (!deductions)
        return {.excuse = QCoreApplication::translate("Overlays", "the function has errors")};
    Proofs proofs;
    const auto blocks = llvm::to_vector(llvm::make_pointer_range(function));
    for (const TripCount& count : deductions->tripCounts)
        if (count.header < blocks.size())
            proofs.tripCounts[snapshot.idOf(blocks[count.header])] = count;
    const std::vector<llvm::Value*> values = argumentsAndInstructions(function);
    for (const IntegerFacts& facts : deductions->integers)
        if (facts.value < values.size())
            proofs.integers[snapshot.idOf(values[facts.value])] = facts;
    return proofs;
}

} // namespace irloom
