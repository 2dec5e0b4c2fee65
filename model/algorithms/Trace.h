#pragma once

#include "model/core/Id.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace irloom::algorithms {

/// Into `Trace::words`, `Trace::rows`, `Trace::tables` and `Diagram::nodes`.
using Word = std::uint32_t;
using RowIndex = std::uint32_t;
using TableIndex = std::uint32_t;
using NodeIndex = std::uint32_t;

/// A part of an algorithm's state: rows, each of which holds a sequence of words.
struct Table {
    enum class Shape : std::uint8_t {
        /// One row, such as a work list, of which the start matters most.
        Queue,
        /// One row, of which the end matters most.
        Stack,
        /// An empty row is the empty set.
        Sets,
        /// An empty row is left out.
        Entries,
        /// Only the rows about the step's subject are of interest.
        Reference,
        /// Written on the graph, beside each row's subject.
        Badges,
        /// The subject of a row that is not empty is crossed out on the graph.
        Strikes
    };
    std::string title;
    Shape shape = Shape::Sets;
    std::vector<RowIndex> rows;
    /// If set, it has no place of its own, and takes that table's for as long as it holds anything.
    std::optional<TableIndex> standsInFor;
};

struct RowHead {
    std::string label;
    ValueId subject;
};

/// One word that enters or leaves a row. It can be undone.
struct WordChange {
    RowIndex row = 0;
    std::uint32_t position = 0;
    Word word = 0;
    bool enters = true;
};

struct TraceStep {
    /// Of the pseudocode.
    unsigned line = 0;
    std::string says;
    /// What the step is about. It has a name and no id if the algorithm made it.
    ValueId subject;
    std::string subjectName;
    /// The position of the subject's block in the function as it was.
    std::optional<unsigned> block;
    std::vector<ValueId> related;
    std::vector<EdgeId> edges;
    std::optional<NodeIndex> node;
    /// Its changes are those from the previous step's end up to here.
    std::size_t endOfChanges = 0;
};

struct NodeLook {
    enum class Kind : std::uint8_t { Absent, Plain, Faded, Spilled, InRegister };
    Kind kind = Kind::Absent;
    unsigned registerNumber = 0;
};

/// A picture beside the graph. Its geometry is that of the end, so that it stands still.
struct Diagram {
    enum class Kind : std::uint8_t { None, Tree, Interference, Intervals };
    struct Node {
        std::string label;
        std::optional<NodeIndex> parent;
        /// Of an interval, both included.
        unsigned start = 0;
        unsigned end = 0;
        /// Each with the step from which it holds, in order.
        std::vector<std::pair<std::size_t, NodeLook>> looks;
        struct Neighbour {
            NodeIndex node = 0;
            std::uint32_t sinceStep = 0;
        };
        std::vector<Neighbour> neighbours;

        NodeLook lookAt(std::size_t step) const;
    };
    Kind kind = Kind::None;
    std::vector<Node> nodes;
};

struct Algorithm;

/// What an algorithm did, as changes to its state. It has at least one step, and no pointer into the module.
struct Trace {
    static constexpr TableIndex badges = 0;
    static constexpr TableIndex strikes = 1;

    const Algorithm* algorithm = nullptr;
    std::vector<std::string> words;
    std::vector<Table> tables;
    std::vector<RowHead> rows;
    std::vector<WordChange> changes;
    std::vector<TraceStep> steps;
    Diagram diagram;
    /// In characters.
    std::size_t longestBadge = 0;
    bool changesFunction = false;
};

} // namespace irloom::algorithms
