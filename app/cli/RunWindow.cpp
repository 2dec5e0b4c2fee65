#include "app/cli/RunWindow.h"

#include "app/cli/Report.h"
#include "app/files/KnownFiles.h"
#include "app/window/MainWindow.h"

#include <QApplication>
#include <QSettings>

namespace irloom {

namespace {

/// Without one, Qt would abort.
bool hasDisplay() {
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"},
                               [](const char* name) { return !qEnvironmentVariableIsEmpty(name); });
}

} // namespace

int runWindow(int& argc, char** argv, const std::vector<std::string>& files, const ClangOptions& clang) {
    if (!hasDisplay()) {
        printError("irloom", "There is no display for the window. The subcommands need none: see irloom --help.");
        return status::usage;
    }
    const QApplication application(argc, argv);
    QApplication::setWindowIcon(QIcon(":/icons/irloom.svg"));
    QApplication::setDesktopFileName("irloom");
    QSettings settings("irloom", "irloom");
    MainWindow window(settings, stateFolder());
    window.setClangOptions(clang);
    window.show();
    for (const std::string& file : files)
        window.open(QString::fromStdString(file));
    return QApplication::exec();
}

} // namespace irloom
