#include "views/canvas/scene/BlockItem.h"

#include <QCoreApplication>
#include <QGraphicsScene>
#include <QGraphicsView>
#include <QPainter>
#include <QStyleOptionGraphicsItem>

namespace irloom {
namespace {

/// Below this scale text cannot be read, and bars stand for it.
constexpr double leastLegibleScale = 0.3;
/// Below this scale the bars would run together.
constexpr double leastBarScale = 0.08;
/// Zoomed out, a name grows to look as it does at the first scale, and is left out if it has no room for the second.
constexpr double nameScale = 0.8;
constexpr double leastNameScale = 0.45;
constexpr double nameHeight = 16;
constexpr double tagsGap = 8;

} // namespace

BlockItem::BlockItem(const BlockListing& listing, const CodePainter& code, const std::vector<const Layer*>& layers,
                     BlockNotes notes)
    : m_code(code), m_theme(code.theme()), m_layers(layers), m_shape(listing, code, false, std::move(notes)) {
    setFlag(ItemUsesExtendedStyleOption);
}

void BlockItem::setListing(const BlockListing& listing, BlockNotes notes) {
    BlockShape shape(listing, m_code, m_shape.isCollapsed(), std::move(notes));
    if (shape.rect() != m_shape.rect())
        prepareGeometryChange();
    m_shape = std::move(shape);
    // `update` would have each view repaint all that it shows.
    for (const QGraphicsView* view : scene() != nullptr ? scene()->views() : QList<QGraphicsView*>())
        view->viewport()->update(view->mapFromScene(sceneBoundingRect()).boundingRect().adjusted(-2, -2, 2, 2));
}

void BlockItem::setCollapsed(bool collapsed) {
    if (collapsed == m_shape.isCollapsed())
        return;
    prepareGeometryChange();
    m_shape = BlockShape(listing(), m_code, collapsed, m_shape.notes());
}

void BlockItem::setGap(std::optional<std::size_t> before) {
    prepareGeometryChange();
    m_shape.setGap(before);
    scene()->update();
}

QRectF BlockItem::boundingRect() const {
    return m_shape.rect().adjusted(-5, -5, 5, BlockShape::portRadius + 4);
}

void BlockItem::paint(QPainter* painter, const QStyleOptionGraphicsItem* option, QWidget* widget) {
    const double zoom = QStyleOptionGraphicsItem::levelOfDetailFromTransform(painter->worldTransform());
    const bool legible = zoom >= leastLegibleScale;
    if (legible) {
        paintFrame(*painter);
        paintHeader(*painter, widget != nullptr ? zoom : 1); // A picture can be looked at more closely.
        paintLines(*painter, option->exposedRect);
        m_shape.paintNoteBands(*painter);
        paintGapOrAdvice(*painter);
    } else {
        paintSketch(*painter, option->exposedRect, zoom);
    }
    for (const Layer* layer : m_layers)
        layer->paintBlock(*painter, m_shape);
    if (listing().isOpen())
        paintOpenPort(*painter);
    for (std::size_t port = 0; legible && port < listing().ports.size(); ++port)
        if (m_shape.portRect(port).intersects(option->exposedRect))
            paintPort(*painter, port);
}

void BlockItem::paintFrame(QPainter& painter) const {
    const QRectF rect = m_shape.rect();
    const bool open = listing().isOpen();
    painter.setPen(Qt::NoPen);
    painter.setBrush(m_theme.graph.shadow);
    if (!open)
        painter.drawRoundedRect(rect.adjusted(0, 2, 0, 2.5), cornerRadius, cornerRadius);
    painter.setBrush(m_theme.surface);
    painter.drawRoundedRect(rect, cornerRadius, cornerRadius);
    painter.fillPath(headerPath(m_shape), open ? translucent(m_theme.warning, 0.07F) : m_theme.graph.blockHeader);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(open ? QPen(m_theme.warning, 1.4, Qt::DashLine) : QPen(m_theme.graph.blockBorder, 1));
    painter.drawRoundedRect(rect.adjusted(0.5, 0.5, -0.5, -0.5), cornerRadius, cornerRadius);
}

void BlockItem::paintHeader(QPainter& painter, double zoom) const {
    const double room = m_shape.rect().width() - BlockShape::padding - BlockShape::toggleWidth - m_shape.tagsWidth();
    const double nameWidth = m_code.widthOf({.text = listing().name});
    const double most = listing().isOpen() ? 1 : std::min(BlockShape::headerHeight / nameHeight, room / nameWidth);
    const double magnification = std::max(1.0, std::min(nameScale / zoom, most));
    paintTags(painter, m_shape.notes().tags,
              {BlockShape::padding + (nameWidth * magnification) + tagsGap, BlockShape::headerHeight / 2}, m_theme);
    if (magnification > 1)
        paintName(painter, magnification, room + BlockShape::toggleWidth);
    else
        m_code.paint(painter, uniformRow(listing().name, TokenKind::Keyword),
                     {BlockShape::padding, (BlockShape::headerHeight - CodePainter::rowHeight) / 2});
    if (!listing().isOpen())
        return;
    QFont font = m_theme.captionFont;
    font.setWeight(QFont::Normal);
    painter.setFont(font);
    painter.setPen(m_theme.warning.darker(120));
    painter.drawText(m_shape.headerRect().adjusted(0, 0, -BlockShape::toggleWidth, 0),
                     Qt::AlignRight | Qt::AlignVCenter, QCoreApplication::translate("Canvas", "unfinished"));
}

/// What does not fit is cut from the middle: the names of neighbours tend to differ at the end.
void BlockItem::paintName(QPainter& painter, double magnification, double room) const {
    const double height = std::max(BlockShape::headerHeight / magnification, nameHeight);
    const QRectF area(BlockShape::padding / magnification, 0, room / magnification, height);
    painter.save();
    painter.scale(magnification, magnification);
    painter.setFont(m_code.boldFont());
    painter.setPen(m_theme.text);
    painter.drawText(area, Qt::AlignVCenter | Qt::TextDontClip,
                     QFontMetricsF(m_code.boldFont()).elidedText(listing().name, Qt::ElideMiddle, area.width()));
    painter.restore();
}

void BlockItem::paintLines(QPainter& painter, const QRectF& exposed) const {
    const BlockShape::RowVisitor paintRow = [&](const Row& row, QPointF origin) {
        if (exposed.intersects({origin, QSizeF(m_code.widthOf(row), CodePainter::rowHeight)}))
            m_code.paint(painter, row, origin);
    };
    m_shape.visitComments(paintRow);
    const auto [first, last] = m_shape.linesIn(exposed);
    for (std::size_t line = first; line < last; ++line) {
        for (const Layer* layer : m_layers)
            layer->paintLine(painter, m_shape, line);
        m_shape.visitRows(line, paintRow);
        paintBeside(painter, line);
    }
}

void BlockItem::paintBeside(QPainter& painter, std::size_t line) const {
    const auto found = m_shape.notes().beside.find(listing().lines[line].id);
    if (found == m_shape.notes().beside.end())
        return;
    const double top = m_shape.lineRect(line).bottom() - CodePainter::rowHeight;
    painter.setFont(m_code.font());
    painter.setPen(found->second.ink);
    painter.drawText(QRectF(0, top, m_shape.gutterRect().left(), CodePainter::rowHeight),
                     Qt::AlignRight | Qt::AlignVCenter, found->second.text);
}

void BlockItem::paintSketch(QPainter& painter, const QRectF& exposed, double zoom) const {
    const QRectF rect = m_shape.rect();
    const double room = rect.width() - (2 * BlockShape::padding);
    const double fitting = std::max(room / m_code.widthOf({.text = listing().name}), leastNameScale / zoom);
    const double magnification = std::min({nameScale / zoom, fitting, rect.height() / nameHeight});
    const bool isNamed = magnification >= leastNameScale / zoom && room / magnification > 2 * nameHeight;
    const double header = std::max(BlockShape::headerHeight, isNamed ? magnification * nameHeight : 0);
    painter.fillRect(rect, zoom < leastBarScale ? m_theme.graph.blockHeader : m_theme.surface);
    const auto [first, last] = m_shape.linesIn(exposed);
    for (std::size_t line = first; zoom >= leastBarScale && line < last; ++line)
        m_shape.visitRows(line, [&](const Row& row, QPointF origin) {
            painter.fillRect(QRectF(origin + QPointF(0, 7), QSizeF(m_code.widthOf(row), 8)), m_theme.graph.blockBorder);
        });
    painter.fillRect(QRectF(0, 0, rect.width(), header), m_theme.graph.blockHeader);
    painter.setPen(QPen(listing().isOpen() ? m_theme.warning : m_theme.faintText, 0));
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(rect);
    if (isNamed)
        paintName(painter, magnification, room + 1);
}

void BlockItem::paintGapOrAdvice(QPainter& painter) const {
    if (const QRectF gap = m_shape.gapRect(); !gap.isEmpty()) {
        painter.setPen(QPen(m_theme.accent, 1, Qt::DashLine));
        painter.setBrush(m_theme.selection);
        painter.drawRoundedRect(gap.adjusted(7.5, 1.5, -7.5, -1.5), 4, 4);
    } else if (m_shape.lineCount() == 0 && !m_shape.isCollapsed()) {
        QFont font = m_theme.uiFont;
        font.setPixelSize(12);
        painter.setFont(font);
        painter.setPen(m_theme.mutedText);
        painter.drawText(
            QRectF(BlockShape::padding, 0, m_shape.rect().width(), m_shape.linesBottom() - 7), Qt::AlignBottom,
            QCoreApplication::translate("Canvas", "Drop an instruction here, or\ndrag the port to a block"));
    }
}

void BlockItem::paintPort(QPainter& painter, std::size_t port) const {
    const QString label = m_shape.portLabel(port);
    const double inset = label.isEmpty() ? 2 : 0;
    const QRectF rect = m_shape.portRect(port).adjusted(inset, inset, -inset, -inset);
    painter.setPen(Qt::NoPen);
    painter.setBrush(colourOf(listing().ports[port].kind, m_theme));
    painter.drawRoundedRect(rect, rect.height() / 2, rect.height() / 2);
    painter.setPen(m_theme.onAccent);
    painter.setFont(m_theme.captionFont);
    painter.drawText(rect, Qt::AlignCenter, label);
}

void BlockItem::paintOpenPort(QPainter& painter) const {
    const QPointF centre = m_shape.portRect(0).center();
    painter.setPen(QPen(m_theme.warning, 1.5, Qt::SolidLine, Qt::RoundCap));
    painter.setBrush(m_theme.surface);
    painter.drawEllipse(centre, BlockShape::portRadius - 1, BlockShape::portRadius - 1);
    painter.drawLine(centre - QPointF(3.5, 0), centre + QPointF(3.5, 0));
    painter.drawLine(centre - QPointF(0, 3.5), centre + QPointF(0, 3.5));
}

QPainterPath headerPath(const BlockShape& block) {
    const QRectF rect = block.headerRect();
    QPainterPath path;
    path.setFillRule(Qt::WindingFill);
    path.addRoundedRect(rect, BlockItem::cornerRadius, BlockItem::cornerRadius);
    path.addRect(rect.adjusted(0, BlockItem::cornerRadius, 0, 0));
    return path;
}

QColor colourOf(PortKind kind, const Theme& theme) {
    switch (kind) {
    case PortKind::Always:
    case PortKind::Default:
        break;
    case PortKind::True:
        return theme.graph.trueEdge;
    case PortKind::False:
        return theme.graph.falseEdge;
    case PortKind::Case:
        return theme.graph.caseEdge;
    case PortKind::Unwind:
        return theme.warning;
    }
    return theme.graph.edge;
}

} // namespace irloom
