#pragma once

#include "views/theme/Theme.h"

#include <QRectF>

#include <functional>
#include <span>

class QPainter;

namespace irloom {

struct LegendEntry {
    QString title;
    QColor ink;
    /// How to read the marks, or why there are none.
    QString text;
    /// Paints a specimen into a small box. It may be empty.
    std::function<void(QPainter& painter, const QRectF& box)> paintSign;
};

/// Entries in rows, as many to a row as fit.
class Legend {
public:
    Legend(std::span<const LegendEntry> entries, const Theme& theme, double width);

    /// The width at which no entry is cut short.
    static double leastWidth(std::span<const LegendEntry> entries, const Theme& theme);

    double height() const { return m_boxes.empty() ? 0 : m_boxes.back().bottom(); }
    void paint(QPainter& painter, QPointF origin) const;

private:
    std::span<const LegendEntry> m_entries;
    const Theme& m_theme;
    std::vector<QRectF> m_boxes;
};

} // namespace irloom
