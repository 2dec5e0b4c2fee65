#pragma once

#include <llvm/ADT/StringRef.h>

#include <functional>
#include <map>
#include <string>

namespace irloom::step {

struct Op;

/// The standard streams. What has gone through them is recorded, so that a replay reads the same and prints nothing
/// twice. A machine's state holds only its positions.
class Console {
public:
    static constexpr std::size_t mostInput = 256 << 20;
    static constexpr std::size_t mostKeptOutput = 1 << 20;

    /// Gives more input, or nothing at its end.
    std::function<std::string()> source;
    /// Hears once of all that is printed, with its descriptor.
    std::function<void(llvm::StringRef, int)> sink;
    /// Hears of what a call gives for standard output, before any buffer holds it back.
    std::function<void(llvm::StringRef, const Op&)> onWrite;

    /// Whether the machine that irloom runs on has a file or a folder of this name. The program never gets to see it.
    std::function<bool(const std::string&)> lookForFile;
    bool buffersLines = true;
    /// Whether a person types the input.
    bool isTyped = false;

    bool hostHas(const std::string& path);

    /// All the input at hand from `position`, which is more than `least` bytes unless the input ends first.
    llvm::StringRef input(std::size_t position, std::size_t least = 0);
    void print(std::size_t& position, llvm::StringRef bytes, int descriptor);
    /// Both output streams, up to a position or to `mostKeptOutput`.
    llvm::StringRef output(std::size_t position) const { return llvm::StringRef(m_output).take_front(position); }

private:
    std::map<std::string, bool> m_hostFiles;
    std::string m_input;
    bool m_inputHasEnded = false;
    std::string m_output;
    std::size_t m_printed = 0;
};

} // namespace irloom::step
