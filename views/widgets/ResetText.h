#pragma once

#include <QLineEdit>

namespace irloom {

/// Leaves the field with `text` and nothing to undo, and does not repaint one that is so already.
inline void resetText(QLineEdit& field, const QString& text) {
    if (field.text() != text || field.isUndoAvailable() || field.isRedoAvailable())
        field.setText(text);
}

} // namespace irloom
