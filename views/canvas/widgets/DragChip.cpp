#include "views/canvas/widgets/DragChip.h"

#include "views/canvas/layers/SelectionLayer.h"

#include <QPainter>

namespace irloom {
namespace {

constexpr int padding = 9;
constexpr int cargoHeight = 26;
constexpr int refusalWidth = 320;
constexpr QPoint pointerOffset(14, 14);

} // namespace

DragChip::DragChip(const CodePainter& code, QWidget* parent) : QWidget(parent), m_code(code) {
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setFont(code.theme().uiFont);
    hide();
}

void DragChip::showAt(QPoint globalPos, const Row& cargo, const QString& refusal) {
    m_cargo = cargo;
    m_refusal = refusal;
    m_cargoRect =
        cargo.text.isEmpty() ? QRect() : QRect(1, 1, qCeil(m_code.widthOf(cargo)) + (2 * padding), cargoHeight);
    const QSize text = fontMetrics().boundingRect(0, 0, refusalWidth, 0, Qt::TextWordWrap, refusal).size();
    m_refusalRect = refusal.isEmpty() ? QRect() : QRect({1, m_cargoRect.bottom() + 5}, text + QSize(2 * padding, 10));
    const QRect all = m_cargoRect | m_refusalRect;
    resize(all.right() + 3, all.bottom() + 3);
    const QPoint corner = parentWidget()->mapFromGlobal(globalPos) + pointerOffset;
    move(std::min(corner.x(), parentWidget()->width() - width()),
         std::min(corner.y(), parentWidget()->height() - height()));
    setVisible(!all.isEmpty());
    raise();
    update();
}

void DragChip::paintEvent(QPaintEvent* /*event*/) {
    const Theme& theme = m_code.theme();
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    paintPatch(painter, QRectF(m_cargoRect).translated(0.5, 0.5), theme.surface, theme.accent);
    m_code.paint(painter, m_cargo,
                 m_cargoRect.topLeft() + QPointF(padding, (cargoHeight - CodePainter::rowHeight) / 2));
    paintPatch(painter, QRectF(m_refusalRect).translated(0.5, 0.5), theme.surface, theme.error);
    painter.setFont(font());
    painter.setPen(theme.error);
    painter.drawText(m_refusalRect.adjusted(padding, 0, -padding, 0), Qt::AlignVCenter | Qt::TextWordWrap, m_refusal);
}

} // namespace irloom
