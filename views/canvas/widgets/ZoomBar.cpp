#include "views/canvas/widgets/ZoomBar.h"

#include "views/canvas/widgets/CanvasView.h"
#include "views/theme/ApplicationStyle.h"

#include <QBoxLayout>
#include <QToolButton>

namespace irloom {

ZoomBar::ZoomBar(CanvasView& view, const Theme& theme) : QWidget(&view) {
    setAttribute(Qt::WA_StyledBackground);
    setThemedStyleSheet(*this, [&theme] {
        return QStringLiteral("irloom--ZoomBar { background: %1; border-radius: 6px; }"
                              "QToolButton { color: %2; font-size: 12px; padding: 2px 3px; }")
            .arg(theme.graph.background.name(), theme.mutedText.name());
    });
    auto* row = new QHBoxLayout(this);
    row->setContentsMargins({});
    row->setSpacing(0);
    const auto addButton = [&](const QString& text, const QString& tip, auto action) {
        auto* button = new QToolButton;
        button->setText(text);
        button->setToolTip(tip);
        button->setAccessibleName(tip);
        button->setFocusPolicy(Qt::NoFocus);
        connect(button, &QToolButton::clicked, &view, action);
        row->addWidget(button);
        return button;
    };
    addButton(QStringLiteral("−"), tr("Zoom out"), &CanvasView::zoomOut);
    QToolButton* percent = addButton(tr("100 %"), tr("Actual size"), [&view] { view.zoomTo(1); });
    addButton(QStringLiteral("+"), tr("Zoom in"), &CanvasView::zoomIn);
    addButton(tr("Fit"), tr("Show the whole function"), &CanvasView::fit);
    percent->setMinimumWidth(56);
    connect(&view, &CanvasView::zoomChanged, percent,
            [percent](double zoom) { percent->setText(tr("%1 %").arg(std::max(1, qRound(100 * zoom)))); });

    auto* corner = new QVBoxLayout(&view);
    corner->setContentsMargins(6, 6, 6, 6);
    corner->addWidget(this, 0, Qt::AlignLeft | Qt::AlignBottom);
}

} // namespace irloom
