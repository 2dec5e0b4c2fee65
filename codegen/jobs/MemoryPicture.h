#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace irloom {

/// One scalar in memory, a string, or a gap.
struct MemoryField {
    enum class State : std::uint8_t { Plain, Pointer, Dangling, Uninitialised, Poison, Padding };
    struct Target {
        std::size_t box = 0;
        /// None for the box as a whole.
        std::optional<std::size_t> field;
    };

    std::string name;
    std::string type;
    std::string text;
    State state = State::Plain;
    /// Of a pointer, if what it leads to is drawn.
    std::optional<Target> target;

    friend auto fieldsOf(MemoryField& self) {
        return std::tie(self.name, self.type, self.text, self.state, self.target);
    }
};

struct MemoryBox {
    /// What is gone is drawn only while something points at it.
    enum class Kind : std::uint8_t { Globals, Frame, Heap, Gone };

    Kind kind = Kind::Heap;
    std::string title;
    std::vector<MemoryField> fields;

    friend auto fieldsOf(MemoryBox& self) { return std::tie(self.kind, self.title, self.fields); }
};

struct MemoryPicture {
    /// The globals, the frames from the outermost, and then the rest.
    std::vector<MemoryBox> boxes;
    /// Frames, globals and heap blocks that are not drawn.
    std::size_t leftOut = 0;

    friend auto fieldsOf(MemoryPicture& self) { return std::tie(self.boxes, self.leftOut); }
};

} // namespace irloom
