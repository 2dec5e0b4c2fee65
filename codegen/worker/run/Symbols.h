#pragma once

#include "codegen/worker/run/NativeLibraries.h"
#include "codegen/worker/run/Units.h"

namespace irloom {

/// What a linked program defines and what it needs from outside, to explain why it cannot run.
class Symbols {
public:
    Symbols() = default;
    /// Before anything is dropped from the program.
    Symbols(const Units& units, std::vector<NativeLibrary> libraries);

    const std::vector<NativeLibrary>& libraries() const { return m_libraries; }
    /// Once the program is cut down to what can run, and before its instructions are rewritten.
    void noteUses(const Units& units);

    RunResult refusalFor(std::vector<std::string> missing) const;
    /// If the program needs what nothing defines, or native code.
    std::optional<RunResult> obstacleToStepping(const llvm::Module& module) const;

private:
    std::string hintFor(const std::string& missing) const;

    bool m_isAlone = true;
    std::vector<NativeLibrary> m_libraries;
    std::vector<std::string> m_exported;
    /// The file in which each is.
    llvm::StringMap<std::string> m_private;
    llvm::StringMap<Location> m_firstUses;
};

} // namespace irloom
