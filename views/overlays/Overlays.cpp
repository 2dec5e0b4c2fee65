#include "views/overlays/Overlays.h"

namespace irloom {

Overlays::Overlays(Editor& editor, CanvasPane& canvas, WorkerPool&) : m_editor(editor), m_canvas(canvas) {}

Picture Overlays::picture() const {
    return {listFunction(m_editor.snapshot(), m_editor.selection().function(), m_canvas.detail()), m_editor.theme()};
}

} // namespace irloom
