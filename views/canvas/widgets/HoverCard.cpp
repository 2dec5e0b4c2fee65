#include "views/canvas/widgets/HoverCard.h"

#include "views/theme/ApplicationStyle.h"

#include <QGuiApplication>

namespace irloom {
namespace {

constexpr int gap = 16;

} // namespace

HoverCard::HoverCard(CanvasView& view) : QLabel(&view), m_view(view) {
    const Theme& theme = view.graph().theme();
    setObjectName("hoverCard");
    setTextFormat(Qt::PlainText);
    setAttribute(Qt::WA_TransparentForMouseEvents);
    setFont(theme.codeFont);
    setThemedStyleSheet(*this, [&theme] {
        return QStringLiteral("QLabel { color: %1; background: %2; border: 1px solid %3; border-radius: 6px; "
                              "padding: 6px 8px; }")
            .arg(theme.text.name(), theme.surface.name(), theme.graph.blockBorder.name());
    });
    hide();
    connect(&view, &CanvasView::moved, this, &QWidget::hide);
}

void HoverCard::setHover(const Hit& hit) {
    m_hover = hit;
    movePointer(m_pointer);
}

/// It stands beside the block where there is room, and otherwise near the pointer.
void HoverCard::movePointer(QPoint globalPos) {
    m_pointer = globalPos;
    const QString wanted = QGuiApplication::mouseButtons() == Qt::NoButton ? textToShow() : QString();
    if (wanted.isEmpty())
        return hide();
    setText(wanted);
    setWordWrap(m_hover.part == Hit::Part::Body);
    adjustSize();
    const QPoint pointer = m_view.mapFromGlobal(globalPos);
    QPoint corner = m_hover.block ? pointer + QPoint(gap, gap) : QPoint(gap, gap / 2);
    if (const BlockItem* block = m_view.graph().block(m_hover.block))
        if (const int side = m_view.mapFromScene(block->box().topRight()).x() + gap; side + width() <= m_view.width())
            corner = {side, pointer.y() - gap};
    if (corner.y() + height() > m_view.height())
        corner.setY(pointer.y() - gap - height());
    move(std::max(0, std::min(corner.x(), m_view.width() - width())), std::max(0, corner.y()));
    show();
    raise();
}

QString HoverCard::textToShow() const {
    const GraphScene& scene = m_view.graph();
    if (const auto card = scene.decoration().cards.find(m_hover.value); card != scene.decoration().cards.end())
        return card->second;
    const BlockItem* block = m_hover.part == Hit::Part::Body ? scene.block(m_hover.block) : nullptr;
    return block ? block->geometry().cutNoteAt(m_view.toScene(m_pointer).y() - block->y()) : QString();
}

} // namespace irloom
