#include "views/memory/MemoryDrawing.h"

#include "model/listing/Demangle.h"
#include "views/memory/MemoryLayout.h"

#include <llvm/ADT/STLExtras.h>

#include <QFontMetricsF>
#include <QPainter>

namespace irloom {

namespace {

using FieldState = MemoryField::State;

constexpr double fieldHeight = 17;
constexpr double cellPadding = 5;
constexpr double bulge = 26;

QString shortText(const std::string& text, qsizetype most) {
    const QString whole = withSourceNames(QString::fromStdString(text));
    return whole.size() > most ? whole.first(most - 1) + u'…' : whole;
}

/// A pointer that has an arrow needs no text, unless that is a string.
std::array<QString, 3> cellsOf(const MemoryField& field, int slack) {
    const bool isArrow = field.target && field.state == FieldState::Pointer && !field.text.starts_with('"');
    const std::string text = field.text.starts_with('"') ? field.text.substr(0, field.text.rfind('"') + 1) : field.text;
    // Of a path through nested members, both ends tell most.
    const QString path = withSourceNames(QString::fromStdString(field.name));
    return {path.size() > 18 + slack ? path.first(5) + u'…' + path.last(12 + slack) : path,
            shortText(field.type, 10 + slack), isArrow ? QString(u'●') : shortText(text, 24 + slack)};
}

QString titleOf(const MemoryBox& box, int slack) {
    return shortText(box.title, 32 + slack);
}

} // namespace

MemoryDrawing::MemoryDrawing(MemoryPicture picture, const Theme& theme)
    : m_picture(std::move(picture)), m_theme(theme), m_font(theme.codeFont) {
    m_font.setPixelSize(12);
    layOut(0);
}

void MemoryDrawing::fitTo(double width) {
    int fitting = 0;
    for (const int slack : {4, 8, 16, 32}) {
        layOut(slack);
        if (m_size.width() > width)
            return layOut(fitting);
        fitting = slack;
    }
}

void MemoryDrawing::layOut(int slack) {
    m_slack = slack;
    m_columns.clear();
    m_size = {};
    std::vector<QSizeF> sizes;
    for (const MemoryBox& box : m_picture.boxes) {
        const Columns& columns = m_columns.emplace_back(measure(box));
        const double title =
            QFontMetricsF(m_theme.captionFont).horizontalAdvance(titleOf(box, m_slack)) + (2 * cellPadding);
        const bool isBlank = box.kind == MemoryBox::Kind::Globals && box.fields.empty();
        sizes.push_back(isBlank ? QSizeF(0, 0)
                                : QSizeF(std::max(title, columns[0] + columns[1] + columns[2]),
                                         fieldHeight * static_cast<double>(box.fields.size() + 1)));
    }
    m_places = layOutMemory(m_picture.boxes, sizes);
    for (const QRectF& place : m_places)
        m_size = m_size.expandedTo({place.right() + bulge, place.bottom() + cellPadding});
}

MemoryDrawing::Columns MemoryDrawing::measure(const MemoryBox& box) const {
    const QFontMetricsF metrics(m_font);
    Columns widths{};
    for (const MemoryField& field : box.fields) {
        const std::array<QString, 3> cells = cellsOf(field, m_slack);
        for (std::size_t column = 0; column < cells.size() && field.state != FieldState::Padding; ++column)
            widths.at(column) = std::max(widths.at(column), metrics.horizontalAdvance(cells.at(column)) +
                                                                (column == 2 ? 2 : 1.4) * cellPadding);
    }
    return widths;
}

QRectF MemoryDrawing::rowOf(MemoryField::Target place) const {
    const QRectF& box = m_places[place.box];
    return {box.left(), box.top() + (fieldHeight * static_cast<double>(place.field ? *place.field + 1 : 0)),
            box.width(), fieldHeight};
}

std::optional<MemoryField::Target> MemoryDrawing::fieldAt(QPointF point) const {
    for (std::size_t box = 0; box < m_places.size(); ++box) {
        for (std::size_t field = 0; m_places[box].contains(point) && field < m_picture.boxes[box].fields.size();
             ++field) {
            if (rowOf({box, field}).contains(point))
                return MemoryField::Target{box, field};
        }
    }
    return std::nullopt;
}

void MemoryDrawing::paint(QPainter& painter, std::optional<std::size_t> lit) const {
    painter.setRenderHint(QPainter::Antialiasing);
    for (std::size_t box = 0; box < m_places.size(); ++box) {
        if (!m_places[box].isEmpty())
            paintBox(painter, box, lit == box);
    }
    for (const auto [box, each] : llvm::enumerate(m_picture.boxes)) {
        for (const auto [index, field] : llvm::enumerate(each.fields))
            paintArrow(painter, {box, index}, field);
    }
}

void MemoryDrawing::paintBox(QPainter& painter, std::size_t index, bool isLit) const {
    const MemoryBox& box = m_picture.boxes[index];
    const bool isGone = box.kind == MemoryBox::Kind::Gone;
    const QColor tint = isGone ? m_theme.error : box.kind == MemoryBox::Kind::Heap ? m_theme.success : m_theme.accent;
    painter.fillRect(m_places[index], m_theme.surface);
    painter.fillRect(rowOf({index}), translucent(tint, 0.13F));
    painter.setFont(m_theme.captionFont);
    painter.setPen(isGone ? m_theme.error : m_theme.text);
    painter.drawText(rowOf({index}).adjusted(cellPadding, 0, 0, 0), Qt::AlignVCenter, titleOf(box, m_slack));
    painter.setFont(m_font);
    for (const auto [row, field] : llvm::enumerate(box.fields))
        paintField(painter, field, rowOf({index, row}), m_columns[index]);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(isLit    ? QPen(m_theme.accent, 2)
                   : isGone ? QPen(m_theme.error, 1, Qt::DashLine)
                            : QPen(m_theme.graph.blockBorder, 1));
    painter.drawRect(m_places[index]);
}

void MemoryDrawing::paintField(QPainter& painter, const MemoryField& field, const QRectF& row,
                               const Columns& columns) const {
    const auto [name, type, text] = cellsOf(field, m_slack);
    if (field.state == FieldState::Padding) {
        painter.setPen(m_theme.faintText);
        return painter.drawText(row, Qt::AlignCenter,
                                painter.fontMetrics().elidedText(text, Qt::ElideRight, static_cast<int>(row.width())));
    }
    const QRectF value = row.adjusted(columns[0] + columns[1], 0, 0, 0);
    const bool isFault = field.state == FieldState::Dangling || field.state == FieldState::Poison;
    if (field.state == FieldState::Uninitialised)
        painter.fillRect(value, QBrush(translucent(m_theme.warning, 0.55F), Qt::BDiagPattern));
    else if (isFault)
        painter.fillRect(value, translucent(m_theme.error, 0.13F));
    painter.setPen(m_theme.syntax.local);
    painter.drawText(row.adjusted(cellPadding, 0, 0, 0), Qt::AlignVCenter, name);
    painter.setPen(m_theme.syntax.type);
    painter.drawText(row.adjusted(cellPadding + columns[0], 0, 0, 0), Qt::AlignVCenter, type);
    painter.setPen(isFault ? m_theme.error : field.target ? m_theme.accent : m_theme.text);
    painter.drawText(value.adjusted(0, 0, -cellPadding, 0), Qt::AlignVCenter | Qt::AlignRight, text);
}

/// It leaves on the side of its target. Within one column it bulges to the right on its way down, and to the left on
/// its way up, so that the two links of a list stay apart.
QPainterPath MemoryDrawing::arrow(MemoryField::Target from, MemoryField::Target to) const {
    const QRectF source = rowOf(from);
    const QRectF target = rowOf(to);
    const double aside = target.center().x() - source.center().x();
    const bool isInHeap = m_picture.boxes[from.box].kind == MemoryBox::Kind::Heap;
    const bool isSameColumn = std::abs(aside) < source.width() / 5;
    const bool leavesLeft = isSameColumn ? isInHeap && target.top() < m_places[from.box].top() : aside < 0;
    const QPointF start(leavesLeft ? source.left() : source.right(), source.center().y());
    const QPointF out(leavesLeft ? -bulge : bulge, 0);
    QPainterPath path(start);
    if (!isSameColumn && isInHeap && !to.field && target.top() > m_places[from.box].bottom()) {
        const double x =
            std::clamp(start.x() + (out.x() / 2), target.left() + cellPadding, target.right() - cellPadding);
        const QPointF end(leavesLeft ? std::min(x, target.center().x() + bulge)
                                     : std::max(x, target.center().x() - bulge),
                          target.top());
        path.cubicTo(start + (out / 2), end - QPointF(0, fieldHeight), end);
        return path;
    }
    const bool entersLeft = isSameColumn ? leavesLeft : aside > 0;
    const QPointF end(entersLeft ? target.left() : target.right(), target.center().y());
    path.cubicTo(start + out, end + QPointF(entersLeft ? -bulge : bulge, 0), end);
    return path;
}

void MemoryDrawing::paintArrow(QPainter& painter, MemoryField::Target from, const MemoryField& field) const {
    if (!field.target)
        return;
    const bool dangles = field.state == FieldState::Dangling;
    const QColor colour = dangles ? m_theme.error : m_theme.accent;
    const QPainterPath path = arrow(from, *field.target);
    painter.strokePath(path, QPen(colour, 1.3, dangles ? Qt::DashLine : Qt::SolidLine));
    const QPointF tip = path.pointAtPercent(1);
    const QLineF back =
        QLineF(tip, path.pointAtPercent(path.percentAtLength(std::max(0.0, path.length() - 7)))).unitVector();
    const QPointF along(back.dx(), back.dy());
    const QPointF across(-along.y(), along.x());
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    painter.drawPolygon(QPolygonF({tip, tip + (along * 8) + (across * 3.5), tip + (along * 8) - (across * 3.5)}));
}

} // namespace irloom
