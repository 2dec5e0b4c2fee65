#pragma once

#include "views/canvas/CanvasPane.h"

namespace irloom {

/// Finds things on a canvas by what a user reads there, and says where they are on the screen.
/// A block goes by its label, a line by any text that it holds: the first such line counts.
/// Asking for what is not there, or is out of sight, throws, which fails the test.
class CanvasMap {
public:
    explicit CanvasMap(const CanvasPane& canvas) : m_canvas(canvas) {}

    const BlockItem& block(const QString& name) const;
    InstructionId lineId(const QString& text) const;

    QPoint header(const QString& block) const;
    /// Inside the block, under its last line.
    QPoint end(const QString& block) const;
    QPoint port(const QString& block, unsigned successor = 0) const;
    /// On the edge's longest segment, and at its arrow.
    QPoint edge(const QString& block, unsigned successor = 0) const;
    QPoint edgeEnd(const QString& block, unsigned successor = 0) const;

    /// On the line but on none of its tokens, in its upper half: what is dropped here goes before it.
    QPoint line(const QString& text) const;
    QPoint operand(const QString& line, unsigned index) const;
    /// Where `%name` is defined: in the signature bar, or as a line's result.
    QPoint value(const QString& name) const;
    /// Somewhere with room for a new block.
    QPoint emptySpot() const;

private:
    QPoint onScreen(QPointF scenePoint) const;
    const EdgeItem& edgeItem(const QString& block, unsigned successor) const;

    const CanvasPane& m_canvas;
};

} // namespace irloom
