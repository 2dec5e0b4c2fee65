#pragma once

#include "views/canvas/scene/Frame.h"

#include <QGraphicsView>
#include <QVariantAnimation>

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

    const GraphScene& graph() const { return m_scene; }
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
    /// Whether nothing has moved it since.
    bool showsStart() const { return m_atStart; }
    bool isLegibleWhole() const;
    void panBy(QPointF pixels);
    /// The lower right corner, which a map covers while the graph is not all in sight.
    void setCoveredCorner(QSize size) { m_coveredCorner = size; }
    /// Scrolls as little as needed to bring it into sight, and out from under the controls.
    void reveal(const QRectF& sceneArea);
    /// Lets the view reach all of the scene as it now is, without moving.
    void updateExtent();

    /// Moves the view with something that has moved by `way` in the scene.
    void follow(QPointF way);
    /// Paints blocks as coming from elsewhere, for a moment. See `Glide::starts`.
    void startGlide(std::unordered_map<BlockId, QPointF> starts);
    void endGlide() { startGlide({}); }
    const Glide& glide() const { return m_glide; }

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
    /// The visible area or the scene's bounds may have changed.
    void moved();
    /// For drawing over the scene, in its coordinates.
    void paintingForeground(QPainter* painter);

protected:
    void paintEvent(QPaintEvent* event) override;
    void scrollContentsBy(int dx, int dy) override;
    void drawBackground(QPainter* painter, const QRectF& rect) override;
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    void changeEvent(QEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;

private:
    double fittingZoom() const;
    QPointF shiftFromCorner(const QRectF& sceneArea, const QRectF& sight) const;
    void paintNotice(QPainter& painter) const;
    void reach(const QRectF& sceneArea);

    GraphScene& m_scene;
    Glide m_glide;
    QVariantAnimation m_glideClock;
    /// 1, or more in large type.
    double m_naturalZoom = 1;
    QSize m_coveredCorner;
    QString m_placeholder;
    QString m_notice;
    /// Whether the view still shows the start, and so should again when its size changes.
    bool m_atStart = true;
};

} // namespace irloom
