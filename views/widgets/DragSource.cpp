#include "views/widgets/DragSource.h"

#include <QApplication>
#include <QMouseEvent>
#include <QWidget>

namespace irloom {

DragSource::DragSource(QWidget* widget) : QObject(widget) {
    widget->installEventFilter(this);
}

bool DragSource::eventFilter(QObject*, QEvent* event) {
    const QEvent::Type type = event->type();
    const bool isPress = type == QEvent::MouseButtonPress || type == QEvent::MouseButtonDblClick;
    if (!isPress && !(m_press && (type == QEvent::MouseMove || type == QEvent::MouseButtonRelease)))
        return false;
    const auto& mouse = static_cast<const QMouseEvent&>(*event);
    if (type == QEvent::MouseMove) {
        move(mouse);
    } else if (mouse.button() != Qt::LeftButton) {
        return m_isDragging;
    } else if (isPress) {
        m_press = mouse.position().toPoint();
        m_isSecondClick = type == QEvent::MouseButtonDblClick;
    } else {
        release(mouse);
    }
    return true;
}

void DragSource::move(const QMouseEvent& event) {
    if (!m_isDragging &&
        (event.position().toPoint() - *m_press).manhattanLength() >= QApplication::startDragDistance()) {
        m_isDragging = true;
        Q_EMIT started(*m_press);
    }
    if (m_isDragging)
        Q_EMIT moved(event.globalPosition().toPoint());
}

void DragSource::release(const QMouseEvent& event) {
    const QPoint press = *std::exchange(m_press, std::nullopt);
    if (std::exchange(m_isDragging, false))
        Q_EMIT dropped(event.globalPosition().toPoint());
    else if (m_isSecondClick)
        Q_EMIT doubleClicked(press);
    else
        Q_EMIT clicked(press);
}

} // namespace irloom
