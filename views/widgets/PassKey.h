#pragma once

#include <QKeyEvent>
#include <QWidget>

namespace irloom {

/// Gives a key to `widget` alone. `sendEvent` would offer one that it ignores to its parents, the sender among them.
inline void passKey(QWidget& widget, const QKeyEvent& key) {
    static_cast<QObject&>(widget).event(std::unique_ptr<QKeyEvent>(key.clone()).get());
}

} // namespace irloom
