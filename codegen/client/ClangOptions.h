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
};

} // namespace irloom
