#pragma once

#include "views/canvas/widgets/CanvasView.h"
#include "views/step/Stepper.h"

namespace irloom {

/// Draws a moment of a run over the canvas: the next instruction, the edge just taken, the entries that phis chose,
/// values, counts and breakpoints. A click on poison goes back to where it arose.
class StepOverlay : public QObject {
    Q_OBJECT

public:
    /// Which graph the view shows: the document's, or the stepper's own of a function that is elsewhere.
    enum class Side : std::uint8_t { Document, Elsewhere };

    StepOverlay(CanvasView& view, Stepper& stepper, Side side);

    /// The same drawing, for a picture. The overlay outlives it.
    std::unique_ptr<Figure> figure() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class Pictured;

    /// Whether there is a run, and its frame on show is on this side.
    bool holdsFrame() const { return m_stepper.view() && m_stepper.home().has_value() == (m_side == Side::Elsewhere); }
    /// In scene coordinates; empty for a value that is not on show.
    QRectF valueRect(const GraphScene& scene, const ShownValue& value) const;
    void makeRoomForValues();
    void paint(QPainter& painter, const GraphScene& scene, const QRectF& sight) const;
    void paintCurrent(QPainter& painter, const GraphScene& scene, const StepView& view) const;
    void paintCounts(QPainter& painter, const GraphScene& scene, const QRectF& sight) const;
    void paintValues(QPainter& painter, const GraphScene& scene, const QRectF& sight) const;

    CanvasView& m_view;
    Side m_side;
    Stepper& m_stepper;
    const Theme& m_theme;
    QFont m_font;
};

} // namespace irloom
