#include "views/canvas/widgets/SignatureBar.h"

#include "views/canvas/widgets/WordTips.h"
#include "views/widgets/Labels.h"

#include <QPainter>
#include <QWheelEvent>

namespace irloom {
namespace {

constexpr int sideMargin = 14;
constexpr int topMargin = 6;
/// Comments share these rows, but leave two to the signature.
constexpr qsizetype shownRowLimit = 3;
constexpr qsizetype shownCommentLimit = 2;

Row slice(const Row& row, int start, int end) {
    Row part{.text = row.text.mid(start, end - start)};
    for (Span span : row.spans) {
        const int from = std::max(span.range.start, start);
        span.range = {from - start, std::min(span.range.end(), end) - from};
        if (span.range.length > 0)
            part.spans.push_back(span);
    }
    return part;
}

/// Where a row that begins at `start` ends: after a comma if it can, else after a word.
int breakAfter(const QString& text, int start, int columns) {
    if (text.size() - start <= columns)
        return static_cast<int>(text.size());
    const QStringView room = QStringView(text).mid(start, columns);
    for (const QStringView separator : {QStringView(u", "), QStringView(u" ")})
        if (const auto found = room.lastIndexOf(separator); found > 0)
            return start + static_cast<int>(found + separator.size());
    return start + columns;
}

} // namespace

SignatureBar::SignatureBar(const CodePainter& code, const SelectionLayer& selection, QWidget* parent)
    : QWidget(parent), m_code(code), m_selection(selection) {
    setMouseTracking(true);
    setAccessibleName(tr("Signature"));
    wrap();
}

void SignatureBar::setSignature(const Row& signature, const QStringList& comments) {
    if (signature == m_signature && comments == m_comments)
        return;
    m_signature = signature;
    m_comments = comments;
    setToolTip(plainToolTip(comments.join('\n')));
    setAccessibleDescription((comments.join(' ') + ' ' + signature.text).trimmed());
    wrap();
}

void SignatureBar::wrap() {
    const double fitting = ((width() / scale()) - (2 * sideMargin)) / m_code.widthOf({.text = "0"});
    const int columns = std::clamp(static_cast<int>(fitting), 20, CodePainter::columnLimit);
    m_rows.clear();
    m_firstRow = 0;
    for (const QString& comment : m_comments.mid(0, shownCommentLimit))
        m_rows.push_back(
            uniformRow(comment.size() > columns ? comment.left(columns - 1) + u'…' : comment, TokenKind::Comment));
    for (int start = 0; start < m_signature.text.size();) {
        const int end = breakAfter(m_signature.text, start, columns);
        m_rows.push_back(slice(m_signature, start, end));
        start = end;
    }
    const qsizetype limit = std::max(shownRowLimit, std::min(m_comments.size(), shownCommentLimit) + 2);
    const int shown = std::clamp(static_cast<int>(m_rows.size()), 1, static_cast<int>(limit));
    setFixedHeight(qRound(scale() * ((shown * CodePainter::rowHeight) + (2 * topMargin))));
    update();
}

QPointF SignatureBar::originOf(std::size_t row) const {
    return {sideMargin, topMargin + (CodePainter::rowHeight * (static_cast<double>(row) - m_firstRow))};
}

ValueId SignatureBar::valueAt(QPointF point) const {
    for (std::size_t row = 0; row < m_rows.size(); ++row)
        for (const Span& span : m_rows[row].spans)
            if (span.value &&
                m_code.rectOf(m_rows[row], span.range, originOf(row)).adjusted(-2, -2, 2, 2).contains(point / scale()))
                return span.value;
    return {};
}

PointedWord SignatureBar::wordAt(QPointF point) const {
    PointedWord found;
    for (std::size_t row = 0; row < m_rows.size() && found.line.isEmpty(); ++row)
        found = wordInRow(m_code, m_rows[row], originOf(row), point / scale());
    return found;
}

QRectF SignatureBar::rectOf(ValueId value) const {
    for (std::size_t row = 0; value && row < m_rows.size(); ++row)
        for (const Span& span : m_rows[row].spans)
            if (span.value == value)
                return QTransform::fromScale(scale(), scale())
                    .mapRect(m_code.rectOf(m_rows[row], span.range, originOf(row)));
    return {};
}

void SignatureBar::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = m_code.theme();
    QPainter painter(this);
    painter.fillRect(rect(), theme.surface);
    painter.fillRect(0, height() - 1, width(), 1, theme.border);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.scale(scale(), scale());
    for (std::size_t row = 0; row < m_rows.size(); ++row) {
        for (const Span& span : m_rows[row].spans) {
            const QRectF patch = m_code.rectOf(m_rows[row], span.range, originOf(row));
            if (m_selection.isLit(span.value))
                paintPatch(painter, patch, theme.graph.valueHighlight);
            else if (span.value && span.kind == TokenKind::Local)
                paintPatch(painter, patch, theme.hover);
        }
        m_code.paint(painter, m_rows[row], originOf(row));
    }
}

void SignatureBar::resizeEvent(QResizeEvent* event) {
    if (event->size().width() != event->oldSize().width())
        wrap();
}

void SignatureBar::changeEvent(QEvent* event) {
    if (event->type() == QEvent::FontChange)
        wrap();
}

void SignatureBar::wheelEvent(QWheelEvent* event) {
    const int last = std::max(0, static_cast<int>(m_rows.size()) - ((qRound(height() / scale()) - (2 * topMargin)) /
                                                                    static_cast<int>(CodePainter::rowHeight)));
    m_firstRow = std::clamp(m_firstRow + (event->angleDelta().y() < 0 ? 1 : -1), 0, last);
    update();
}

} // namespace irloom
