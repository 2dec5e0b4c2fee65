#include "views/step/StepOverlay.h"

#include "model/listing/Demangle.h"

#include <QMouseEvent>
#include <QPainter>

namespace irloom {

namespace {

constexpr qsizetype longestValue = 36;

QString labelOf(const ShownValue& value) {
    const QString text = withSourceNames(QString::fromStdString(value.text));
    return (text.size() > longestValue ? text.left(longestValue) + "…" : text) + (value.origin ? " ↶" : "");
}

void paintPill(QPainter& painter, const QRectF& rect, const QString& text, const QColor& ink, const QColor& paper) {
    painter.setPen(QPen(translucent(ink, 0.45F), 1));
    painter.setBrush(paper);
    painter.drawRoundedRect(rect, 5, 5);
    painter.setPen(ink);
    painter.drawText(rect, Qt::AlignCenter, text);
}

} // namespace

class StepOverlay::Pictured : public Figure {
public:
    explicit Pictured(const StepOverlay& overlay) : m_overlay(overlay) {}

    QRectF place(const GraphScene& scene) override {
        QRectF taken;
        if (const auto& view = m_overlay.m_stepper.view(); m_overlay.holdsFrame()) {
            for (const ShownValue& value : view->values)
                taken |= m_overlay.valueRect(scene, value);
        }
        return taken;
    }

