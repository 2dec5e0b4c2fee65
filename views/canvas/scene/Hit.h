#pragma once

#include "model/core/Id.h"

namespace irloom {

/// What stands at a point of the canvas.
struct Hit {
    enum class Part : std::uint8_t {
        Nothing,
        Header,
        /// The arrow in the header that collapses or expands the block.
        Toggle,
        /// Inside a block, on no line.
        Body,
        /// On a line, but on none of its parts below.
        Line,
        Result,
        Operand,
        /// A label in a terminator.
        Successor,
        Port,
        OpenPort,
        Edge,
        /// The arrow of an edge.
        EdgeEnd,
    };

    Part part = Part::Nothing;
    /// For an edge, the block that it leaves.
    BlockId block;
    InstructionId line;
    /// Of the operand, or of the successor, port or edge.
    unsigned index = 0;
    /// What the token under the point names, if anything.
    ValueId value;

    bool isOnEdge() const { return part == Part::Edge || part == Part::EdgeEnd; }
    bool isOnBlock() const { return part != Part::Nothing && !isOnEdge(); }
    OperandSlot operand() const { return {line, index}; }
    EdgeId edge() const { return {block, index}; }
    friend bool operator==(const Hit&, const Hit&) = default;
};

} // namespace irloom
