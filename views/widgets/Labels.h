#pragma once

#include "views/theme/ApplicationStyle.h"

#include <optional>

class QAction;
class QKeySequence;
class QLabel;
class QToolButton;

namespace irloom {

/// A label that wraps, and never takes its text for HTML.
QLabel* plainLabel(const QString& text, std::optional<StyleRole> role = std::nullopt);

/// A tooltip that shows `text` as it is.
QString plainToolTip(const QString& text);

/// A tooltip with the keys of its command, if it has any.
QString withKeys(const QString& tip, const QKeySequence& keys);

/// A button for an action, which takes the action's names.
QToolButton* buttonFor(QAction& action);

} // namespace irloom
