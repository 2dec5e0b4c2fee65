#pragma once

#include <QWidget>

namespace irloom {

class CanvasView;
struct Theme;

/// The zoom buttons in the bottom left corner of a view.
class ZoomBar : public QWidget {
    Q_OBJECT

public:
    ZoomBar(CanvasView& view, const Theme& theme);
};

} // namespace irloom
