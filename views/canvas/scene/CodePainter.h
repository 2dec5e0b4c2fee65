#pragma once

#include "model/listing/Listing.h"
#include "views/theme/Theme.h"

#include <QRectF>

class QPainter;

namespace irloom {

/// Measures and paints rows of coloured IR. A row's origin is its top left corner.
class CodePainter {
public:
    static constexpr double rowHeight = 22;
    /// A longer row is cut off here, with an ellipsis.
    static constexpr int columnLimit = 120;

    explicit CodePainter(const Theme& theme);

    const Theme& theme() const { return m_theme; }
    const QFont& font() const { return m_font; }
    const QFont& boldFont() const { return m_boldFont; }

    static bool isCut(const Row& row) { return row.text.size() > columnLimit; }
    double widthOf(const Row& row) const { return xOf(row, columnLimit + 1); }
    /// Snugly around the characters; empty if they are cut off.
    QRectF rectOf(const Row& row, TextRange range, QPointF origin) const;
    void paint(QPainter& painter, const Row& row, QPointF origin) const;

private:
    double xOf(const Row& row, int column) const;
    void paintRun(QPainter& painter, const Row& row, TextRange range, TokenKind kind, QPointF origin) const;
    void paintHole(QPainter& painter, const QRectF& rect) const;

    const Theme& m_theme;
    QFont m_font;
    QFont m_boldFont;
    double m_advance;
    double m_baseline;
};

/// A row that is all of one kind.
Row uniformRow(const QString& text, TokenKind kind);

} // namespace irloom
