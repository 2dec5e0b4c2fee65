#pragma once

#include "codegen/jobs/Reading.h"
#include "model/analysis/Deductions.h"
#include "model/analysis/FlowReport.h"

namespace irloom {

inline auto fieldsOf(BlockReport& self) {
    return std::tie(self.name, self.dominator, self.postDominator, self.frontier, self.loopDepth, self.liveIn,
                    self.liveOut);
}

inline auto fieldsOf(NaturalLoop& self) {
    return std::tie(self.header, self.depth, self.blocks, self.latches, self.exiting, self.exits);
}

inline auto fieldsOf(IrreducibleCycle& self) {
    return std::tie(self.entries, self.blocks);
}

inline auto fieldsOf(FlowReport& self) {
    return std::tie(self.function, self.blocks, self.values, self.loops, self.cycles, self.criticalEdges);
}

inline auto fieldsOf(TripCount& self) {
    return std::tie(self.header, self.exact, self.most, self.position);
}

inline auto fieldsOf(Interval& self) {
    return std::tie(self.least, self.greatest, self.isNarrowed);
}

inline auto fieldsOf(IntegerFacts& self) {
    return std::tie(self.position, self.bits, self.asSigned, self.asUnsigned);
}

inline auto fieldsOf(Deductions& self) {
    return std::tie(self.tripCounts, self.integers);
}

struct Analysed {
    /// Why there is no such function; or, beside a report, the errors of the module.
    std::vector<Diagnostic> errors;
    std::optional<FlowReport> report;
    /// Nothing if the function does not verify.
    std::optional<Deductions> deductions;
    friend auto fieldsOf(Analysed& self) { return std::tie(self.errors, self.report, self.deductions); }
};

/// Analyses one function.
struct AnalyzeJob {
    static constexpr std::string_view kind = "analyze";
    using Event = NoEvent;
    using Reply = Analysed;

    /// Text or bitcode.
    std::string source;
    std::string function;
    Wanted wanted;
    /// The window needs none: it checks the module, and runs those analyses, itself.
    bool wantsReport = false;
    friend auto fieldsOf(AnalyzeJob& self) {
        return std::tie(self.source, self.function, self.wanted, self.wantsReport);
    }
};

} // namespace irloom
