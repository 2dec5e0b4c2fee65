#pragma once

#include "views/theme/Theme.h"

class QWidget;

namespace irloom {

/// Gives the running QApplication the theme's style, font, palette and style sheet.
void applyTheme(const Theme& theme);

/// Looks that the style sheet offers beyond a widget's ordinary one.
enum class StyleRole : std::uint8_t {
    /// A push or tool button filled with the accent colour.
    Primary,
    /// A push button whose text has the accent colour.
    Link,
    /// A label or a push button of secondary text.
    Muted,
    /// A label that heads a panel or a section.
    Caption,
    /// A label that tells of an error, or a field that holds one.
    Error,
    /// A plain widget or a list with the surface colour behind it.
    Surface,
};

void setStyleRole(QWidget* widget, StyleRole role);

} // namespace irloom
