#pragma once

#include "model/diagnostics/Diagnostic.h"
#include "views/canvas/scene/Layer.h"

#include <set>
#include <unordered_map>

namespace irloom {

/// Marks the lines and blocks that have problems: a disc for an error, a triangle for a warning. It also
/// frames the operand at fault, and the blocks of one path.
class ProblemLayer : public Layer {
public:
    explicit ProblemLayer(const Theme& theme) : m_theme(theme) {}

    /// Returns whether any mark changed.
    bool setProblems(std::span<const Diagnostic> problems);
    /// The messages about a line or a block.
    QStringList messagesAbout(ValueId subject) const;
    /// Chooses the problem whose path is drawn: the first about `subject` that has one. Returns whether the path
    /// changed.
    bool showPathOf(ValueId subject);
    bool hasPath() const { return !m_steps.empty(); }
    bool isOnPath(BlockId from, BlockId to) const { return m_steps.contains({from, to}); }

    void paintLine(QPainter& painter, const BlockShape& block, std::size_t line) const override;
    void paintBlock(QPainter& painter, const BlockShape& block) const override;

private:
    struct Mark {
        bool isError = false;
        std::vector<std::pair<unsigned, Severity>> wrongOperands;
        std::vector<BlockId> path;
        QStringList messages;

        friend bool operator==(const Mark&, const Mark&) = default;
    };

    const Mark* markOf(ValueId subject) const;
    void paintSign(QPainter& painter, QPointF centre, bool isError) const;

    const Theme& m_theme;
    std::unordered_map<ValueId, Mark> m_marks;
    std::set<std::pair<BlockId, BlockId>> m_steps;
    std::set<BlockId> m_pathBlocks;
};

} // namespace irloom
