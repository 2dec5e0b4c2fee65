#pragma once

#include "codegen/jobs/MemoryPicture.h"
#include "views/theme/Theme.h"

#include <QPainterPath>

namespace irloom {

/// A picture of memory, measured and laid out.
class MemoryDrawing {
public:
    MemoryDrawing(MemoryPicture picture, const Theme& theme);

    /// Cuts long texts as little as keeps it within `width`, if any cutting does.
    void fitTo(double width);

    const MemoryPicture& picture() const { return m_picture; }
    QSizeF size() const { return m_size; }
    QRectF rectOf(std::size_t box) const { return m_places[box]; }
    /// Of a field, or else of the box's title.
    QRectF rowOf(MemoryField::Target place) const;
    std::optional<MemoryField::Target> fieldAt(QPointF point) const;
    /// `lit` is a box to frame.
    void paint(QPainter& painter, std::optional<std::size_t> lit) const;

private:
    /// The widths of a box's names, types and values.
    using Columns = std::array<double, 3>;

    void layOut(int slack);
    Columns measure(const MemoryBox& box) const;
    void paintBox(QPainter& painter, std::size_t index, bool isLit) const;
    void paintField(QPainter& painter, const MemoryField& field, const QRectF& row, const Columns& columns) const;
    QPainterPath arrow(MemoryField::Target from, MemoryField::Target to) const;
    void paintArrow(QPainter& painter, MemoryField::Target from, const MemoryField& field) const;

    MemoryPicture m_picture;
    const Theme& m_theme;
    QFont m_font;
    /// How many characters a text may have beyond its usual most.
    int m_slack = 0;
    std::vector<Columns> m_columns;
    std::vector<QRectF> m_places;
    QSizeF m_size;
};

} // namespace irloom
