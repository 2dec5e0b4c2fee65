#include "tests/support/CanvasMap.h"

#include <stdexcept>

namespace irloom {
namespace {

[[noreturn]] void missing(const QString& what) {
    throw std::runtime_error("The canvas does not show " + what.toStdString());
}

} // namespace

const BlockItem& CanvasMap::block(const QString& name) const {
    for (const BlockItem* block : m_canvas.scene().blocks())
        if (block->listing().name == name)
            return *block;
    missing(name);
}

InstructionId CanvasMap::lineId(const QString& text) const {
    for (const BlockItem* block : m_canvas.scene().blocks())
        for (const LineListing& line : block->listing().lines)
            if (std::ranges::any_of(line.rows, [&](const Row& row) { return row.text.contains(text); }))
                return line.id;
    missing(text);
}

const EdgeItem& CanvasMap::edgeItem(const QString& block, unsigned successor) const {
    const EdgeItem* edge = m_canvas.scene().edge({this->block(block).id(), successor});
    if (edge == nullptr)
        missing("that edge of " + block);
    return *edge;
}

QPoint CanvasMap::onScreen(QPointF scenePoint) const {
    const CanvasView& view = m_canvas.view();
    const QPoint point = view.viewport()->mapToGlobal(view.mapFromScene(scenePoint));
    if (!view.containsGlobal(point))
        missing("that point: it is scrolled out of sight");
    return point;
}

QPoint CanvasMap::header(const QString& block) const {
    return onScreen(m_canvas.scene().headerRect(this->block(block).id()).center());
}

QPoint CanvasMap::end(const QString& block) const {
    return onScreen(this->block(block).box().bottomLeft() + QPointF(BlockShape::padding, -5));
}

QPoint CanvasMap::port(const QString& block, unsigned successor) const {
    const QRectF rect = m_canvas.scene().portRect({this->block(block).id(), successor});
    if (rect.isEmpty())
        missing("that port of " + block);
    return onScreen(rect.center());
}

QPoint CanvasMap::edge(const QString& block, unsigned successor) const {
    const QPolygonF& points = edgeItem(block, successor).points();
    QLineF longest;
    for (qsizetype i = 1; i < points.size(); ++i)
        if (const QLineF segment(points[i - 1], points[i]); segment.length() > longest.length())
            longest = segment;
    return onScreen(longest.center());
}

QPoint CanvasMap::edgeEnd(const QString& block, unsigned successor) const {
    const QPolygonF& points = edgeItem(block, successor).points();
    QLineF back(points.back(), points[points.size() - 2]);
    back.setLength(6);
    return onScreen(back.p2());
}

QPoint CanvasMap::line(const QString& text) const {
    return onScreen(m_canvas.scene().rectOf(lineId(text)).topRight() + QPointF(-BlockShape::padding, 6));
}

QPoint CanvasMap::operand(const QString& line, unsigned index) const {
    const QRectF rect = m_canvas.scene().operandRect({lineId(line), index});
    if (rect.isEmpty())
        missing("that operand of " + line);
    return onScreen(rect.center());
}

QPoint CanvasMap::value(const QString& name) const {
    const SignatureBar& bar = m_canvas.signatureBar();
    const Row& signature = bar.signature();
    for (const Span& span : signature.spans)
        if (span.value && signature.text.mid(span.range.start, span.range.length) == name)
            return bar.mapToGlobal(bar.rectOf(span.value).center().toPoint());
    return onScreen(m_canvas.scene().resultRect(lineId(name + " = ")).center());
}

QPoint CanvasMap::emptySpot() const {
    constexpr int step = 20;
    const QRect area = m_canvas.view().visibleArea().toRect().adjusted(130, 50, -130, -100);
    for (int y = area.top(); y < area.bottom(); y += step)
        for (int x = area.right(); x > area.left(); x -= step)
            if (m_canvas.scene().items(newBlockAt(QPointF(x, y)).adjusted(-step, -step, step, step)).empty())
                return onScreen(QPointF(x, y));
    missing("any empty spot");
}

} // namespace irloom
