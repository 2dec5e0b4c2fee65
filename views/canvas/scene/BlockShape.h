#pragma once

#include "views/canvas/scene/CodePainter.h"
#include "views/canvas/scene/Hit.h"
#include "views/canvas/scene/NoteBands.h"

#include <functional>

namespace irloom {

/// Where the parts of a block stand, measured from its top left corner. Lines are counted as in its listing.
class BlockShape {
public:
    static constexpr double headerHeight = 28;
    static constexpr double padding = 12;
    static constexpr double portRadius = 9;
    static constexpr double toggleWidth = 26;
    /// Of a block with a short name and no lines.
    static constexpr QSizeF emptySize{220, 87};

    using RowVisitor = std::function<void(const Row& row, QPointF origin)>;

    BlockShape(BlockListing listing, const CodePainter& code, bool isCollapsed = false, BlockNotes notes = {});

    const BlockListing& listing() const { return m_listing; }
    /// A collapsed block shows only its header and ports. The header then stands for each of its lines.
    bool isCollapsed() const { return m_isCollapsed; }
    std::size_t lineCount() const { return m_listing.lines.size(); }
    QRectF rect() const;
    QRectF headerRect() const { return {0, 0, m_width, headerHeight}; }
    QRectF toggleRect() const { return {m_width - toggleWidth, 0, toggleWidth, headerHeight}; }
    QRectF lineRect(std::size_t line) const;
    /// The lines from `first` up to `second` are all that reach into `area`.
    std::pair<std::size_t, std::size_t> linesIn(const QRectF& area) const;
    void visitRows(std::size_t line, const RowVisitor& visit) const;
    void visitComments(const RowVisitor& visit) const;

    /// These are empty for what the line lacks or has cut off.
    QRectF resultRect(std::size_t line) const;
    QRectF operandRect(std::size_t line, unsigned index) const;
    QRectF successorRect(std::size_t line, unsigned index) const;

    /// An open block has one port, though its listing has none.
    std::size_t portCount() const { return m_listing.isOpen() ? 1 : m_listing.ports.size(); }
    QRectF portRect(std::size_t port) const;
    QString portLabel(std::size_t port) const;

    const BlockNotes& notes() const { return m_notes; }
    double tagsWidth() const { return m_tagsWidth; }
    /// Where the lines end, and the notes below them start.
    double linesBottom() const;
    /// Right of all code, and of the notes beside it.
    QRectF gutterRect() const;
    void paintNoteBands(QPainter& painter) const;
    /// The whole of the note at that height, if not all of it is shown.
    QString cutNoteAt(double y) const;

    /// Makes an empty row before a line, or after the last.
    void setGap(std::optional<std::size_t> before) { m_gap = before; }
    QRectF gapRect() const;
    /// The line before which something dropped at `y` goes. An open gap holds on to the pointer.
    std::size_t insertionAt(double y) const;

    Hit hitAt(QPointF point) const;

private:
    void measure();
    void spreadPorts();
    void foldCases();
    void wrapNotes();
    double widthOf(const LineListing& line) const;
    QPointF originOf(std::size_t line, std::size_t row) const;
    double portWidth(std::size_t port) const;
    QRectF slotRect(std::size_t line, std::vector<SlotRange> Row::* ranges, unsigned index) const;
    Hit hitInLine(std::size_t line, QPointF point) const;

    BlockListing m_listing;
    const CodePainter* m_code;
    bool m_isCollapsed;
    BlockNotes m_notes;
    NoteBands m_above;
    NoteBands m_below;
    double m_tagsWidth = 0;
    double m_width = 0;
    /// Each is centred on the line y = 0.
    std::vector<QRectF> m_ports;
    /// One for each line and one for the end, with no gap.
    std::vector<double> m_lineTops;
    /// If not 0, the cases of the last line stand in columns of this many rows.
    std::size_t m_casesInColumn = 0;
    double m_columnWidth = 0;
    std::optional<std::size_t> m_gap;
};

} // namespace irloom
