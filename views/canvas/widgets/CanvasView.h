#pragma once

#include "views/canvas/scene/GraphScene.h"

#include <QGraphicsView>

namespace irloom {

/// The window onto a scene: the dotted paper, scrolling and zooming. What the buttons and keys do is the gestures' job.
class CanvasView : public QGraphicsView {
    Q_OBJECT

public:
    /// Where the view looks.
    struct Camera {
        QPointF centre;
        double zoom = 1;
    };

    explicit CanvasView(GraphScene& scene, QWidget* parent = nullptr);

    double zoom() const { return transform().m11(); }
    /// Keeps what is under `anchor`, a point of the viewport, in place.
    void zoomTo(double zoom, QPointF anchor);
    void zoomTo(double zoom);
    void zoomIn();
    void zoomOut();
    /// Shows the whole graph, at no more than its natural size.
    void fit();
    /// Like `fit`, but a graph that would become illegible is shown from its entry instead.
    void showStart();
    void panBy(QPointF pixels);
    /// Scrolls as little as needed.
    void reveal(const QRectF& sceneArea);
    /// Lets the view reach all of the scene as it now is, without moving.
    void updateExtent();

    Camera camera() const;
    void setCamera(const Camera& camera);

    QRectF visibleArea() const;
    QPointF toScene(QPointF globalPos) const;
    QRect toGlobal(const QRectF& sceneArea) const;
    bool containsGlobal(QPoint globalPos) const;

    /// Shown in the middle while there is no block.
    void setPlaceholder(const QString& text);
    /// Dims the graph under a line of text, unless that is empty.
    void setNotice(const QString& text);
    const QString& notice() const { return m_notice; }

Q_SIGNALS:
    void zoomChanged(double zoom);
    /// For drawing over the scene, in its coordinates.
    void paintingForeground(QPainter* painter);

protected:
    void drawBackground(QPainter* painter, const QRectF& rect) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    double fittingZoom() const;
    void paintNotice(QPainter& painter) const;
    void reach(const QRectF& sceneArea);

    GraphScene& m_scene;
    QString m_placeholder;
    QString m_notice;
    /// Whether the view still shows the start, and so should again when its size changes.
    bool m_atStart = true;
};

} // namespace irloom
