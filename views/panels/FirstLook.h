#pragma once

#include "views/canvas/scene/GraphScene.h"
#include "views/canvas/widgets/CanvasView.h"

namespace irloom {

/// The first graph of a large file, to scroll and zoom while the rest of the file is being read.
class FirstLook : public QWidget {
    Q_OBJECT

public:
    FirstLook(const QString& fileName, const FunctionListing& listing, const Theme& theme);

    const CanvasView& view() const { return m_view; }

private:
    GraphScene m_scene;
    CanvasView m_view{m_scene};
};

} // namespace irloom