    void paintOver(QPainter& painter, const GraphScene& scene, const QRectF& area) const override {
        m_overlay.paint(painter, scene, area);
    }

private:
    const StepOverlay& m_overlay;
};

StepOverlay::StepOverlay(CanvasView& view, Stepper& stepper, Side side)
    : m_view(view), m_side(side), m_stepper(stepper), m_theme(view.graph().theme()), m_font(m_theme.codeFont) {
    m_font.setPixelSize(12);
    connect(&view, &CanvasView::paintingForeground, this,
            [this](QPainter* painter) { paint(*painter, m_view.graph(), m_view.visibleArea()); });
    connect(&stepper, &Stepper::changed, view.viewport(), qOverload<>(&QWidget::update));
    // Queued, since the graph may be another by then, and the view of another size.
    connect(
        &stepper, &Stepper::changed, this,
        [this, last = InstructionId()]() mutable {
            if (std::exchange(last, m_stepper.current()) != m_stepper.current())
                makeRoomForValues();
        },
        Qt::QueuedConnection);
    view.viewport()->installEventFilter(this);
}

std::unique_ptr<Figure> StepOverlay::figure() const {
    return std::make_unique<Pictured>(*this);
}

QRectF StepOverlay::valueRect(const GraphScene& scene, const ShownValue& value) const {
    const auto line = m_stepper.idAt<InstructionId>(value.position);
    const QRectF result = scene.resultRect(line);
    if (result.isEmpty())
        return {};
    return {scene.rectOf(line).right() + 6, result.top(), QFontMetricsF(m_font).horizontalAdvance(labelOf(value)) + 12,
            result.height()};
}

/// Those of the current block, by zooming out if they do not fit beside it.
void StepOverlay::makeRoomForValues() {
    constexpr double leastZoom = 0.6;
    constexpr double margins = 60;
    const GraphScene& scene = m_view.graph();
    const BlockItem* block = holdsFrame() && m_view.isVisible() ? scene.blockAround(m_stepper.current()) : nullptr;
    if (!block)
        return;
    const QRectF line = scene.rectOf(m_stepper.current());
    QRectF needed = line;
    for (const ShownValue& value : m_stepper.view()->values) {
        if (scene.blockAround(m_stepper.idAt<InstructionId>(value.position)) == block)
            needed.setRight(std::max(needed.right(), valueRect(scene, value).right()));
    }
    if (const double fitting = (m_view.viewport()->width() - margins) / needed.width();
        fitting < m_view.zoom() && fitting >= leastZoom)
        m_view.zoomTo(fitting);
    m_view.reveal(needed);
}

bool StepOverlay::eventFilter(QObject*, QEvent* event) {
    if (event->type() == QEvent::Resize)
        QTimer::singleShot(0, this, &StepOverlay::makeRoomForValues);
    if (event->type() != QEvent::MouseButtonPress || !holdsFrame())
        return false;
    const QPointF point = m_view.toScene(static_cast<QMouseEvent*>(event)->globalPosition());
    for (const ShownValue& value : m_stepper.view()->values) {
        if (value.origin && valueRect(m_view.graph(), value).contains(point)) {
            m_stepper.goTo(*value.origin);
            return true;
        }
    }
    return false;
}

void StepOverlay::paint(QPainter& painter, const GraphScene& scene, const QRectF& sight) const {
    painter.save();
    painter.setFont(m_font);
    painter.setPen(Qt::NoPen);
    painter.setBrush(m_theme.error);
    const std::optional<std::string> home = m_side == Side::Document ? std::nullopt : m_stepper.home();
    for (const Stepper::Line& breakpoint : m_stepper.breakpoints()) {
        if (const QRectF line = scene.rectOf(breakpoint.id); breakpoint.home == home && !line.isEmpty())
            painter.drawEllipse(QPointF(line.left() + 1, line.center().y()), 5, 5);
    }
    if (holdsFrame()) {
        paintCurrent(painter, scene, *m_stepper.view());
        paintCounts(painter, scene, sight);
        paintValues(painter, scene, sight);
    }
    painter.restore();
}

void StepOverlay::paintCurrent(QPainter& painter, const GraphScene& scene, const StepView& view) const {
    const bool hasFailed = view.now == view.end && view.ending.outcome != Outcome::Returned;
    const QColor colour = hasFailed ? m_theme.error : m_theme.success;
    painter.setBrush(Qt::NoBrush);
    painter.setPen(QPen(translucent(m_theme.success, 0.3F), 9, Qt::SolidLine, Qt::FlatCap, Qt::RoundJoin));
    if (const EdgeItem* edge =
            view.lastEdge ? scene.edge({m_stepper.idAt<BlockId>(view.lastEdge->owner), view.lastEdge->index}) : nullptr)
        painter.drawPolyline(edge->points());
    painter.setPen(QPen(m_theme.success, 1.5));
    for (const StepView::Slot entry : view.chosenEntries)
        painter.drawRoundedRect(scene.operandRect({m_stepper.idAt<InstructionId>(entry.owner), entry.index}), 4, 4);
    const QRectF line = scene.rectOf(m_stepper.current());
    if (line.isEmpty())
        return;
    painter.setPen(QPen(colour, 1.5));
    painter.setBrush(translucent(colour, 0.12F));
    painter.drawRoundedRect(line.adjusted(4, 0, -4, 0), 4, 4);
    const QPointF tip(line.left() - 7, line.center().y());
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, tip + QPointF(-10, -6), tip + QPointF(-10, 6)}));
}

void StepOverlay::paintCounts(QPainter& painter, const GraphScene& scene, const QRectF& sight) const {
    painter.setPen(m_theme.mutedText);
    for (const RunCount& count : m_stepper.view()->counts) {
        const QString text = "×" + QLocale().toString(static_cast<qulonglong>(count.count));
        const auto block = m_stepper.idAt<BlockId>(count.block);
        const QRectF anchor = count.successor ? scene.portRect({block, *count.successor}) : scene.headerRect(block);
        if (count.count == 0 || !anchor.intersects(sight))
            continue;
        if (count.successor)
            painter.drawText(anchor.bottomRight() + QPointF(2, 7), text);
        else
            painter.drawText(anchor.adjusted(0, 0, -32, 0), Qt::AlignRight | Qt::AlignVCenter, text);
    }
}

void StepOverlay::paintValues(QPainter& painter, const GraphScene& scene, const QRectF& sight) const {
    for (const ShownValue& value : m_stepper.view()->values) {
        if (const QRectF rect = valueRect(scene, value); rect.intersects(sight))
            paintPill(painter, rect, labelOf(value), value.isTainted ? m_theme.error : m_theme.accent, m_theme.surface);
    }
}

} // namespace irloom
