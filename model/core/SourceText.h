#pragma once

#include "model/core/Id.h"
#include "model/core/Location.h"

#include <llvm/ADT/StringRef.h>

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace llvm {
class Type;
}

namespace irloom {

/// A stretch of an item's text: the blank lines and comments above some code, that code, and the rest of its line.
struct TextPart {
    enum class Kind : std::uint8_t {
        /// All of an item but a function's body, up to and with the opening brace.
        Head,
        /// It has no code if the label is left out.
        Label,
        Record,
        Instruction,
        UseListOrder,
        ClosingBrace,
    };

    Kind kind = Kind::Head;
    /// Of a global, a block or an instruction.
    ValueId id;
    /// Offsets into the item's text. It begins where the part before it ends.
    std::uint32_t code = 0;
    std::uint32_t codeEnd = 0;
    std::uint32_t end = 0;
    /// How many lines of the item lie above the code.
    std::uint32_t line = 0;
};

/// One top-level definition with what stands above it, or comments alone.
struct TextItem {
    /// The same for any spelling of the item: `@main`, `%Pair`, `!3`, `attributes #0`. Empty for comments alone.
    std::string key;
    std::string text;
    TextPart head;
    /// None but for a function that is defined.
    std::vector<TextPart> body;
    std::uint32_t lineEnds = 0;
    /// Of a type's definition.
    llvm::Type* type = nullptr;
    /// LLVM's parser has rewritten old intrinsics in this body, so that its lines are not the module's instructions.
    bool isIrregular = false;
    bool hasDirectives = false;

    GlobalId owner() const { return head.id.as<GlobalId>(); }
    /// The head is part 0.
    std::size_t partCount() const { return body.size() + 1; }
    const TextPart& part(std::size_t index) const { return index == 0 ? head : body[index - 1]; }
    llvm::StringRef leadOf(std::size_t index) const {
        return slice(index == 0 ? 0 : part(index - 1).end, part(index).code);
    }
    llvm::StringRef codeOf(std::size_t index) const { return slice(part(index).code, part(index).codeEnd); }
    llvm::StringRef trailOf(std::size_t index) const { return slice(part(index).codeEnd, part(index).end); }
    llvm::StringRef slice(std::size_t from, std::size_t to) const { return llvm::StringRef(text).slice(from, to); }
};

/// The text of a module as its author wrote it, in items, which is also the map between ids and places. A change
/// costs as much as the items that it replaces.
class SourceText {
public:
    /// How the author writes, which new text follows.
    struct Habits {
        std::string lineEnd = "\n";
        std::string indent = "  ";
        /// Calls of `llvm.dbg.value` and its kin, which LLVM does not accept beside debug records.
        bool callsDebugIntrinsics = false;
        /// Use-list orders or a summary, which describe the module as it was and may not parse after a change.
        bool hasPerishables = false;
        /// Whether a type is defined below a global.
        bool hasLateTypes = false;
    };

    /// The first item holds the comments that open the file, and the last those that close it.
    SourceText() : m_items(2) {}
    SourceText(std::vector<TextItem> items, Habits habits) : m_items(std::move(items)), m_habits(std::move(habits)) {}

    const std::vector<TextItem>& items() const { return m_items; }
    const Habits& habits() const { return m_habits; }
    /// All of it. After a change, this first joins the items.
    const std::string& whole() const;
    std::size_t size() const;

    /// The item of a global, or of the function that holds a block or an instruction.
    std::optional<std::size_t> itemOf(ValueId id) const;
    std::optional<std::size_t> itemWithKey(llvm::StringRef key) const;
    /// A range holds all of its thing's parts.
    std::optional<SourceRange> rangeOf(ValueId id) const;
    /// No place if the text does not hold `id`.
    Location locationOf(ValueId id) const;
    /// The innermost thing on `line`.
    ValueId idAt(unsigned line) const;
    /// Counted from 1, and without its line feed.
    std::string line(unsigned number) const;

    /// Exchanges the item at `index` with `other`.
    void exchange(std::size_t index, TextItem& other);
    /// Inserts the item held, or if none is, takes out and holds the one at `index`.
    void insertOrTake(std::size_t index, std::optional<TextItem>& held);
    /// What has changed since this was last asked, in order.
    std::vector<Splice> takeSplices() { return std::exchange(m_splices, {}); }

private:
    struct Found {
        std::size_t item = 0;
        std::size_t part = 0;
    };

    std::optional<Found> find(ValueId id) const;
    /// The line on which an item's text begins.
    unsigned firstLineOf(std::size_t index) const;
    std::size_t lastItemFrom(unsigned line) const;
    /// What the items before and after `index` have on the lines that they share with it.
    std::string lineBefore(std::size_t index) const;
    std::string lineFrom(std::size_t index) const;
    Location locate(std::size_t index, const TextPart& part, std::size_t offset) const;
    void noteChange(std::size_t index, std::size_t next, llvm::StringRef removed, llvm::StringRef added);

    std::vector<TextItem> m_items;
    Habits m_habits;
    std::vector<Splice> m_splices;

    mutable std::optional<std::string> m_whole;
    /// For as many of the first items as have been asked about.
    mutable std::vector<unsigned> m_firstLines;
    /// Most look-ups are near the last one.
    mutable Found m_lastFound;
};

/// Where the globals, blocks and instructions of a module stand in a file.
class SourceMap {
public:
    /// It knows no place.
    SourceMap() = default;
    /// `toFile` is for a text that was made from the file by rewriting.
    explicit SourceMap(const SourceText& text, std::function<Location(Location)> toFile = {})
        : m_text(&text), m_toFile(std::move(toFile)) {}

    Location locationOf(ValueId id) const;
    /// `line` is of the text itself.
    ValueId idAt(unsigned line) const { return m_text ? m_text->idAt(line) : ValueId(); }

private:
    const SourceText* m_text = nullptr;
    std::function<Location(Location)> m_toFile;
};

} // namespace irloom
