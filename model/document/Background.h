#pragma once

#include <QObject>

#include <functional>

namespace irloom {

/// Does `work` on another thread, and `then` on this one unless `context` is gone by then. `work` runs to its end
/// whatever happens, so it must own all that it touches.
void inBackground(QObject& context, std::function<void()> work, const std::function<void()>& then);

/// Calls `portion` between other events for as long as it returns true and `context` lives.
void inPortions(QObject& context, std::function<bool()> portion);

} // namespace irloom
