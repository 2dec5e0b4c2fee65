#include "views/canvas/widgets/CanvasView.h"

#include <QScrollBar>
#include <QWheelEvent>

#include <cmath>

namespace irloom {
namespace {

constexpr double leastZoom = 0.002;
constexpr double greatestZoom = 4;
constexpr double zoomStep = 1.25;
constexpr double leastStartZoom = 0.7;
constexpr double margin = 28;
/// The zoom buttons cover this much of the bottom.
constexpr double coveredHeight = 36;
constexpr int glideMs = 200;
constexpr int noticeHeight = 26;
constexpr double gridStep = 20;
constexpr double leastGridZoom = 0.6;
constexpr double wheelNotch = 120;
constexpr double pixelsPerNotch = 80;

/// How far to move the range from `low` to `high` so that it shows from `start` to `end`, or at least `start`.
double shiftToShow(double start, double end, double low, double high) {
    if (start <= low && end >= high)
        return 0;
    return start < low ? start - low : std::clamp(end - high, 0.0, start - low);
}

} // namespace

CanvasView::CanvasView(GraphScene& scene, QWidget* parent) : QGraphicsView(&scene, parent), m_scene(scene) {
    setFrameShape(NoFrame);
    setRenderHints(QPainter::Antialiasing | QPainter::TextAntialiasing);
    setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setViewportUpdateMode(FullViewportUpdate);
    setTransformationAnchor(NoAnchor);
    setInteractive(false);
    setAcceptDrops(false);
    viewport()->setAcceptDrops(false);
    viewport()->setMouseTracking(true);
    // Unless this signal is connected, the scene waits for Qt's own painting before it asks for another frame.
    connect(&scene, &QGraphicsScene::changed, viewport(), qOverload<>(&QWidget::update));
    m_glideClock.setStartValue(1.0);
    m_glideClock.setEndValue(0.0);
    m_glideClock.setDuration(glideMs);
    m_glideClock.setEasingCurve(QEasingCurve::OutCubic);
    connect(&m_glideClock, &QVariantAnimation::valueChanged, this, [this](const QVariant& remaining) {
        m_glide.remaining = remaining.toDouble();
        viewport()->update();
    });
    connect(&m_glideClock, &QVariantAnimation::finished, this, &CanvasView::endGlide);
}

void CanvasView::zoomTo(double zoom, QPointF anchor) {
    const QPointF held = viewportTransform().inverted().map(anchor);
    zoom = std::clamp(zoom, std::clamp(fittingZoom(), leastZoom, 0.1), greatestZoom);
    setCamera({held + ((QRectF(viewport()->rect()).center() - anchor) / zoom), zoom});
}

void CanvasView::zoomTo(double zoom) {
    zoomTo(zoom, QRectF(viewport()->rect()).center());
}

void CanvasView::zoomIn() {
    zoomTo(zoom() * zoomStep);
}

void CanvasView::zoomOut() {
    zoomTo(zoom() / zoomStep);
}

double CanvasView::fittingZoom() const {
    const QSizeF room = QSizeF(viewport()->size()) - QSizeF(2 * margin, 2 * margin);
    const QSizeF needed = m_scene.bounds().size().expandedTo({1, 1});
    return std::clamp(std::min(room.width() / needed.width(), room.height() / needed.height()), leastZoom,
                      m_naturalZoom);
}

void CanvasView::fit() {
    setCamera({m_scene.bounds().center(), fittingZoom()});
}

bool CanvasView::isLegibleWhole() const {
    return fittingZoom() >= leastStartZoom * m_naturalZoom || m_scene.blocks().empty();
}

void CanvasView::showStart() {
    const bool fits = isLegibleWhole();
    const double zoom = fits ? fittingZoom() : leastStartZoom * m_naturalZoom;
    const QRectF start = fits ? m_scene.bounds() : m_scene.blocks().front()->box();
    const double x = std::min(start.center().x(), start.left() + (((viewport()->width() / 2.0) - margin) / zoom));
    setCamera({{x, start.top() + (((viewport()->height() / 2.0) - margin) / zoom)}, zoom});
    m_atStart = true;
}

void CanvasView::panBy(QPointF pixels) {
    m_atStart = false;
    horizontalScrollBar()->setValue(horizontalScrollBar()->value() - qRound(pixels.x()));
    verticalScrollBar()->setValue(verticalScrollBar()->value() - qRound(pixels.y()));
}

void CanvasView::reveal(const QRectF& sceneArea) {
    if (sceneArea.isEmpty())
        return;
    const QRectF visible = visibleArea().adjusted(0, 0, 0, -coveredHeight / zoom());
    const double room = margin / zoom();
    const QRectF wanted = sceneArea.adjusted(-room, -room, room, room);
    QPointF shift;
    if (!visible.contains(sceneArea))
        shift = {shiftToShow(wanted.left(), wanted.right(), visible.left(), visible.right()),
                 shiftToShow(wanted.top(), wanted.bottom(), visible.top(), visible.bottom())};
    shift += shiftFromCorner(sceneArea, visibleArea().translated(shift));
    if (!shift.isNull())
        setCamera({visibleArea().center() + shift, zoom()});
}

/// Sideways or down, whichever is shorter and loses none of the area.
QPointF CanvasView::shiftFromCorner(const QRectF& sceneArea, const QRectF& sight) const {
    QRectF corner({}, QSizeF(m_coveredCorner) / zoom());
    corner.moveBottomRight(sight.bottomRight());
    if (!corner.intersects(sceneArea) || sight.contains(m_scene.bounds()))
        return {};
    const QPointF overlap = sceneArea.bottomRight() - corner.topLeft();
    const QPointF spare = sceneArea.topLeft() - sight.topLeft();
    const bool fitsAside = overlap.x() <= spare.x();
    const bool fitsAbove = overlap.y() <= spare.y();
    if (fitsAside && (!fitsAbove || overlap.x() < overlap.y()))
        return {overlap.x(), 0};
    return {0, fitsAbove ? overlap.y() : 0};
}

void CanvasView::updateExtent() {
    m_atStart = false;
    reach(visibleArea());
    Q_EMIT moved();
}

void CanvasView::follow(QPointF way) {
    reach(visibleArea() | visibleArea().translated(way));
    panBy(-way * zoom());
    updateExtent();
}

void CanvasView::startGlide(std::unordered_map<BlockId, QPointF> starts) {
    m_glideClock.stop();
    m_glide = {std::move(starts), 1};
    if (!m_glide.starts.empty())
        m_glideClock.start();
    viewport()->update();
}

void CanvasView::reach(const QRectF& sceneArea) {
    const QSizeF slack = sceneArea.size() * 0.9;
    setSceneRect(m_scene.bounds().adjusted(-slack.width(), -slack.height(), slack.width(), slack.height()) |
                 sceneArea.adjusted(-2, -2, 2, 2));
}

CanvasView::Camera CanvasView::camera() const {
    return {visibleArea().center(), zoom()};
}

void CanvasView::setCamera(const Camera& camera) {
    m_atStart = false;
    QRectF area({}, QSizeF(viewport()->size()) / camera.zoom);
    area.moveCenter(camera.centre);
    setTransform(QTransform::fromScale(camera.zoom, camera.zoom));
    reach(area);
    horizontalScrollBar()->setValue(qRound(area.left() * camera.zoom));
    verticalScrollBar()->setValue(qRound(area.top() * camera.zoom));
    Q_EMIT zoomChanged(camera.zoom);
    Q_EMIT moved();
}

QRectF CanvasView::visibleArea() const {
    return viewportTransform().inverted().mapRect(QRectF(viewport()->rect()));
}

QPointF CanvasView::toScene(QPointF globalPos) const {
    return viewportTransform().inverted().map(viewport()->mapFromGlobal(globalPos));
}

QRect CanvasView::toGlobal(const QRectF& sceneArea) const {
    if (sceneArea.isEmpty())
        return {};
    return viewportTransform().mapRect(sceneArea).toAlignedRect().translated(viewport()->mapToGlobal(QPoint()));
}

bool CanvasView::containsGlobal(QPoint globalPos) const {
    return isVisible() && viewport()->rect().contains(viewport()->mapFromGlobal(globalPos));
}

void CanvasView::setPlaceholder(const QString& text) {
    if (std::exchange(m_placeholder, text) != text)
        viewport()->update();
}

void CanvasView::setNotice(const QString& text) {
    if (std::exchange(m_notice, text) != text)
        viewport()->update();
}

void CanvasView::paintNotice(QPainter& painter) const {
    const Theme& theme = m_scene.theme();
    const QRect banner(0, 0, viewport()->width(), noticeHeight);
    const QRect line = banner.adjusted(14, 0, -14, 0);
    painter.save();
    painter.resetTransform();
    painter.fillRect(viewport()->rect(), translucent(theme.graph.background, 0.6F));
    painter.fillRect(banner, theme.surface);
    painter.fillRect(banner, translucent(theme.error, 0.1F));
    painter.setFont(theme.uiFont);
    painter.setPen(theme.error);
    painter.drawText(line, Qt::AlignVCenter, painter.fontMetrics().elidedText(m_notice, Qt::ElideRight, line.width()));
    painter.restore();
}

/// Qt's own painting would visit and sort every item, and stroke the whole of an edge that only passes by.
void CanvasView::paintEvent(QPaintEvent* event) {
    const QRectF area = viewportTransform().inverted().mapRect(QRectF(event->rect().adjusted(-1, -1, 1, 1)));
    QPainter painter(viewport());
    painter.setRenderHints(renderHints());
    painter.setTransform(viewportTransform());
    drawBackground(&painter, area);
    painter.save();
    paintFrame(painter, m_scene, area, m_glide, *viewport());
    painter.restore();
    drawForeground(&painter, area);
}

void CanvasView::scrollContentsBy(int dx, int dy) {
    QGraphicsView::scrollContentsBy(dx, dy);
    Q_EMIT moved();
}

void CanvasView::drawBackground(QPainter* painter, const QRectF& rect) {
    painter->fillRect(rect.adjusted(-1, -1, 1, 1), m_scene.theme().graph.background);
    if (zoom() < leastGridZoom)
        return;
    QPolygonF dots;
    for (int column = qFloor(rect.left() / gridStep); column * gridStep < rect.right(); ++column)
        for (int row = qFloor(rect.top() / gridStep); row * gridStep < rect.bottom(); ++row)
            dots.append(QPointF(column, row) * gridStep);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing, false);
    painter->setPen(QPen(m_scene.theme().graph.grid, 0));
    painter->drawPoints(dots);
    painter->restore();
}

