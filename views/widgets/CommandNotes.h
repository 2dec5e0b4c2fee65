#pragma once

#include <QAction>

namespace irloom {

/// What the search for commands says while this one is disabled. It completes "needs …".
inline void setNeed(QAction& command, const QString& need) {
    command.setProperty("need", need);
}

inline QString needOf(const QAction& command) {
    return command.property("need").toString();
}

/// A few words by which the search tells a command from others of its name.
inline void setGist(QAction& command, const QString& gist) {
    command.setProperty("gist", gist);
}

inline QString gistOf(const QAction& command) {
    return command.property("gist").toString();
}

} // namespace irloom
