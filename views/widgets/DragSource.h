#pragma once

#include <QObject>
#include <QPoint>

#include <optional>

class QMouseEvent;

namespace irloom {

/// Takes over a widget's left button and tells a click from a drag. The widget keeps the mouse throughout, which,
/// unlike QDrag, lets the canvas draw the drag and lets tests drive it.
class DragSource : public QObject {
    Q_OBJECT

public:
    explicit DragSource(QWidget* widget);

Q_SIGNALS:
    /// These three give the place of the press, in the widget.
    void clicked(QPoint pos);
    void doubleClicked(QPoint pos);
    void started(QPoint pos);
    void moved(QPoint globalPos);
    void dropped(QPoint globalPos);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void move(const QMouseEvent& event);
    void release(const QMouseEvent& event);

    std::optional<QPoint> m_press;
    bool m_isSecondClick = false;
    bool m_isDragging = false;
};

} // namespace irloom
