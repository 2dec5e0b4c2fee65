#pragma once

#include "codegen/worker/run/Units.h"

namespace irloom {

/// Splits the coroutines of a valid program into plain functions. Each copy of an instruction keeps its provenance.
/// Their blocks have none, since the edges between them are no longer those of the text.
void splitCoroutines(Units& units);

} // namespace irloom