void CanvasView::drawForeground(QPainter* painter, const QRectF& /*rect*/) {
    Q_EMIT paintingForeground(painter);
    if (!m_notice.isEmpty())
        paintNotice(*painter);
    if (!m_scene.blocks().empty())
        return;
    painter->save();
    painter->resetTransform();
    painter->setFont(m_scene.theme().uiFont);
    painter->setPen(m_scene.theme().mutedText);
    painter->drawText(viewport()->rect().adjusted(40, 0, -40, 0), Qt::AlignCenter | Qt::TextWordWrap, m_placeholder);
    painter->restore();
}

void CanvasView::changeEvent(QEvent* event) {
    QGraphicsView::changeEvent(event);
    // The graph is what an audience reads, so it grows more than the type around it.
    const double natural = std::pow(magnificationOf(font(), m_scene.theme()), 1.5);
    if (event->type() == QEvent::FontChange && std::exchange(m_naturalZoom, natural) != natural)
        showStart();
}

void CanvasView::wheelEvent(QWheelEvent* event) {
    const QPointF notches = QPointF(event->angleDelta()) / wheelNotch;
    const QPointF pixels = event->pixelDelta().isNull() ? notches * pixelsPerNotch : QPointF(event->pixelDelta());
    if (event->modifiers().testFlag(Qt::ControlModifier))
        zoomTo(zoom() * std::pow(zoomStep, notches.y()), event->position());
    else
        panBy(event->modifiers().testFlag(Qt::ShiftModifier) && pixels.x() == 0 ? pixels.transposed() : pixels);
    event->accept();
}

void CanvasView::resizeEvent(QResizeEvent* event) {
    QGraphicsView::resizeEvent(event);
    if (m_atStart)
        showStart();
    else
        updateExtent();
}

} // namespace irloom
