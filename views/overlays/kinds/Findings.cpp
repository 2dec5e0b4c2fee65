#include "views/overlays/kinds/Findings.h"

#include <QCoreApplication>

namespace irloom {

Findings findingsFrom(Answer<AnalyzeJob> answer, const Positions& positions) {
    if (const WorkerFailure* failure = answer.failure())
        return {.excuse = QString::fromStdString(failure->describe())};
    const std::optional<Deductions>& deductions = answer.reply()->deductions;
    if (!deductions)
        return {.excuse = QCoreApplication::translate("Overlays", "the function has errors")};
    Findings findings;
    for (const TripCount& count : deductions->tripCounts)
        if (const auto header = positions.idAt(count.position).as<BlockId>())
            findings.tripCounts[header] = count;
    for (const IntegerFacts& facts : deductions->integers)
        if (const ValueId value = positions.idAt(facts.position))
            findings.integers[value] = facts;
    return findings;
}

} // namespace irloom
