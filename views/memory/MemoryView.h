#pragma once

#include "views/memory/MemoryDrawing.h"

#include <QAbstractScrollArea>

namespace irloom {

/// Frames, globals and heap blocks as boxes, and pointers as arrows. It shrinks to fit as far as stays legible, and
/// scrolls beyond that. A click on a pointer follows it.
class MemoryView : public QAbstractScrollArea {
    Q_OBJECT

public:
    explicit MemoryView(const Theme& theme);

    void setPicture(MemoryPicture picture);
    const MemoryDrawing& drawing() const { return *m_drawing; }
    /// From the drawing to the viewport.
    QTransform projection() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void changeEvent(QEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;

private:
    double scale() const;
    void fit();
    const MemoryField* fieldAt(QPointF point) const;

    const Theme& m_theme;
    std::optional<MemoryDrawing> m_drawing;
    std::optional<std::size_t> m_followed;
};

} // namespace irloom
