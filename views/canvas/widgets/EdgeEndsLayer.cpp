#include "views/canvas/widgets/EdgeEndsLayer.h"

#include "views/canvas/layers/SelectionLayer.h"
#include "views/canvas/widgets/DragChip.h"

#include <QCoreApplication>

namespace irloom {
namespace {

QChar arrowTowards(QPointF point, const QRectF& sight) {
    if (point.y() < sight.top())
        return u'↑';
    if (point.y() > sight.bottom())
        return u'↓';
    return point.x() < sight.left() ? u'←' : u'→';
}

} // namespace

EdgeEndsLayer::EdgeEndsLayer(CanvasView& view) : m_view(view), m_chip(new DragChip(view.graph().code(), &view)) {
    m_chip->setObjectName("edgeEnds");
    QObject::connect(&view, &CanvasView::moved, m_chip, &QWidget::hide);
}

void EdgeEndsLayer::setHover(const Hit& hit) {
    const GraphScene& scene = m_view.graph();
    if (EdgeItem* old = m_edge ? scene.edge(*m_edge) : nullptr)
        old->setHovered(false);
    const bool namesEdge = hit.isOnEdge() || hit.part == Hit::Part::Port || hit.part == Hit::Part::Successor;
    EdgeItem* edge = namesEdge ? scene.edge(hit.edge()) : nullptr;
    m_edge = edge != nullptr ? std::optional(edge->id()) : std::nullopt;
    if (edge != nullptr)
        edge->setHovered(true);
    movePointer(m_pointer);
}

void EdgeEndsLayer::movePointer(QPoint globalPos) {
    m_pointer = globalPos;
    if (const QString text = caption(); text.isEmpty())
        m_chip->hide();
    else
        m_chip->showAt(globalPos, uniformRow(text, TokenKind::Plain), {});
}

QString EdgeEndsLayer::caption() const {
    const GraphScene& scene = m_view.graph();
    if (!m_edge || scene.edge(*m_edge) == nullptr)
        return {};
    const QRectF sight = m_view.visibleArea();
    QStringList parts;
    const auto name = [&](const BlockItem& block, const QString& pattern) {
        const QPointF label = block.pos() + QPointF(BlockShape::padding, BlockShape::headerHeight / 2);
        if (!sight.contains(label))
            parts << pattern.arg(block.listing().name, arrowTowards(label, sight));
    };
    name(*scene.block(m_edge->from), QCoreApplication::translate("Canvas", "from %1 %2"));
    name(*scene.targetOf(*m_edge), QCoreApplication::translate("Canvas", "to %1 %2"));
    return parts.join("  ");
}

void EdgeEndsLayer::paintBlock(QPainter& painter, const BlockShape& block) const {
    const GraphScene& scene = m_view.graph();
    const BlockItem* target = m_edge ? scene.targetOf(*m_edge) : nullptr;
    if (m_edge && target != nullptr && (block.listing().id == m_edge->from || block.listing().id == target->id()))
        paintOutline(painter, block, QPen(translucent(scene.theme().accent, 0.45F), std::max(4.0, 3 / m_view.zoom())));
}

} // namespace irloom
