#pragma once

#include <QWidget>

namespace irloom {

class CanvasView;

/// The whole graph in a corner of a view, while some of it is out of sight. A click or a drag moves the view.
class Minimap : public QWidget {
public:
    /// The view owns it.
    explicit Minimap(CanvasView& view);

    /// From the scene to this widget. A long and thin graph is stretched, so that it is more than a line.
    QTransform projection() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;

private:
    void followView();
    void drawBlocks();
    /// What the view shows, on the map.
    QRect sight() const;

    CanvasView& m_view;
    QPixmap m_blocks;
    std::uint64_t m_drawnArrangement = 0;
    QRect m_drawnSight;
    bool m_isHeld = false;
};

} // namespace irloom
