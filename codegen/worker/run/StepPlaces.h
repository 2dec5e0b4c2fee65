#pragma once

#include "codegen/jobs/StepJob.h"
#include "codegen/worker/run/Units.h"

#include <llvm/ADT/SmallPtrSet.h>

namespace irloom {

/// Names the parts of a stepped program as the window knows them.
class StepPlaces {
public:
    /// `positions` are of unit 0, as it was read. It gives ids to what irloom added to the program.
    StepPlaces(const Units& units, Positions positions);

    /// None for what preparing the call added, other than the library.
    TextPosition positionOf(const llvm::Value* value) const;
    /// Of the function that an instruction stands in, unless that is in unit 0 or is the one given last.
    std::optional<FunctionListing> newGraphAround(const llvm::Instruction& instruction);

private:
    const Units& m_units;
    Positions m_positions;
    /// The functions of irloom's library.
    llvm::SmallPtrSet<const llvm::Function*, 8> m_supplied;
    TextPosition m_lastListed;
};

} // namespace irloom
