#include "views/gestures/GestureRunner.h"

#include <QApplication>
#include <QKeyEvent>

namespace irloom {
namespace {

using namespace std::chrono_literals;

/// The view scrolls while the pointer is this near its border, on either side.
constexpr double rimWidth = 28;
constexpr double rimSpeed = 0.4;
/// Long enough that a drag which only crosses the rim scrolls nothing.
constexpr auto rimDelay = 250ms;
constexpr auto rimInterval = 16ms;

double pullAlong(double position, double length) {
    return position < rimWidth ? rimWidth - position : std::min(0.0, length - rimWidth - position);
}

} // namespace

GestureRunner::GestureRunner(CanvasContext& context) : m_context(context) {
    connect(&m_rimTimer, &QTimer::timeout, this, &GestureRunner::scrollAtRim);
    connect(&context.view(), &CanvasView::paintingForeground, this, [this](QPainter* painter) {
        if (m_gesture)
            m_gesture->paintForeground(*painter);
    });
}

void GestureRunner::start(std::unique_ptr<Gesture> gesture) {
    cancel();
    m_gesture = std::move(gesture);
    m_chip = new DragChip(m_context.scene().code(), m_context.view().window());
    m_context.scene().addLayer(m_gesture.get());
    qApp->installEventFilter(this); // The keyboard's focus may be in the palette.
}

void GestureRunner::moveTo(QPoint globalPos) {
    if (!m_gesture)
        return;
    m_pointer = globalPos;
    const Prospect prospect = aim();
    m_chip->showAt(globalPos, m_gesture->cargo(), prospect.refusal);
    const QString& text = prospect.refusal.isEmpty() ? prospect.hint : prospect.refusal;
    Q_EMIT m_context.hinted(text.isEmpty() ? QString() : tr("%1   ·   Esc cancels").arg(text));
    m_context.view().viewport()->update();
    if (rimPull().isNull())
        m_rimTimer.stop();
    else if (!m_rimTimer.isActive())
        m_rimTimer.start(rimDelay);
}

void GestureRunner::finish(QPoint globalPos) {
    if (!m_gesture)
        return;
    m_pointer = globalPos;
    const Prospect prospect = aim();
    cancel();
    if (prospect.commit) {
        m_context.view().setFocus();
        prospect.commit();
    } else if (!prospect.refusal.isEmpty()) {
        Q_EMIT m_context.refused(prospect.refusal);
    }
}

void GestureRunner::cancel() {
    if (!m_gesture)
        return;
    qApp->removeEventFilter(this);
    m_rimTimer.stop();
    delete m_chip;
    m_context.scene().removeLayer(m_gesture.get());
    m_gesture.reset();
    Q_EMIT m_context.hinted({});
}

Prospect GestureRunner::aim() {
    const CanvasView& view = m_context.view();
    Pointer pointer{m_pointer, view.toScene(m_pointer), view.containsGlobal(m_pointer)};
    if (pointer.isOverCanvas)
        pointer.hit = m_context.scene().hitAt(pointer.scene);
    return m_gesture->aim(pointer);
}

QPointF GestureRunner::rimPull() const {
    const QWidget& viewport = *m_context.view().viewport();
    const QPointF point = viewport.mapFromGlobal(m_pointer);
    if (!m_gesture->scrollsAtRim() ||
        !QRectF(viewport.rect()).adjusted(-rimWidth, -rimWidth, rimWidth, rimWidth).contains(point))
        return {};
    return {pullAlong(point.x(), viewport.width()), pullAlong(point.y(), viewport.height())};
}

void GestureRunner::scrollAtRim() {
    m_rimTimer.start(rimInterval);
    m_context.view().panBy(rimPull() * rimSpeed);
    moveTo(m_pointer);
}

bool GestureRunner::eventFilter(QObject* watched, QEvent* event) {
    const bool isKey = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
    if (isKey && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape) {
        if (event->type() == QEvent::KeyPress)
            cancel();
        event->accept();
        return true;
    }
    // The release may never come once another program has the mouse.
    if (event->type() == QEvent::ApplicationDeactivate)
        cancel();
    return QObject::eventFilter(watched, event);
}

} // namespace irloom
