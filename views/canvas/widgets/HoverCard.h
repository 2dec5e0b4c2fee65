#pragma once

#include "views/canvas/widgets/CanvasView.h"

#include <QLabel>

namespace irloom {

/// Tells at once what the scene's decoration says of the value under the pointer, or the whole of a note that is cut.
class HoverCard : public QLabel {
public:
    explicit HoverCard(CanvasView& view);

    void setHover(const Hit& hit);
    void movePointer(QPoint globalPos);

private:
    QString textToShow() const;

    CanvasView& m_view;
    Hit m_hover;
    QPoint m_pointer;
};

} // namespace irloom
