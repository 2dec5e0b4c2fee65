#include "views/memory/MemoryView.h"

#include "views/widgets/Labels.h"

#include <QMouseEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>

namespace irloom {

MemoryView::MemoryView(const Theme& theme) : m_theme(theme), m_drawing(std::in_place, MemoryPicture(), theme) {
    setObjectName("memoryPicture");
    setAccessibleName(tr("Memory"));
    setFrameShape(NoFrame);
    // A bar that came and went would change the scale, and that the need for it.
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    verticalScrollBar()->setSingleStep(20);
    horizontalScrollBar()->setSingleStep(20);
}

void MemoryView::setPicture(MemoryPicture picture) {
    m_drawing.emplace(std::move(picture), m_theme);
    m_followed.reset();
    fit();
    viewport()->update();
}

double MemoryView::scale() const {
    constexpr double leastLegible = 0.75;
    const double natural = magnificationOf(font(), m_theme);
    // What is presented is read from afar, so it scrolls and does not shrink.
    return natural > 1 ? natural
                       : std::clamp(viewport()->width() / std::max(1.0, m_drawing->size().width()), leastLegible, 1.0);
}

QTransform MemoryView::projection() const {
    return QTransform::fromTranslate(-horizontalScrollBar()->value(), -verticalScrollBar()->value())
        .scale(scale(), scale());
}

void MemoryView::fit() {
    m_drawing->fitTo(viewport()->width() / magnificationOf(font(), m_theme));
    const int note = m_drawing->picture().leftOut > 0 ? fontMetrics().height() : 0;
    const QSize excess = (m_drawing->size() * scale()).toSize() - viewport()->size();
    horizontalScrollBar()->setRange(0, std::max(0, excess.width()));
    verticalScrollBar()->setRange(0, std::max(0, excess.height() + note));
    horizontalScrollBar()->setPageStep(viewport()->width());
    verticalScrollBar()->setPageStep(viewport()->height());
}

void MemoryView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    painter.fillRect(viewport()->rect(), m_theme.graph.background);
    painter.setTransform(projection());
    m_drawing->paint(painter, m_followed);
    if (const std::size_t count = m_drawing->picture().leftOut) {
        painter.resetTransform();
        painter.setFont(font());
        painter.setPen(m_theme.mutedText);
        const QRect line(0, viewport()->height() - fontMetrics().height(), viewport()->width(), fontMetrics().height());
        painter.fillRect(line, m_theme.window);
        painter.drawText(line, Qt::AlignCenter, tr("%L1 more frames, variables or blocks are not drawn").arg(count));
    }
}

void MemoryView::resizeEvent(QResizeEvent* /*event*/) {
    fit();
}

void MemoryView::changeEvent(QEvent* event) {
    QAbstractScrollArea::changeEvent(event);
    if (event->type() == QEvent::FontChange)
        fit();
}

const MemoryField* MemoryView::fieldAt(QPointF point) const {
    const std::optional<MemoryField::Target> place = m_drawing->fieldAt(projection().inverted().map(point));
    return place ? &m_drawing->picture().boxes[place->box].fields[*place->field] : nullptr;
}

bool MemoryView::viewportEvent(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QAbstractScrollArea::viewportEvent(event);
    const auto& help = static_cast<QHelpEvent&>(*event);
    const MemoryField* field = fieldAt(help.pos());
    QString text;
    if (field && !field->type.empty())
        text = QString::fromStdString(field->type + " " + field->name + " = ") +
               (field->text == "?" ? tr("uninitialised") : QString::fromStdString(field->text));
    QToolTip::showText(help.globalPos(), plainToolTip(text), this);
    return true;
}

void MemoryView::mousePressEvent(QMouseEvent* event) {
    const MemoryField* field = fieldAt(event->position());
    if (!field || !field->target)
        return;
    m_followed = field->target->box;
    const QRect row = projection().mapRect(m_drawing->rowOf(*field->target)).toRect();
    // With room for the rows below it.
    if (!viewport()->rect().adjusted(0, 0, 0, -viewport()->height() / 4).contains(row)) {
        const QPoint way = row.center() - viewport()->rect().center();
        horizontalScrollBar()->setValue(horizontalScrollBar()->value() + way.x());
        verticalScrollBar()->setValue(verticalScrollBar()->value() + way.y());
    }
    viewport()->update();
}

} // namespace irloom
