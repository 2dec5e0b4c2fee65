#pragma once

#include "views/theme/Theme.h"

#include <functional>

class QWidget;

namespace irloom {

/// Gives the running QApplication the theme's style, font and palette. To change the theme, give other colours to the
/// one that the views refer to, and call this again. What is shown is restyled at once, and all else when it is next
/// shown, so that hidden documents cost nothing.
void applyTheme(const Theme& theme);

/// For a widget that keeps colours, as in a pixmap or in rich text: `recolour` is called whenever it is restyled.
void afterThemeChange(QWidget& widget, std::function<void()> recolour);
/// Sets the widget's own style sheet, now and in each new theme.
void setThemedStyleSheet(QWidget& widget, const std::function<QString()>& sheet);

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
