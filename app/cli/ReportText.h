#pragma once

#include "model/analysis/Deductions.h"
#include "model/analysis/FlowReport.h"

namespace irloom {

/// For people: aligned columns, with blocks by name.
void writeTables(llvm::raw_ostream& out, const FlowReport& report, const Deductions& deductions);
/// One object on one line, with blocks by index.
void writeJson(llvm::raw_ostream& out, const FlowReport& report, const Deductions& deductions);

} // namespace irloom
