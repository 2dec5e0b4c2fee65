#pragma once

#include "views/navigation/Finder.h"

class QAction;
class QWidgetAction;

namespace irloom {

/// An entry for each command of the window's menus that can run now.
std::vector<Finder::Entry> commandsOf(const QWidget& window);

/// For the end of a tool bar: a box that looks like a search field, and triggers `search`.
QWidgetAction* makeSearchBox(QAction& search, QObject& parent);

} // namespace irloom
