#include "views/panels/ProblemRow.h"

#include "model/listing/Demangle.h"

#include <QPainter>

namespace irloom {

namespace {

constexpr int indent = 34;
constexpr int margin = 8;
constexpr int gap = 6;
constexpr int buttonPadding = 12;
constexpr int mostMessageLines = 12;
constexpr std::size_t longestText = 1000;
constexpr int wrapping = Qt::AlignLeft | Qt::TextWordWrap;

QString shortened(const std::string& text) {
    return withSourceNames(QString::fromStdString(text.substr(0, longestText)));
}

} // namespace

ProblemRow::ProblemRow(const Diagnostic& problem, const QFont& font, const QRect& bounds)
    : m_problem(problem), m_font(font), m_metrics(font), m_message(shortened(problem.message)),
      m_messageRect(bounds.left() + indent, bounds.top() + margin, std::max(bounds.width() - indent - margin, indent),
                    mostMessageLines * m_metrics.lineSpacing()) {
    m_messageRect.setHeight(
        std::min(m_messageRect.height(), m_metrics.boundingRect(m_messageRect, wrapping, m_message).height()));
    m_placeRect = {m_messageRect.left(), m_messageRect.bottom() + 4, m_messageRect.width(), m_metrics.height()};
    for (const Repair& repair : problem.repairs)
        addControl(repair.title, true);
    for (const Related& related : problem.related)
        addControl(related.message, false);
    m_height = (m_controls.empty() ? m_placeRect : m_controls.back().rect).bottom() + margin - bounds.top();
}

void ProblemRow::addControl(const std::string& text, bool isButton) {
    const int padding = 2 * (isButton ? buttonPadding : gap);
    const QString shown = m_metrics.elidedText(shortened(text), Qt::ElideMiddle, m_placeRect.width() - padding);
    QRect rect(m_placeRect.left(), m_placeRect.bottom() + gap, m_metrics.horizontalAdvance(shown) + padding,
               m_metrics.height() + 10);
    if (!m_controls.empty()) {
        const QRect last = m_controls.back().rect;
        const bool fits = last.right() + gap + rect.width() <= m_placeRect.right();
        rect.moveTopLeft(fits ? last.topRight() + QPoint(gap, 0) : QPoint(rect.left(), last.bottom() + gap));
    }
    m_controls.push_back({shown, rect, isButton});
}

std::optional<std::size_t> ProblemRow::controlAt(QPoint point) const {
    const auto found = std::ranges::find_if(m_controls, [&](const Control& each) { return each.rect.contains(point); });
    return found == m_controls.end() ? std::nullopt : std::optional<std::size_t>(found - m_controls.begin());
}

void ProblemRow::paint(QPainter& painter, const Theme& theme, const QString& place,
                       std::optional<std::size_t> lit) const {
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(m_font);
    paintSign(painter, theme);
    painter.setPen(theme.text);
    painter.drawText(m_messageRect, wrapping, m_message);
    const QString detail =
        m_problem.llvmMessage.empty() ? place : place + "   ·   LLVM: " + shortened(m_problem.llvmMessage).simplified();
    painter.setPen(theme.mutedText);
    painter.drawText(m_placeRect, Qt::AlignLeft, m_metrics.elidedText(detail, Qt::ElideRight, m_placeRect.width()));
    for (std::size_t index = 0; index < m_controls.size(); ++index)
        paintControl(painter, theme, m_controls[index], lit == index);
    painter.restore();
}

/// A disc, a triangle or a ring, so that colour is not the only difference.
void ProblemRow::paintSign(QPainter& painter, const Theme& theme) const {
    const QPointF centre(m_messageRect.left() - 16, m_messageRect.top() + (m_metrics.height() / 2.0));
    painter.setPen(Qt::NoPen);
    switch (m_problem.severity) {
    case Severity::Error:
        painter.setBrush(theme.error);
        return painter.drawEllipse(centre, 5.5, 5.5);
    case Severity::Warning:
        painter.setBrush(theme.warning);
        return painter.drawPolygon(QPolygonF({{0, -5.5}, {6, 5}, {-6, 5}}).translated(centre));
    case Severity::Note:
        painter.setPen(QPen(theme.accent, 1.5));
        painter.setBrush(Qt::NoBrush);
        return painter.drawEllipse(centre, 4.5, 4.5);
    }
}

void ProblemRow::paintControl(QPainter& painter, const Theme& theme, const Control& control, bool isLit) const {
    if (control.isButton || isLit) {
        painter.setPen(isLit ? theme.accent : theme.border);
        painter.setBrush(theme.surface);
        painter.drawRoundedRect(QRectF(control.rect).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    }
    QFont font = m_font;
    font.setUnderline(!control.isButton);
    painter.setFont(font);
    painter.setPen(control.isButton || isLit ? theme.accent : theme.mutedText);
    painter.drawText(control.rect, Qt::AlignCenter, control.text);
}

} // namespace irloom
