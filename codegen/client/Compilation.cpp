#include "codegen/client/Compilation.h"

#include "codegen/client/Awaited.h"
#include "codegen/client/ClangArguments.h"
#include "codegen/client/FindClang.h"
#include "codegen/linux/Processes.h"
#include "model/core/Refusal.h"
#include "model/text/TextFile.h"

#include <QDir>
#include <QFileInfo>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QRegularExpression>

namespace irloom {

namespace {

constexpr std::chrono::seconds timeLimit(60);
constexpr std::uint64_t memoryLimit = std::uint64_t(4) << 30;
constexpr qsizetype longestReport = 20'000;

/// The prerequisites in a rule for make.
QStringList filesIn(const QString& rule, const QDir& folder) {
    static const QRegularExpression word(R"((?:\\[ #]|[^\s\\])+)");
    QStringList files;
    for (const QRegularExpressionMatch& match : word.globalMatch(rule.section(':', 1)))
        files << folder.filePath(match.captured().remove('\\').replace("$$", "$"));
    return files;
}

std::vector<ClangMessage> messagesIn(const QString& report, const QString& path) {
    const QRegularExpression inFile("^(?:In file included from )?(?:\\./)+" +
                                    QRegularExpression::escape(QFileInfo(path).fileName()) + R"(:(\d+):(\d*))");
    static const QRegularExpression said(R"(^(?!\s)(?:(.*?): )??(?:fatal )?(error|warning): (.*))");
    std::vector<ClangMessage> messages;
    Location place;
    for (const QString& line : report.left(longestReport).split('\n')) {
        const QRegularExpressionMatch here = inFile.match(line);
        if (here.hasMatch())
            place = {here.captured(1).toUInt(), here.captured(2).toUInt()};
        if (const QRegularExpressionMatch match = said.match(line); match.hasMatch())
            messages.push_back({place, match.captured(2) == "error" ? Severity::Error : Severity::Warning,
                                here.hasMatch() || !place ? match.captured(3) : line});
    }
    return messages;
}

/// Placed at the first error in the file itself.
Diagnostic refusalIn(const QString& report, const std::vector<ClangMessage>& messages) {
    const auto first = llvm::find_if(
        messages, [](const ClangMessage& each) { return each.severity == Severity::Error && each.place.column > 0; });
    return {.code = Code::CompileError,
            .message = "clang cannot compile this file:\n" + report.left(longestReport).trimmed().toStdString(),
            .location = first == messages.end() ? Location() : first->place};
}

} // namespace

Compilation::Compilation(const QString& path, const ClangOptions& options, const std::optional<std::string>& unsaved)
    : m_path(path) {
    const std::optional<Clang> clang = findClang();
    m_timeLimit.setSingleShot(true);
    const std::optional<QStringList> overlay = unsaved ? standIn(*unsaved) : QStringList();
    if (!clang || !overlay) {
        QTimer::singleShot(0, this, [this, hasClang = clang.has_value()] {
            fail(hasClang ? "The unsaved source cannot be written to " + QDir::tempPath().toStdString() + " for clang."
                          : whyNoClang());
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
    host::prepareCompiler(m_process, memoryLimit);
    m_process.setStandardInputFile(QProcess::nullDevice());
    m_process.setWorkingDirectory(QFileInfo(path).absolutePath());
    const QStringList listing =
        m_dependencies.open() ? QStringList{"-MMD", "-MT", "ir", "-MF", m_dependencies.fileName()} : QStringList();
    m_process.start(clang->path, *overlay + listing + clangArguments(*clang, path, options));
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

/// The arguments by which clang finds these bytes under the file's own name, beside its headers.
std::optional<QStringList> Compilation::standIn(const std::string& bytes) {
    const auto write = [](QTemporaryFile& file, const QByteArray& contents) {
        return file.open() && file.write(contents) == contents.size() && file.flush();
    };
    if (!write(m_unsaved, QByteArray::fromStdString(bytes)))
        return std::nullopt;
    const QJsonObject file{
        {"type", "file"}, {"name", "./" + QFileInfo(m_path).fileName()}, {"external-contents", m_unsaved.fileName()}};
    const QJsonObject overlay{{"version", 0}, {"use-external-names", false}, {"roots", QJsonArray{file}}};
    if (!write(m_overlay, QJsonDocument(overlay).toJson()))
        return std::nullopt;
    return QStringList{"-ivfsoverlay", m_overlay.fileName()};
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
    const QString report = QString::fromLocal8Bit(m_process.readAllStandardError());
    Compiled result{.headers = headers, .messages = messagesIn(report, m_path)};
    if (m_process.exitCode() != 0)
        result.failure = refusalIn(report, result.messages);
    else
        result.ir = m_ir + m_process.readAllStandardOutput().toStdString();
    Q_EMIT finished(result);
}

void Compilation::fail(const std::string& message, Code code) {
    m_timeLimit.stop();
    m_process.disconnect(this);
    m_process.kill();
    Q_EMIT finished({.failure = {.code = code, .message = message}});
}

} // namespace irloom
