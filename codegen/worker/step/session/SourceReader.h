#pragma once

#include "codegen/jobs/StepJob.h"
#include "codegen/worker/step/machine/Machine.h"
#include "codegen/worker/step/session/SourceTypes.h"

#include <llvm/IR/DebugInfoMetadata.h>

namespace irloom::step {

/// A row for a value, followed by deeper ones for its parts.
struct SourceRow {
    ShownVariable shown;
    Address address = 0;
    /// Of a scalar that could be read.
    std::optional<Lane> lane;
    /// Set for a pointer: what it is declared to point at, or null.
    std::optional<const llvm::DIType*> pointee;
    bool isString = false;
    /// Whether some of its parts have no rows.
    bool isCut = false;
};

/// Reads memory as `count` values of a type of the source.
std::vector<SourceRow> readAs(const Machine& machine, Radix radix, std::string name, const llvm::DIType* type,
                              Pointer address, std::uint64_t count = 1, const ArrayBounds& bounds = ArrayBounds());
/// The scalar of that type at the address, if it lies in a live object.
std::optional<Lane> scalarAt(const Machine& machine, const llvm::DIType* type, Pointer address);
/// Nothing unless the type is a scalar that the lane holds whole.
std::optional<std::string> sourceTextOf(const Machine& machine, Radix radix, const llvm::DIType* type,
                                        const Lane& lane);

} // namespace irloom::step
