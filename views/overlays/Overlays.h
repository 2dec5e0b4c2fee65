#pragma once

#include "views/canvas/CanvasPane.h"
#include "views/editor/Editor.h"
#include "views/pictures/Picture.h"

#include <QMenu>

namespace irloom {

class WorkerPool;

class Overlays : public QObject {
public:
    Overlays(Editor& editor, CanvasPane& canvas, WorkerPool& pool);

    QMenu& menu() { return m_menu; }
    /// The function on show, with the overlays that are on.
    Picture picture() const;

private:
    Editor& m_editor;
    CanvasPane& m_canvas;
    QMenu m_menu{tr("&Overlays")};
};

} // namespace irloom
