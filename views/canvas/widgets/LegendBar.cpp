#include "views/canvas/widgets/LegendBar.h"

#include <QPainter>
#include <QTextDocument>

namespace irloom {
namespace {

constexpr QPoint legendMargin(14, 4);

} // namespace

LegendBar::LegendBar(const Theme& theme, QWidget* parent) : QWidget(parent), m_theme(theme) {
    setObjectName("legend");
    setAccessibleName(tr("Legend"));
    fitHeight();
}

void LegendBar::setEntries(std::vector<LegendEntry> entries) {
    m_entries = std::move(entries);
    QStringList lines;
    for (const LegendEntry& entry : m_entries)
        lines << entry.title + ": " + entry.text;
    setAccessibleDescription(lines.join(u'\n'));
    setToolTip(Qt::convertFromPlainText(accessibleDescription(), Qt::WhiteSpaceNormal));
    fitHeight();
    update();
}

Legend LegendBar::legend() const {
    return {m_entries, m_theme, std::max(1.0, width() - (2.0 * legendMargin.x()))};
}

void LegendBar::fitHeight() {
    setFixedHeight(m_entries.empty() ? 0 : qCeil(legend().height()) + (2 * legendMargin.y()));
}

void LegendBar::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), m_theme.surface);
    painter.fillRect(0, 0, width(), 1, m_theme.border);
    painter.setRenderHint(QPainter::Antialiasing);
    legend().paint(painter, legendMargin);
}

void LegendBar::resizeEvent(QResizeEvent* /*event*/) {
    fitHeight();
}

} // namespace irloom
