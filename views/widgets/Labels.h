#pragma once

#include "views/theme/ApplicationStyle.h"

#include <optional>

class QLabel;

namespace irloom {

/// A label that wraps, and never takes its text for HTML.
QLabel* plainLabel(const QString& text, std::optional<StyleRole> role = std::nullopt);

/// A tooltip that shows `text` as it is.
QString plainToolTip(const QString& text);

} // namespace irloom
