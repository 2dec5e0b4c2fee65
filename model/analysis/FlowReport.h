#pragma once

#include "model/analysis/Cycles.h"

#include <optional>
#include <string>

namespace irloom {

struct BlockReport {
    /// As its label prints, without the colon.
    std::string name;
    std::optional<BlockIndex> dominator;
    std::optional<BlockIndex> postDominator;
    BlockSet frontier;
    unsigned loopDepth = 0;
    /// Into `FlowReport::values`.
    std::vector<unsigned> liveIn;
    std::vector<unsigned> liveOut;
};

/// Every analysis of a function that is safe on invalid IR, with no pointer into the module.
struct FlowReport {
    /// With its `@`.
    std::string function;
    std::vector<BlockReport> blocks;
    /// With their `%`.
    std::vector<std::string> values;
    std::vector<NaturalLoop> loops;
    std::vector<IrreducibleCycle> cycles;
    std::vector<FlowEdge> criticalEdges;
};

FlowReport reportOn(llvm::Function& function);

} // namespace irloom
