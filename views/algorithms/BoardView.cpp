#include "views/algorithms/BoardView.h"

#include "views/algorithms/Board.h"
#include "views/widgets/Labels.h"

#include <QHelpEvent>
#include <QToolTip>

namespace irloom {

BoardView::BoardView(const Player& player, const Theme& theme) : m_player(player), m_theme(theme) {
    setObjectName("algorithmBoard");
    setAccessibleName(tr("Pseudocode and state"));
    setMinimumHeight(120);
    connect(&player, &Player::moved, this, [this] {
        m_turned = 0;
        m_rows.clear();
        update();
    });
}

bool BoardView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip)
        return QWidget::event(event);
    constexpr qsizetype longest = 4'000;
    const auto* help = static_cast<QHelpEvent*>(event);
    for (const auto& [area, row, isCut] : m_rows) {
        if (area.contains(help->pos())) {
            const Moment moment = *m_player.moment();
            QToolTip::showText(
                help->globalPos(),
                plainToolTip(QString::fromStdString(moment.trace().rows[row].label + ": " + moment.state.textOf(row))
                                 .left(longest)),
                this, area.toRect());
        }
    }
    return true;
}

void BoardView::paintEvent(QPaintEvent* /*event*/) {
    constexpr int turnPerRow = 40;
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(rect(), m_theme.surface);
    const std::optional<Moment> moment = m_player.moment();
    if (!moment)
        return;
    // In a presentation the type grows for as long as all of the board fits.
    const StateLayout layout = compactLayout(moment->trace());
    const int lines = linesOfBoard(moment->trace(), layout);
    const double magnification = magnificationOf(font(), m_theme);
    BoardStyle style{m_theme, magnification > 1 ? 18 : 13};
    while (style.pixels > 15 && lines * style.lineHeight() > height())
        --style.pixels;
    m_rows = paintBoard(painter, QRectF(rect()).adjusted(6, 4, -6, -2), *moment, style, layout, -m_turned / turnPerRow);
}

void BoardView::wheelEvent(QWheelEvent* event) {
    m_turned += event->angleDelta().y();
    update();
}

} // namespace irloom
