#include "views/canvas/widgets/Minimap.h"

#include "views/canvas/layers/SelectionLayer.h"
#include "views/canvas/widgets/CanvasView.h"
#include "views/theme/ApplicationStyle.h"

#include <QMouseEvent>

namespace irloom {
namespace {

constexpr QSize mapSize(124, 104);
constexpr int inset = 12;
constexpr double mapPadding = 8;
/// Of the map's width and of its height, the graph takes at least this share.
constexpr double leastShare = 0.4;

QRectF atLeast(const QRectF& rect, double side) {
    QRectF grown({}, rect.size().expandedTo({side, side}));
    grown.moveCenter(rect.center());
    return grown;
}

} // namespace

Minimap::Minimap(CanvasView& view) : QWidget(&view), m_view(view) {
    setObjectName("minimap");
    setAccessibleName(tr("Map of the graph"));
    setCursor(Qt::PointingHandCursor);
    setFixedSize(mapSize);
    hide();
    afterThemeChange(*this, [this] { drawBlocks(); });
    connect(&view, &CanvasView::moved, this, &Minimap::followView);
}

void Minimap::followView() {
    const QRectF bounds = m_view.graph().bounds();
    const bool hasRoom = m_view.width() > 4 * width() && m_view.height() > 3 * height();
    m_view.setCoveredCorner(hasRoom ? size() + QSize(inset + 4, inset + 4) : QSize(0, 0));
    move(m_view.width() - width() - inset, m_view.height() - height() - inset);
    setVisible(m_isHeld || (hasRoom && !bounds.isEmpty() && !m_view.visibleArea().contains(bounds)));
    if (m_drawnArrangement != m_view.graph().arrangement() || m_drawnSight != sight())
        update();
}

QRect Minimap::sight() const {
    return atLeast(projection().mapRect(m_view.visibleArea()), 5).toRect();
}

QTransform Minimap::projection() const {
    const QRectF bounds = atLeast(m_view.graph().bounds(), 1);
    const double across = (width() - (2 * mapPadding)) / bounds.width();
    const double down = (height() - (2 * mapPadding)) / bounds.height();
    const double even = std::min(across, down);
    return QTransform::fromTranslate(width() / 2.0, height() / 2.0)
        .scale(std::max(even, leastShare * across), std::max(even, leastShare * down))
        .translate(-bounds.center().x(), -bounds.center().y());
}

void Minimap::drawBlocks() {
    const Theme& theme = m_view.graph().theme();
    m_drawnArrangement = m_view.graph().arrangement();
    m_blocks = QPixmap(size() * devicePixelRatioF());
    m_blocks.setDevicePixelRatio(devicePixelRatioF());
    m_blocks.fill(Qt::transparent);
    QPainter painter(&m_blocks);
    painter.setRenderHint(QPainter::Antialiasing);
    paintPatch(painter, QRectF(rect()).adjusted(0.6, 0.6, -0.6, -0.6), theme.surface, theme.border);
    painter.setRenderHint(QPainter::Antialiasing, false);
    const QTransform toMap = projection();
    for (const BlockItem* block : m_view.graph().blocks())
        painter.fillRect(atLeast(toMap.mapRect(block->box()), 1.5),
                         block->listing().isOpen() ? theme.warning : theme.graph.blockBorder);
}

void Minimap::paintEvent(QPaintEvent* /*event*/) {
    if (m_drawnArrangement != m_view.graph().arrangement() || m_blocks.devicePixelRatio() != devicePixelRatioF())
        drawBlocks();
    const QColor accent = m_view.graph().theme().accent;
    m_drawnSight = sight();
    QPainter painter(this);
    painter.drawPixmap(0, 0, m_blocks);
    painter.setPen(translucent(accent, 0.7F));
    painter.setBrush(translucent(accent, 0.08F));
    if (const QRect shown = m_drawnSight & rect().adjusted(3, 3, -4, -4); !shown.isEmpty())
        painter.drawRect(shown);
}

void Minimap::mousePressEvent(QMouseEvent* event) {
    m_isHeld = event->button() == Qt::LeftButton;
    mouseMoveEvent(event);
}

void Minimap::mouseMoveEvent(QMouseEvent* event) {
    if (!m_isHeld)
        return;
    const QRectF bounds = m_view.graph().bounds();
    const QPointF point = projection().inverted().map(event->position());
    m_view.setCamera(
        {{std::clamp(point.x(), bounds.left(), bounds.right()), std::clamp(point.y(), bounds.top(), bounds.bottom())},
         m_view.zoom()});
}

void Minimap::mouseReleaseEvent(QMouseEvent* /*event*/) {
    m_isHeld = false;
    followView();
}

} // namespace irloom
