#include "codegen/linux/Archive.h"

#include <QDir>
#include <QFileInfo>

namespace irloom::host {

void useArchiveIfInOne() {
    const QString fonts =
        QFileInfo(QFileInfo("/proc/self/exe").canonicalFilePath()).dir().filePath("../share/irloom/fonts.conf");
    if (!QFileInfo::exists(fonts))
        return;
    qputenv("FONTCONFIG_FILE", QFile::encodeName(QDir::cleanPath(fonts)));
    // It draws through X11 alone, which Wayland desktops and WSL offer too.
    for (const char* name : {"QT_PLUGIN_PATH", "QT_QPA_PLATFORM_PLUGIN_PATH", "QT_QPA_PLATFORMTHEME",
                             "QT_STYLE_OVERRIDE", "WAYLAND_DISPLAY"})
        qunsetenv(name);
    if (qgetenv("QT_QPA_PLATFORM") == "offscreen")
        return;
    qEnvironmentVariableIsEmpty("DISPLAY") ? qunsetenv("QT_QPA_PLATFORM") : qputenv("QT_QPA_PLATFORM", "xcb");
}

} // namespace irloom::host
