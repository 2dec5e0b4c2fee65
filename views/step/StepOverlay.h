#pragma once

#include "views/canvas/CanvasPane.h"
#include "views/step/Stepper.h"

namespace irloom {

/// Draws a moment of a run over the canvas: the next instruction, the edge just taken, the entries that phis chose,
/// values, counts and breakpoints. A click on poison goes back to where it arose.
class StepOverlay : public QObject {
    Q_OBJECT

public:
    StepOverlay(CanvasPane& canvas, Stepper& stepper);

    /// The same drawing, for a picture. The overlay outlives it.
    std::unique_ptr<Figure> figure() const;

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    class Pictured;

    /// In scene coordinates; empty for a value that is not on show.
    QRectF valueRect(const GraphScene& scene, const ShownValue& value) const;
    void paint(QPainter& painter, const GraphScene& scene, const QRectF& sight) const;
    void paintCurrent(QPainter& painter, const GraphScene& scene, const StepView& view) const;
    void paintCounts(QPainter& painter, const GraphScene& scene, const QRectF& sight) const;
    void paintValues(QPainter& painter, const GraphScene& scene, const QRectF& sight) const;

    CanvasPane& m_canvas;
    Stepper& m_stepper;
    const Theme& m_theme;
    QFont m_font;
};

} // namespace irloom
