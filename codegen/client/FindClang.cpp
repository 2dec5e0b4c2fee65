#include "codegen/client/FindClang.h"

#include <llvm/Config/llvm-config.h>

#include <QProcess>
#include <QStandardPaths>

#include <map>

namespace irloom {

namespace {

constexpr int oldestClang = 11;
constexpr int newestClang = LLVM_VERSION_MAJOR + 8;

QString programNamed(const QString& name) {
    const QString found = QStandardPaths::findExecutable(name);
    return found.isEmpty() ? QStandardPaths::findExecutable(name, {"/usr/bin"}) : found;
}

std::optional<Clang> numberedClang(int from, int to) {
    for (int version = from; version != to; version += from < to ? 1 : -1) {
        if (const QString path = programNamed(QString("clang-%1").arg(version)); !path.isEmpty())
            return Clang{path, version};
    }
    return std::nullopt;
}

/// Each program is asked for its version once.
std::optional<Clang> namedClang(const QString& name) {
    constexpr int patienceMs = 2000;
    static std::map<QString, int> versions;
    const QString path = programNamed(name);
    if (path.isEmpty())
        return std::nullopt;
    if (!versions.contains(path)) {
        QProcess asked;
        asked.setStandardInputFile(QProcess::nullDevice());
        asked.start(path, {"-dumpversion"});
        asked.waitForFinished(patienceMs);
        versions[path] = asked.readAllStandardOutput().split('.').front().toInt();
    }
    return Clang{path, versions[path]};
}

} // namespace

std::optional<Clang> findClang() {
    if (const QString chosen = qEnvironmentVariable("IRLOOM_CLANG"); !chosen.isEmpty())
        return namedClang(chosen);
    std::optional<Clang> found = numberedClang(LLVM_VERSION_MAJOR, oldestClang - 1);
    if (!found)
        found = namedClang("clang");
    return found ? found : numberedClang(LLVM_VERSION_MAJOR + 1, newestClang);
}

std::string whyNoClang() {
    const std::string chosen = qEnvironmentVariable("IRLOOM_CLANG").toStdString();
    return (chosen.empty() ? "Opening C and C++ needs clang, and none is on the PATH."
                           : "IRLOOM_CLANG names " + chosen + ", and there is no such program.") +
           " Any recent version will do, and 22 is best. On Debian: sudo apt install clang-22. On Fedora: sudo dnf "
           "install clang. Without root: conda install -c conda-forge clang clangxx.";
}

} // namespace irloom
