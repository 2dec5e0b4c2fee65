#include "codegen/client/Compilation.h"

#include "codegen/client/Awaited.h"
#include "model/core/Refusal.h"
#include "model/text/TextFile.h"

#include <QDir>
#include <QFileInfo>
#include <QRegularExpression>
#include <QStandardPaths>

#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>

namespace irloom {

namespace {

constexpr std::chrono::seconds timeLimit(60);
constexpr rlim_t memoryLimit = rlim_t(4) << 30;
constexpr qsizetype longestReport = 20'000;

bool isC(const QString& path) {
    return path.endsWith(".c");
}

QString findClang() {
    const QString name = qEnvironmentVariable("IRLOOM_CLANG", "clang-22");
    const QString found = QStandardPaths::findExecutable(name);
    return found.isEmpty() ? QStandardPaths::findExecutable(name, {"/usr/bin"}) : found;
}

/// At -O0 clang forces `noinline` on every function. So this is -O1 without its passes and without what -O1 adds
/// for them: alias tags, and the inline functions of the C library's headers.
QStringList argumentsFor(const QString& path) {
    return {"-x",
            isC(path) ? "c" : "c++",
            isC(path) ? "-std=gnu17" : "-std=gnu++20",
            "-S",
            "-emit-llvm",
            "-o",
            "-",
            "-O1",
            "-Xclang",
            "-disable-llvm-passes",

            "-fno-strict-aliasing",
            "-U__OPTIMIZE__",
            "-D__NO_INLINE__",
            "-fno-discard-value-names",
            "-gline-tables-only",
            "-gno-key-instructions",
            "-fdebug-compilation-dir=.",
            "-fno-crash-diagnostics",
            "-w"};
}

QStringList argumentsFor(const ClangOptions& options) {
    QStringList arguments;
    if (!options.marksLifetimes)
        arguments << "-Xclang" << "-disable-lifetime-markers";
    if (!options.triple.empty())
        arguments << "--target=" + QString::fromStdString(options.triple);
    // clang works in the folder of its input.
    for (const std::string& folder : options.includeFolders)
        arguments << "-I" + QDir::current().absoluteFilePath(QString::fromStdString(folder));
    for (const std::string& definition : options.definitions)
        arguments << "-D" + QString::fromStdString(definition);
    return arguments;
}

/// The prerequisites in a rule for make.
QStringList filesIn(const QString& rule, const QDir& folder) {
    static const QRegularExpression word(R"((?:\\[ #]|[^\s\\])+)");
    QStringList files;
    for (const QRegularExpressionMatch& match : word.globalMatch(rule.section(':', 1)))
        files << folder.filePath(match.captured().remove('\\').replace("$$", "$"));
    return files;
}

/// clang hands the bare name of its input to itself as an argument, and takes one that starts with `@` for a file of
/// options. So such a file is included into an empty input.
QStringList inputFor(const QString& path) {
    const QString name = "./" + QFileInfo(path).fileName();
    if (name.startsWith("./@"))
        return {"-Xclang", "-main-file-name", "-Xclang", name, "-include", name, "-"};
    return {name};
}

void confineChild() {
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    rlimit memory{};
    getrlimit(RLIMIT_AS, &memory);
    memory.rlim_cur = std::min(memory.rlim_cur, memoryLimit);
    setrlimit(RLIMIT_AS, &memory);
}

/// Placed at the first error in the file itself.
Diagnostic refusalIn(const QString& report, const QString& path) {
    const QRegularExpression firstError("^(?:\\./)+" + QRegularExpression::escape(QFileInfo(path).fileName()) +
                                            R"(:(\d+):(\d+): (?:fatal )?error)",
                                        QRegularExpression::MultilineOption);
    const QRegularExpressionMatch match = firstError.match(report);
    return {.code = Code::CompileError,
            .message = "clang cannot compile this file:\n" + report.left(longestReport).trimmed().toStdString(),
            .location = {match.captured(1).toUInt(), match.captured(2).toUInt()}};
}

} // namespace

Compilation::Compilation(const QString& path, const ClangOptions& options) : m_path(path) {
    const QString clang = findClang();
    m_timeLimit.setSingleShot(true);
    if (clang.isEmpty()) {
        QTimer::singleShot(0, this, [this] {
            fail("Opening C and C++ needs clang 22. On Debian, install it with: sudo apt install clang-22");
        });
        return;
    }
    connect(&m_timeLimit, &QTimer::timeout, this,
            [this] { fail(sentence("clang did not finish within {0} s.", timeLimit.count())); });
    connect(&m_process, &QProcess::readyReadStandardOutput, this, &Compilation::collect);
    connect(&m_process, &QProcess::finished, this, &Compilation::finish);
    connect(
        &m_process, &QProcess::errorOccurred, this,
        [this](QProcess::ProcessError error) {
            if (error == QProcess::FailedToStart)
                fail("clang cannot be started: " + m_process.errorString().toStdString());
        },
        Qt::QueuedConnection);
    m_process.setChildProcessModifier(confineChild);
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setWorkingDirectory(QFileInfo(path).absolutePath());
    const QStringList listing =
        m_dependencies.open() ? QStringList{"-MMD", "-MT", "ir", "-MF", m_dependencies.fileName()} : QStringList();
    m_process.start(clang, argumentsFor(path) + argumentsFor(options) + listing + inputFor(path));
    m_timeLimit.start(timeLimit);
}

Compilation::~Compilation() {
    m_process.disconnect(this);
    m_process.kill();
    m_process.waitForFinished();
}

Compiled Compilation::await(const QString& path, const ClangOptions& options) {
    Awaited<Compiled> compiled;
    const Compilation compilation(path, options);
    connect(&compilation, &Compilation::finished, compiled.receiver());
    return compiled.wait();
}

void Compilation::collect() {
    m_ir += m_process.readAllStandardOutput().toStdString();
    if (std::cmp_greater(m_ir.size(), largestFile))
        fail(sentence("Its IR is larger than the limit of {0} MB.", largestFile >> 20), Code::TooLarge);
}

void Compilation::finish() {
    m_timeLimit.stop();
    if (m_process.exitStatus() != QProcess::NormalExit)
        return fail("clang crashed on this file, or ran out of memory.");
    // By its name, since clang may have put another file there.
    QFile rule(m_dependencies.fileName());
    const QStringList headers = m_dependencies.isOpen() && rule.open(QIODevice::ReadOnly)
                                    ? filesIn(QString::fromLocal8Bit(rule.readAll()), QFileInfo(m_path).absoluteDir())
                                    : QStringList();
    if (m_process.exitCode() != 0)
        Q_EMIT finished({.failure = refusalIn(QString::fromLocal8Bit(m_process.readAllStandardError()), m_path),
                         .headers = headers});
    else
        Q_EMIT finished({.ir = m_ir + m_process.readAllStandardOutput().toStdString(), .headers = headers});
}

void Compilation::fail(const std::string& message, Code code) {
    m_timeLimit.stop();
    m_process.disconnect(this);
    m_process.kill();
    Q_EMIT finished({.failure = {.code = code, .message = message}});
}

} // namespace irloom
