#include "views/canvas/layers/ProblemLayer.h"

#include "views/canvas/layers/SelectionLayer.h"

#include <QPainter>

namespace irloom {
namespace {

constexpr double signInset = 15;
constexpr double unfinishedTagWidth = 65;

} // namespace

bool ProblemLayer::setProblems(std::span<const Diagnostic> problems) {
    const auto former = std::exchange(m_marks, {});
    for (const Diagnostic& problem : problems) {
        if (!problem.subject || problem.severity == Severity::Note)
            continue;
        Mark& mark = m_marks[problem.subject];
        mark.messages.append(QString::fromStdString(problem.message));
        mark.isError |= problem.severity == Severity::Error;
        // A hole already looks like one.
        if (problem.operand && !isUnfinished(problem))
            mark.wrongOperands.emplace_back(*problem.operand, problem.severity);
        if (mark.path.empty())
            mark.path = problem.path;
    }
    return m_marks != former;
}

bool ProblemLayer::showPathOf(ValueId subject) {
    const auto formerSteps = std::exchange(m_steps, {});
    const auto formerBlocks = std::exchange(m_pathBlocks, {});
    if (const Mark* mark = markOf(subject)) {
        m_pathBlocks.insert(mark->path.begin(), mark->path.end());
        for (std::size_t step = 1; step < mark->path.size(); ++step)
            m_steps.emplace(mark->path[step - 1], mark->path[step]);
    }
    return m_steps != formerSteps || m_pathBlocks != formerBlocks;
}

const ProblemLayer::Mark* ProblemLayer::markOf(ValueId subject) const {
    const auto found = m_marks.find(subject);
    return found == m_marks.end() ? nullptr : &found->second;
}

QStringList ProblemLayer::messagesAbout(ValueId subject) const {
    const Mark* mark = markOf(subject);
    return mark != nullptr ? mark->messages : QStringList();
}

void ProblemLayer::paintLine(QPainter& painter, const BlockShape& block, std::size_t line) const {
    const Mark* mark = markOf(block.listing().lines[line].id);
    if (mark == nullptr)
        return;
    const QRectF rect = block.lineRect(line);
    if (mark->isError)
        paintPatch(painter, rect.adjusted(5, 0, -5, 0), translucent(m_theme.error, 0.08F));
    for (const auto& [operand, severity] : mark->wrongOperands)
        paintPatch(painter, block.operandRect(line, operand), Qt::transparent,
                   severity == Severity::Error ? m_theme.error : m_theme.warning);
    paintSign(painter, {rect.right() - signInset, rect.bottom() - (CodePainter::rowHeight / 2)}, mark->isError);
}

void ProblemLayer::paintBlock(QPainter& painter, const BlockShape& block) const {
    if (m_pathBlocks.contains(block.listing().id))
        paintOutline(painter, block, QPen(m_theme.error, 2));
    const Mark* mark = markOf(block.listing().id);
    // A collapsed block answers for its lines.
    for (std::size_t line = 0; block.isCollapsed() && line < block.lineCount(); ++line)
        if (const Mark* hidden = markOf(block.listing().lines[line].id); hidden && (!mark || hidden->isError))
            mark = hidden;
    if (mark == nullptr)
        return;
    const QRectF header = block.headerRect();
    const double inset = BlockShape::toggleWidth + 6 + (block.listing().isOpen() ? unfinishedTagWidth : 0);
    paintSign(painter, {header.right() - inset, header.center().y()}, mark->isError);
}

void ProblemLayer::paintSign(QPainter& painter, QPointF centre, bool isError) const {
    painter.setPen(Qt::NoPen);
    painter.setBrush(isError ? m_theme.error : m_theme.warning);
    if (!isError) {
        painter.drawPolygon(QPolygonF({{0, -4.5}, {5, 4.5}, {-5, 4.5}}).translated(centre));
        return;
    }
    painter.drawEllipse(centre, 6, 6);
    painter.setPen(QPen(m_theme.onAccent, 1.5, Qt::SolidLine, Qt::RoundCap));
    painter.drawLine(centre + QPointF(0, -3), centre + QPointF(0, 0.5));
    painter.drawPoint(centre + QPointF(0, 3));
}

} // namespace irloom
