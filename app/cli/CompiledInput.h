#pragma once

#include "model/diagnostics/Diagnostic.h"

namespace irloom {

/// If `file` is C or C++, turns places in its `ir` into lines of the file as the user wrote it: those of the
/// problems, and any other `places`.
void relocateToSource(const std::string& file, const std::string& ir, std::span<Diagnostic> problems,
                      std::vector<Location*> places = {});

} // namespace irloom
