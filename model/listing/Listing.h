#pragma once

#include "model/core/Id.h"

#include <QString>
#include <QStringList>

#include <optional>
#include <vector>

namespace irloom {

enum class TokenKind : std::uint8_t {
    Plain,   ///< Punctuation, and words such as `nsw`, `sle` and `align`
    Keyword, ///< An opcode, `define`, `declare`, `global`
    Type,
    Local, ///< An argument or a result
    Label, ///< A block's name
    Global,
    Literal, ///< A number, `true`, `null`, `poison`
    String,
    Metadata, ///< Also attribute groups and debug records
    Comment,
    Hole, ///< An operand not chosen yet. Its text is `holeText`, to be drawn as an empty slot.
};

inline constexpr char16_t holeText[] = u"\u25A2 ";

/// A run of characters in a row.
struct TextRange {
    int start = 0;
    int length = 0;

    int end() const { return start + length; }
    bool contains(int column) const { return start <= column && column < end(); }
    friend bool operator==(TextRange, TextRange) = default;
};

struct Span {
    TextRange range;
    TokenKind kind = TokenKind::Plain;
    /// The result, argument, block or global that this names.
    ValueId value;
    /// Whether `value` is defined here, not used.
    bool defines = false;
    friend bool operator==(const Span&, const Span&) = default;
};

/// Where an operand or a successor stands in a row. A constant may cover several spans.
struct SlotRange {
    TextRange range;
    /// As `OperandSlot` or `EdgeId` counts.
    unsigned index = 0;
    friend bool operator==(SlotRange, SlotRange) = default;
};

/// One row of coloured text. Characters outside all spans are plain.
struct Row {
    QString text;
    std::vector<Span> spans;
    std::vector<SlotRange> operands;
    std::vector<SlotRange> successors;
    friend bool operator==(const Row&, const Row&) = default;
};

struct LineListing {
    InstructionId id;
    /// Top to bottom: the comments and debug records above the instruction, then its own rows.
    std::vector<Row> rows;
    /// The first row of the instruction itself.
    int firstCodeRow = 0;
    bool isPhi = false;
    bool isTerminator = false;
    bool hasResult = false;
    friend bool operator==(const LineListing&, const LineListing&) = default;
};

enum class PortKind : std::uint8_t { Always, True, False, Default, Case, Unwind };

/// One successor slot of a terminator.
struct PortListing {
    /// An index into `FunctionListing::blocks`.
    int target = 0;
    PortKind kind = PortKind::Always;
    /// `T`, `F`, `default`, a case's value, `unwind`, or nothing.
    QString label;
    friend bool operator==(const PortListing&, const PortListing&) = default;
};

struct BlockListing {
    BlockId id;
    /// As its label prints, without the colon.
    QString name;
    /// The user's comments on the block itself.
    QStringList comments;
    /// The `unreachable` that ends an open block is not among them.
    std::vector<LineListing> lines;
    std::vector<PortListing> ports;
    /// That `unreachable`, which the block's "unfinished" problem is tied to; no id if the block is not open.
    InstructionId openEnd;
    std::optional<Place> place;

    bool isOpen() const { return static_cast<bool>(openEnd); }
    friend bool operator==(const BlockListing&, const BlockListing&) = default;
};

/// All that the canvas needs to draw a function, and nothing of LLVM.
struct FunctionListing {
    FunctionId id;
    /// With its `@`.
    QString name;
    /// The `define` or `declare` line. The spans of its arguments carry their ids.
    Row signature;
    QStringList comments;
    /// In function order, so the entry block is first. None for a declaration.
    std::vector<BlockListing> blocks;
};

} // namespace irloom
