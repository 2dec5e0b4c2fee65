#pragma once

#include "views/canvas/scene/Layer.h"

#include <unordered_set>

namespace irloom {

/// Shows the selected blocks and lines, and lights up the definitions and uses of chosen values.
class SelectionLayer : public Layer {
public:
    explicit SelectionLayer(const CodePainter& code) : m_code(code) {}

    /// `framed` holds the blocks that are selected or hold a selected line. Returns whether anything changed.
    bool setSelected(std::unordered_set<ValueId> selected, std::unordered_set<BlockId> framed);
    void setHover(const Hit& hover) { m_hover = hover; }
    bool isLit(ValueId value) const;

    void paintLine(QPainter& painter, const BlockShape& block, std::size_t line) const override;
    void paintBlock(QPainter& painter, const BlockShape& block) const override;

private:
    void paintToggle(QPainter& painter, const BlockShape& block) const;

    const CodePainter& m_code;
    std::unordered_set<ValueId> m_selected;
    std::unordered_set<BlockId> m_framed;
    Hit m_hover;
};

/// A rounded patch behind a token, with an outline if `outline` is valid.
void paintPatch(QPainter& painter, const QRectF& rect, const QColor& fill, const QColor& outline = {});
/// A line around a block.
void paintOutline(QPainter& painter, const BlockShape& block, const QPen& pen);

} // namespace irloom
