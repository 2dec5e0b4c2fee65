#include "views/canvas/scene/BlockShape.h"

#include <QFontMetricsF>

#include <algorithm>
#include <cmath>
#include <span>

namespace irloom {
namespace {

constexpr double rowHeight = CodePainter::rowHeight;
constexpr double spaceAboveLines = 5;
constexpr double spaceBelowLines = 10;
constexpr double emptyBodyHeight =
    BlockShape::emptySize.height() - BlockShape::headerHeight - spaceAboveLines - spaceBelowLines;
/// In the header, for a word such as "unfinished" and a problem's mark.
constexpr double tagRoom = 96 + BlockShape::toggleWidth - BlockShape::padding;
constexpr QSizeF collapsedSize{140, BlockShape::headerHeight + BlockShape::portRadius};
/// After each line, for a problem's mark.
constexpr double markRoom = 14;
constexpr double besideGap = 20;
constexpr double spaceAboveNotes = 3;
constexpr double portGap = 8;
/// More ports than this stand shoulder to shoulder, not each in the room of the widest.
constexpr std::size_t mostEvenPorts = 8;
constexpr std::size_t mostCasesInOneColumn = 24;
constexpr int portLabelLimit = 9;

} // namespace

BlockShape::BlockShape(BlockListing listing, const CodePainter& code, bool isCollapsed, BlockNotes notes)
    : m_listing(std::move(listing)), m_code(&code), m_isCollapsed(isCollapsed), m_notes(std::move(notes)),
      m_tagsWidth(irloom::widthOf(m_notes.tags, code.theme())) {
    measure();
    spreadPorts();
    foldCases();
    wrapNotes();
}

void BlockShape::measure() {
    double y = headerHeight + spaceAboveLines + (rowHeight * static_cast<double>(m_listing.comments.size()));
    double widest = m_code->widthOf({.text = m_listing.name}) + m_tagsWidth + tagRoom;
    visitComments([&](const Row& row, QPointF) { widest = std::max(widest, m_code->widthOf(row)); });
    for (const LineListing& line : m_listing.lines) {
        m_lineTops.push_back(y);
        y += rowHeight * static_cast<double>(line.rows.size());
        if (!m_isCollapsed)
            widest = std::max(widest, widthOf(line) + m_notes.gutter + markRoom);
    }
    if (!m_isCollapsed)
        for (const std::vector<Note>* notes : {&m_notes.above, &m_notes.below})
            widest = std::max(widest, NoteBands::widthFor(*notes, *m_code) - (2 * padding));
    m_lineTops.push_back(y);
    m_width = std::max((m_isCollapsed ? collapsedSize : emptySize).width(), 2 * std::ceil((widest / 2) + padding));
}

double BlockShape::widthOf(const LineListing& line) const {
    double widest = 0;
    for (const Row& row : line.rows)
        widest = std::max(widest, m_code->widthOf(row));
    const auto beside = m_notes.beside.find(line.id);
    return beside == m_notes.beside.end() ? widest
                                          : widest + besideGap + m_code->widthOf({.text = beside->second.text});
}

void BlockShape::wrapNotes() {
    if (m_isCollapsed)
        return;
    m_above = NoteBands(m_notes.above, *m_code, m_width);
    m_below = NoteBands(m_notes.below, *m_code, m_width);
    for (double& top : m_lineTops)
        top += m_above.height();
}

/// Widens the block if they need it.
void BlockShape::spreadPorts() {
    double widest = 0;
    for (std::size_t port = 0; port < portCount(); ++port) {
        m_ports.emplace_back(0, -portRadius, portWidth(port), 2 * portRadius);
        widest = std::max(widest, m_ports.back().width());
    }
    const auto roomOf = [&](const QRectF& port) {
        return (portCount() > mostEvenPorts ? port.width() : widest) + portGap;
    };
    const double ends = (widest + portGap) / 2;
    double needed = 2 * ends;
    for (const QRectF& port : m_ports)
        needed += roomOf(port);
    m_width = std::max(m_width, 2 * std::ceil((needed / 2) + padding));
    double x = ends;
    for (QRectF& port : m_ports) {
        port.moveCenter({std::floor((x + (roomOf(port) / 2)) * m_width / needed), 0});
        x += roomOf(port);
    }
}

/// The ports of a large switch make its block wide. Its cases use that width, and so stand near their ports.
void BlockShape::foldCases() {
    if (m_isCollapsed || portCount() <= mostCasesInOneColumn || lineCount() == 0)
        return;
    const LineListing& line = m_listing.lines.back();
    const auto cases = std::span(line.rows).subspan(static_cast<std::size_t>(line.firstCodeRow) + 1);
    double widest = 0;
    for (const Row& row : cases)
        widest = std::max(widest, m_code->widthOf(row));
    const double room = m_width - (2 * padding) - m_notes.gutter;
    const auto count = static_cast<double>(cases.size());
    if (cases.empty() || room < 2 * widest)
        return;
    const double rows = std::ceil(count / std::floor(room / widest));
    m_casesInColumn = static_cast<std::size_t>(rows);
    m_columnWidth = std::floor(room / std::ceil(count / rows));
    m_lineTops.back() -= rowHeight * (count - rows);
}

QPointF BlockShape::originOf(std::size_t line, std::size_t row) const {
    const auto firstCase = static_cast<std::size_t>(m_listing.lines[line].firstCodeRow) + 1;
    std::size_t column = 0;
    if (m_casesInColumn > 0 && line + 1 == lineCount() && row >= firstCase) {
        column = (row - firstCase) / m_casesInColumn;
        row -= column * m_casesInColumn;
    }
    return {padding + (m_columnWidth * static_cast<double>(column)),
            lineRect(line).top() + (rowHeight * static_cast<double>(row))};
}

QRectF BlockShape::rect() const {
    if (m_isCollapsed)
        return {0, 0, m_width, collapsedSize.height()};
    const double notes = m_notes.below.empty() ? 0 : spaceAboveNotes + m_below.height();
    return {0, 0, m_width, linesBottom() + notes + spaceBelowLines};
}

double BlockShape::linesBottom() const {
    const double gap = m_gap ? rowHeight : 0;
    return m_lineTops.back() + (lineCount() == 0 ? emptyBodyHeight : gap);
}

QRectF BlockShape::gutterRect() const {
    const double right = m_width - padding - markRoom;
    return {QPointF(right - m_notes.gutter, m_lineTops.front()), QPointF(right, linesBottom())};
}

void BlockShape::paintNoteBands(QPainter& painter) const {
    m_above.paint(painter, *m_code, headerHeight + spaceAboveLines);
    m_below.paint(painter, *m_code, linesBottom() + spaceAboveNotes);
}

QString BlockShape::cutNoteAt(double y) const {
    return y < linesBottom() ? m_above.cutNoteAt(y - headerHeight - spaceAboveLines)
                             : m_below.cutNoteAt(y - linesBottom() - spaceAboveNotes);
}

QRectF BlockShape::lineRect(std::size_t line) const {
    if (m_isCollapsed)
        return headerRect();
    const double shift = m_gap && *m_gap <= line ? rowHeight : 0;
    return {0, m_lineTops[line] + shift, m_width, m_lineTops[line + 1] - m_lineTops[line]};
}

std::pair<std::size_t, std::size_t> BlockShape::linesIn(const QRectF& area) const {
    if (m_isCollapsed)
        return {lineCount(), lineCount()};
    const auto topsUpTo = [&](double y) {
        return static_cast<std::size_t>(std::ranges::upper_bound(m_lineTops, y) - m_lineTops.begin());
    };
    return {std::max<std::size_t>(topsUpTo(area.top() - rowHeight), 1) - 1,
            std::min(topsUpTo(area.bottom()), lineCount())};
}

void BlockShape::visitRows(std::size_t line, const RowVisitor& visit) const {
    if (m_isCollapsed)
        return;
    const std::vector<Row>& rows = m_listing.lines[line].rows;
    for (std::size_t row = 0; row < rows.size(); ++row)
        visit(rows[row], originOf(line, row));
}

void BlockShape::visitComments(const RowVisitor& visit) const {
    if (m_isCollapsed)
        return;
    QPointF origin(padding, headerHeight + spaceAboveLines + m_above.height());
    for (const QString& comment : m_listing.comments) {
        visit(uniformRow(comment, TokenKind::Comment), origin);
        origin.ry() += rowHeight;
    }
}

QRectF BlockShape::resultRect(std::size_t line) const {
    QRectF found;
    visitRows(line, [&](const Row& row, QPointF origin) {
        if (const auto span = std::ranges::find_if(row.spans, &Span::defines); span != row.spans.end())
            found = m_code->rectOf(row, span->range, origin);
    });
    return found;
}

QRectF BlockShape::operandRect(std::size_t line, unsigned index) const {
    return slotRect(line, &Row::operands, index);
}

QRectF BlockShape::successorRect(std::size_t line, unsigned index) const {
    return slotRect(line, &Row::successors, index);
}

QRectF BlockShape::slotRect(std::size_t line, std::vector<SlotRange> Row::* ranges, unsigned index) const {
    QRectF found;
    visitRows(line, [&](const Row& row, QPointF origin) {
        if (const auto slot = std::ranges::find(row.*ranges, index, &SlotRange::index); slot != (row.*ranges).end())
            found = m_code->rectOf(row, slot->range, origin);
    });
    return found;
}

QString BlockShape::portLabel(std::size_t port) const {
    if (m_listing.isOpen())
        return {};
    const QString& label = m_listing.ports[port].label;
    return label.size() > portLabelLimit ? label.left(portLabelLimit - 1) + u'…' : label;
}

double BlockShape::portWidth(std::size_t port) const {
    const QString label = portLabel(port);
    return label.size() <= 1 ? 2 * portRadius
                             : QFontMetricsF(m_code->theme().captionFont).horizontalAdvance(label) + 12;
}

QRectF BlockShape::portRect(std::size_t port) const {
    return m_ports[port].translated(0, rect().bottom());
}

QRectF BlockShape::gapRect() const {
    if (!m_gap || m_isCollapsed)
        return {};
    return {0, m_lineTops[*m_gap], m_width, lineCount() == 0 ? emptyBodyHeight - 4 : rowHeight};
}

std::size_t BlockShape::insertionAt(double y) const {
    std::size_t line = linesIn({0, y, 0, 0}).first;
    while (line < lineCount() && lineRect(line).center().y() < y)
        ++line;
    return line;
}

Hit BlockShape::hitAt(QPointF point) const {
    if (point.y() >= rect().bottom() - portRadius)
        for (unsigned port = 0; port < portCount(); ++port)
            if (portRect(port).adjusted(-3, 0, 3, 3).contains(point))
                return {.part = m_listing.isOpen() ? Hit::Part::OpenPort : Hit::Part::Port,
                        .block = m_listing.id,
                        .index = port};
    if (!rect().contains(point))
        return {};
    if (point.y() < headerHeight || m_isCollapsed)
        return {.part = toggleRect().contains(point) ? Hit::Part::Toggle : Hit::Part::Header, .block = m_listing.id};
    const auto [first, last] = linesIn({point, point});
    for (std::size_t line = first; line < last; ++line)
        if (lineRect(line).contains(point))
            return hitInLine(line, point);
    return {.part = Hit::Part::Body, .block = m_listing.id};
}

Hit BlockShape::hitInLine(std::size_t line, QPointF point) const {
    Hit hit{.part = Hit::Part::Line, .block = m_listing.id, .line = m_listing.lines[line].id};
    visitRows(line, [&](const Row& row, QPointF origin) {
        if (point.y() < origin.y() || point.y() >= origin.y() + rowHeight)
            return;
        const auto isUnder = [&](const auto& item) {
            const QRectF rect = m_code->rectOf(row, item.range, origin);
            return !rect.isEmpty() && rect.adjusted(-1, -2, 1, 2).contains(point);
        };
        const auto span =
            std::ranges::find_if(row.spans, [&](const Span& each) { return each.value && isUnder(each); });
        if (span != row.spans.end()) {
            hit.value = span->value;
            hit.part = span->defines ? Hit::Part::Result : hit.part;
        }
        for (const auto& [ranges, part] :
             {std::pair{&row.operands, Hit::Part::Operand}, std::pair{&row.successors, Hit::Part::Successor}}) {
            if (const auto slot = std::ranges::find_if(*ranges, isUnder); slot != ranges->end()) {
                hit.part = part;
                hit.index = slot->index;
            }
        }
    });
    return hit;
}

} // namespace irloom
