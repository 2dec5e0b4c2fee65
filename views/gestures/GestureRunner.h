#pragma once

#include "views/canvas/widgets/DragChip.h"
#include "views/gestures/context/Gesture.h"

#include <QPointer>
#include <QTimer>

namespace irloom {

/// Runs one gesture at a time: shows its preview and its hint, scrolls at the rim, and cancels it on Esc.
class GestureRunner : public QObject {
    Q_OBJECT

public:
    explicit GestureRunner(CanvasContext& context);

    bool isRunning() const { return m_gesture != nullptr; }
    void start(std::unique_ptr<Gesture> gesture);
    /// These do nothing while no gesture runs.
    void moveTo(QPoint globalPos);
    void finish(QPoint globalPos);
    void cancel();

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    Prospect aim();
    QPointF rimPull() const;
    void scrollAtRim();

    CanvasContext& m_context;
    std::unique_ptr<Gesture> m_gesture;
    QPoint m_pointer;
    /// A child of the window, so that it shows over the palette too.
    QPointer<DragChip> m_chip;
    QTimer m_rimTimer;
};

} // namespace irloom
