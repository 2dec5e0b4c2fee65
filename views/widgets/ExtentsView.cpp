#include "views/widgets/ExtentsView.h"

#include "model/core/Refusal.h"

#include <QPainter>

namespace irloom {

namespace {

constexpr std::ptrdiff_t mostExtents = 24;

QString labelOf(const Extent& extent) {
    return extent.field ? QString("%1: %2").arg(*extent.field).arg(QString::fromStdString(extent.type))
                        : ExtentsView::tr("padding");
}

} // namespace

ExtentsView::ExtentsView(const Theme& theme) : m_theme(theme) {
    setObjectName("structLayout");
    setAccessibleName(tr("Offsets and padding"));
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
}

void ExtentsView::showStruct(llvm::StructType* type, const llvm::DataLayout& layout, std::optional<unsigned> lit) {
    const std::vector<Extent> all = type ? extentsOf(*type, layout) : std::vector<Extent>();
    setVisible(!all.empty());
    if (all.empty())
        return;
    const std::ptrdiff_t middle = lit ? std::ranges::find(all, lit, &Extent::field) - all.begin() : 0;
    const std::ptrdiff_t first = std::clamp<std::ptrdiff_t>(middle - (mostExtents / 2), 0,
                                                            std::max<std::ptrdiff_t>(0, std::ssize(all) - mostExtents));
    m_extents.assign(all.begin() + first, all.begin() + std::min(std::ssize(all), first + mostExtents));
    m_lit = lit;
    m_size = layout.getTypeAllocSize(type);
    m_summary = QString::fromStdString(
        sentence("{0}, aligned to {1}", counted(m_size, "byte"), layout.getABITypeAlign(type).value()));
    if (m_extents.size() < all.size())
        m_summary += tr("; not all fields are shown");
    QStringList rows;
    for (const Extent& extent : m_extents)
        rows << tr("%1 at %2").arg(labelOf(extent), QString::number(extent.offset));
    setAccessibleDescription((rows << m_summary).join("; "));
    updateGeometry();
    update();
}

QSize ExtentsView::sizeHint() const {
    return {0, rowHeight() * static_cast<int>(m_extents.size() + 1)};
}

void ExtentsView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    const int numberWidth = fontMetrics().horizontalAdvance(QString("+%1").arg(m_size)) + 8;
    const double barWidth = (width() - numberWidth) * 0.36;
    const double perByte = barWidth / static_cast<double>(std::max<std::uint64_t>(m_size, 1));
    QRectF row(0, 0, width(), rowHeight());
    for (const Extent& extent : m_extents) {
        const bool isLit = m_lit && extent.field == m_lit;
        if (isLit)
            painter.fillRect(row, m_theme.selection);
        painter.setPen(m_theme.mutedText);
        painter.drawText(QRectF(0, row.top(), numberWidth - 6, row.height()), Qt::AlignRight | Qt::AlignVCenter,
                         QString("+%1").arg(extent.offset));
        const QRectF bar(numberWidth + (perByte * static_cast<double>(extent.offset)), row.top() + 3,
                         std::max(1.0, perByte * static_cast<double>(extent.size)), row.height() - 6);
        painter.fillRect(QRectF(numberWidth, bar.top(), barWidth, bar.height()), m_theme.hover);
        painter.fillRect(bar, extent.field ? QBrush(isLit ? m_theme.accent : m_theme.syntax.type)
                                           : QBrush(m_theme.warning, Qt::BDiagPattern));
        const QRectF words = row.adjusted(numberWidth + barWidth + 8, 0, -4, 0);
        const QString size = tr("%1 B").arg(extent.size);
        painter.drawText(words, Qt::AlignRight | Qt::AlignVCenter, size);
        painter.setPen(extent.field ? m_theme.text : m_theme.warning);
        painter.drawText(
            words, Qt::AlignVCenter,
            fontMetrics().elidedText(labelOf(extent), Qt::ElideRight,
                                     static_cast<int>(words.width()) - fontMetrics().horizontalAdvance(size) - 6));
        row.translate(0, rowHeight());
    }
    painter.setPen(m_theme.mutedText);
    painter.drawText(row, Qt::AlignVCenter, m_summary);
}

} // namespace irloom
