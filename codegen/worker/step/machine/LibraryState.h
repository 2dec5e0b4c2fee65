#pragma once

#include "codegen/worker/step/machine/Cell.h"

#include <deque>
#include <map>
#include <memory>
#include <string>
#include <vector>

namespace irloom::step {

/// An open file, or one of the three standard ones.
struct Descriptor {
    /// As its `console`, for /dev/null.
    static constexpr int nowhere = -1;

    /// An index into `LibraryState::files`. Without one it is the console, by its usual number.
    std::optional<std::size_t> file;
    int console = 0;
    std::uint64_t position = 0;
    bool reads = false;
    bool writes = false;
    bool appends = false;
};

/// A `FILE`.
struct FileStream {
    enum class Buffering : std::uint8_t { None, Lines, Full };

    int descriptor = 0;
    /// Unless it is set, it depends on where the stream leads.
    std::optional<Buffering> buffering;
    std::size_t capacity = 4096;
    /// Written and not yet flushed.
    std::string pending;
    /// Pushed back. The last is read first.
    std::string unread;
    bool sawEnd = false;
    bool hasError = false;
};

/// What the C library remembers.
struct LibraryState {
    std::size_t inputPosition = 0;
    std::size_t outputPosition = 0;
    /// Checkpoints share the contents until they change.
    std::vector<std::shared_ptr<std::string>> files;
    /// Nothing for a name that the program has removed.
    std::map<std::string, std::optional<std::size_t>> names;
    std::map<int, Descriptor> descriptors{
        {0, {.reads = true}}, {1, {.console = 1, .writes = true}}, {2, {.console = 2, .writes = true}}};
    /// By the address of their `FILE`.
    std::map<Address, FileStream> streams;
    std::deque<std::uint32_t> random;
    /// Such as `errno`, each made when it is first needed.
    std::map<std::string, Pointer, std::less<>> variables;
    Pointer nextToken;
    std::uint64_t nanosecondsSlept = 0;
};

} // namespace irloom::step
