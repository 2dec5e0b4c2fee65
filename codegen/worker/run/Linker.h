#pragma once

#include "codegen/worker/run/Units.h"

namespace irloom {

/// Links all the other units, which must be valid, into the first. Returns the errors that keep it from that.
std::vector<Diagnostic> linkUnits(Units& units);

} // namespace irloom
