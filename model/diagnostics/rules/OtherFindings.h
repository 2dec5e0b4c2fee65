#pragma once

#include "model/diagnostics/Diagnostic.h"
#include "model/diagnostics/VerifierReport.h"

namespace irloom {

/// Gives a place and a readable form to a complaint that no rule explains.
Diagnostic problemOf(const Snapshot& snapshot, const Finding& finding);

} // namespace irloom
