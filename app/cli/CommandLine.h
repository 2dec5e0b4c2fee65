#pragma once

namespace irloom {

/// Does the subcommand that the arguments name, or opens the window. Returns the exit status.
int runCommandLine(int& argc, char** argv);

} // namespace irloom
