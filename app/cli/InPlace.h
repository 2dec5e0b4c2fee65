#pragma once

#include "codegen/jobs/ExportJob.h"

namespace irloom {

/// Whether writing `output` replaces what was read from `file`, which may be `-`.
bool isSameFile(const std::string& file, const std::string& output);

/// Whether a file that was read as `source` loses nothing if it is written again in `format`, which is none for a
/// picture.
bool canReplace(const std::string& file, const std::string& source, std::optional<ModuleFormat> format);

/// Says that it would lose something, and returns the exit status.
int refuseToReplace(const std::string& output);

} // namespace irloom
