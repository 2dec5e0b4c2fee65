#pragma once

#include "views/algorithms/StateTables.h"
#include "views/canvas/scene/GraphScene.h"

#include <llvm/Support/Error.h>

#include <QBuffer>
#include <QPainter>
#include <QPdfWriter>

namespace irloom {

/// A trace as a PDF, with a page of 16:9 for each step. It is painted a page at a time, so that a window can go on
/// meanwhile.
class Slides {
public:
    static constexpr std::size_t mostPages = 2'000;
    static llvm::Error checkLength(const algorithms::Trace& trace);

    Slides(std::shared_ptr<const algorithms::Trace> trace, const FunctionListing& listing);

    /// False if that was the last.
    bool addPage();
    /// Of the state, on the page that was added last.
    const std::vector<PaintedRow>& rows() const { return m_rows; }
    /// Once there are no more pages.
    const QByteArray& bytes() const { return m_buffer.data(); }

private:
    void divideRoom(QSizeF graph);
    void paintHeading(const Moment& moment);
    void paintGraph(const Moment& moment);
    void paintSentence(const Moment& moment);
    QFont prose(int pixels, bool isBold = false) const;

    Theme m_theme = Theme::light();
    algorithms::TraceCursor m_cursor;
    QString m_title;
    GraphScene m_scene{m_theme};
    /// The part of the scene that the pages show.
    QRectF m_sight;
    QRectF m_graphArea;
    QRectF m_boardArea;
    BoardStyle m_style{m_theme};
    StateLayout m_layout;
    std::vector<PaintedRow> m_rows;
    QBuffer m_buffer;
    QPdfWriter m_writer{&m_buffer};
    QPainter m_painter;
};

} // namespace irloom
