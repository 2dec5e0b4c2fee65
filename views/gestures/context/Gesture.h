#pragma once

#include "views/gestures/context/CanvasContext.h"

#include <QCoreApplication>

namespace irloom {

struct Pointer {
    QPoint global;
    QPointF scene;
    bool isOverCanvas = false;
    /// Nothing unless it is over the canvas.
    Hit hit;
};

/// What releasing the button would do where the pointer is.
struct Prospect {
    QString hint;
    QString refusal;
    /// Empty if nothing would happen. It runs after the gesture is gone.
    std::function<void()> commit;
};

/// One drag, from press to release. It previews as a layer of the scene, and changes nothing itself:
/// its destructor takes the preview away, whether it was finished or cancelled.
class Gesture : public Layer {
    Q_DECLARE_TR_FUNCTIONS(Gesture)

public:
    explicit Gesture(CanvasContext& context) : m_context(context) {}

    virtual Prospect aim(const Pointer& pointer) = 0;
    /// Over the whole scene, in its coordinates.
    virtual void paintForeground(QPainter& /*painter*/) const {}
    /// Text to carry beside the pointer.
    virtual Row cargo() const { return {}; }
    virtual bool scrollsAtRim() const { return true; }

protected:
    CanvasContext& context() const { return m_context; }
    GraphScene& scene() const { return m_context.scene(); }
    const Theme& theme() const { return m_context.theme(); }
    /// The prospect of making `edit`, or its refusal.
    Prospect propose(const Edit& edit, const QString& hint) const;

private:
    CanvasContext& m_context;
};

} // namespace irloom
