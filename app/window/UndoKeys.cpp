#include "app/window/UndoKeys.h"

#include "app/workspace/Workspace.h"

#include <QApplication>
#include <QKeyEvent>

namespace irloom {

UndoKeys::UndoKeys(const Workspace& workspace) {
    connect(qApp, &QApplication::focusChanged, this, [this](const QWidget*, QWidget* focused) {
        if (focused)
            focused->installEventFilter(this);
    });
    connect(&workspace, &Workspace::added, this, [this](const DocumentTab& tab) {
        connect(&tab.document(), &Document::changed, this, &UndoKeys::forgetTyping, Qt::UniqueConnection);
    });
}

bool UndoKeys::eventFilter(QObject* watched, QEvent* event) {
    if (event->type() != QEvent::KeyPress && event->type() != QEvent::ShortcutOverride)
        return false;
    const auto& key = static_cast<QKeyEvent&>(*event);
    const bool isUndoOrRedo = key.matches(QKeySequence::Undo) || key.matches(QKeySequence::Redo);
    if (event->type() == QEvent::KeyPress && !isUndoOrRedo && !key.text().isEmpty() &&
        watched == QApplication::focusWidget())
        m_typedIn = watched;
    if (event->type() == QEvent::KeyPress || !isUndoOrRedo || watched == m_typedIn)
        return false;
    event->ignore();
    return true;
}

} // namespace irloom
