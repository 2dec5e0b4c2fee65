#pragma once

#include <QObject>

#include <functional>

namespace irloom {

/// Does `work` on another thread, and `then` on this one unless `context` is gone by then. `work` runs to its end
/// whatever happens, so it must own all that it touches.
void inBackground(QObject& context, std::function<void()> work, const std::function<void()>& then);

} // namespace irloom
