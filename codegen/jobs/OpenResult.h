#pragma once

#include "codegen/jobs/RunResult.h"

namespace irloom {

/// Whether the stepper chose a value for a `freeze`, so that another run of the same code may rightly differ.
bool madeAChoice(const RunResult& result);
/// Whether code that refines what ran may return something else: that, or some of the value is poison or undefined.
bool leavesResultOpen(const RunResult& result);

} // namespace irloom
