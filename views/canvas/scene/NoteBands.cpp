#include "views/canvas/scene/NoteBands.h"

#include <QCoreApplication>
#include <QPainter>

namespace irloom {
namespace {

constexpr double inset = 5;
constexpr double padding = 7;
constexpr double labelWidth = 64;
constexpr double frameWidth = (2 * (inset + padding)) + labelWidth;
constexpr double noteRowHeight = 19;
constexpr double bandGap = 2;
constexpr double widestAsked = 400;
constexpr qsizetype mostRows = 5;
constexpr qsizetype separatorLength = 2;
constexpr double tagHeight = 17;
constexpr double tagPadding = 6;
constexpr double tagGap = 4;

QString more(qsizetype count) {
    return QCoreApplication::translate("Canvas", "+%1 more").arg(count);
}

QString wholeText(const Note& note) {
    if (note.items.empty())
        return note.otherwise;
    return note.items.join(", ") + (note.omitted > 0 ? ", " + more(note.omitted) : QString());
}

double widthOf(const Tag& tag, const Theme& theme) {
    return std::ceil(QFontMetricsF(theme.captionFont).horizontalAdvance(tag.text)) + (2 * tagPadding);
}

} // namespace

NoteBands::NoteBands(std::span<const Note> notes, const CodePainter& code, double width) : m_width(width) {
    for (const Note& note : notes)
        m_bands.push_back(wrap(note, static_cast<qsizetype>((width - frameWidth) / code.widthOf({.text = "0"}))));
}

double NoteBands::widthFor(std::span<const Note> notes, const CodePainter& code) {
    double widest = 0;
    for (const Note& note : notes)
        widest = std::max(widest, frameWidth + code.widthOf({.text = wholeText(note) + ' '}));
    return std::min(widest, widestAsked);
}

NoteBands::Band NoteBands::wrap(const Note& note, qsizetype columns) {
    Band band{note, {note.items.empty() ? note.otherwise : QString()}};
    qsizetype left = note.items.size() + note.omitted;
    for (const QString& item : note.items) {
        const bool isLastRow = band.rows.size() == mostRows;
        const qsizetype room = columns - 1 - (isLastRow && left > 1 ? more(left).size() + 1 : 0);
        if (!band.rows.back().isEmpty() && band.rows.back().size() + item.size() > room) {
            if (isLastRow)
                break;
            band.rows.emplace_back();
        }
        const qsizetype most = columns - (band.rows.size() == mostRows && left > 1 ? more(left).size() + 2 : 1);
        band.isCut |= item.size() > most;
        band.rows.back() += item.size() > most ? item.left(most - separatorLength) + u'…' : item;
        band.rows.back() += --left > 0 ? ", " : "";
    }
    if (left > 0)
        band.rows.back() += more(left);
    band.isCut |= left > 0;
    return band;
}

double NoteBands::Band::height() const {
    return (noteRowHeight * static_cast<double>(rows.size())) + 1 + bandGap;
}

double NoteBands::height() const {
    double sum = 0;
    for (const Band& band : m_bands)
        sum += band.height();
    return sum;
}

void NoteBands::paint(QPainter& painter, const CodePainter& code, double top) const {
    for (const Band& band : m_bands) {
        painter.setPen(Qt::NoPen);
        painter.setBrush(translucent(band.note.ink, 0.08F));
        painter.drawRoundedRect(QRectF(inset, top, m_width - (2 * inset), band.height() - bandGap), 4, 4);
        painter.setFont(code.theme().captionFont);
        painter.setPen(band.note.ink);
        painter.drawText(QRectF(inset + padding, top + 1, labelWidth, noteRowHeight),
                         Qt::AlignVCenter | Qt::TextDontClip, band.note.label);
        QPointF origin(inset + padding + labelWidth, top - 1);
        for (const QString& row : band.rows) {
            code.paint(painter, uniformRow(row, band.note.items.empty() ? TokenKind::Comment : TokenKind::Plain),
                       origin);
            origin.ry() += noteRowHeight;
        }
        top += band.height();
    }
}

QString NoteBands::cutNoteAt(double y) const {
    for (const Band& band : m_bands) {
        if (band.isCut && y >= 0 && y < band.height())
            return band.note.label + '\n' + wholeText(band.note);
        y -= band.height();
    }
    return {};
}

double widthOf(std::span<const Tag> tags, const Theme& theme) {
    double sum = 0;
    for (const Tag& tag : tags)
        sum += widthOf(tag, theme) + tagGap;
    return sum;
}

void paintTags(QPainter& painter, std::span<const Tag> tags, QPointF start, const Theme& theme) {
    for (const Tag& tag : tags) {
        const QRectF pill(start - QPointF(0, tagHeight / 2), QSizeF(widthOf(tag, theme), tagHeight));
        painter.setPen(QPen(translucent(tag.ink, 0.4F), 1));
        painter.setBrush(theme.surface);
        painter.drawRoundedRect(pill, tagHeight / 2, tagHeight / 2);
        painter.setFont(theme.captionFont);
        painter.setPen(tag.ink);
        painter.drawText(pill, Qt::AlignCenter | Qt::TextDontClip, tag.text);
        start.rx() += pill.width() + tagGap;
    }
}

} // namespace irloom
