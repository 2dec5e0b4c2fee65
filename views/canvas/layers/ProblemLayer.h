#pragma once

#include "model/diagnostics/Diagnostic.h"
#include "views/canvas/scene/Layer.h"

#include <unordered_map>

namespace irloom {

/// Marks the lines and blocks that have problems: a disc for an error, a triangle for a warning.
class ProblemLayer : public Layer {
public:
    explicit ProblemLayer(const Theme& theme) : m_theme(theme) {}

    void setProblems(std::span<const Diagnostic> problems);
    /// The messages about a line or a block.
    QStringList messagesAbout(ValueId subject) const;

    void paintLine(QPainter& painter, const BlockShape& block, std::size_t line) const override;
    void paintBlock(QPainter& painter, const BlockShape& block) const override;

private:
    struct Mark {
        bool isError = false;
        std::vector<unsigned> wrongOperands;
        QStringList messages;
    };

    const Mark* markOf(ValueId subject) const;
    void paintSign(QPainter& painter, QPointF centre, bool isError) const;

    const Theme& m_theme;
    std::unordered_map<ValueId, Mark> m_marks;
};

} // namespace irloom
