#pragma once

#include <string>
#include <vector>

namespace irloom {

struct ClangOptions {
    /// As `-I` and `-D` take them.
    std::vector<std::string> includeFolders;
    std::vector<std::string> definitions;
    /// Empty for this machine.
    std::string triple;
    /// The stepper needs the markers to find a use after a variable's scope, but they clutter a graph.
    bool marksLifetimes = false;
    /// Full debug info, for the stepper to name variables by. Without it there are only line tables.
    bool describesVariables = false;
    /// Any others, as the user typed them.
    std::vector<std::string> flags;

    bool operator==(const ClangOptions&) const = default;
};

} // namespace irloom
