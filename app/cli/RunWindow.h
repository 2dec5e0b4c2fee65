#pragma once

#include "codegen/client/ClangOptions.h"

#include <string>
#include <vector>

namespace irloom {

/// Shows the window with `files` open until the user closes it, and returns the exit status.
int runWindow(int& argc, char** argv, const std::vector<std::string>& files, const ClangOptions& clang);

} // namespace irloom
