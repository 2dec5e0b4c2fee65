#pragma once

#include "codegen/client/ClangOptions.h"
#include "codegen/jobs/Linking.h"
#include "model/diagnostics/Diagnostic.h"

#include <QProcess>
#include <QTemporaryFile>
#include <QTimer>

namespace irloom {

/// An error or a warning. One in a header is placed at the line that includes it.
struct ClangMessage {
    /// Nowhere, for one about the flags.
    Location place;
    Severity severity = Severity::Error;
    QString text;
};

struct Compiled {
    /// None if clang is missing or refused the file.
    std::optional<std::string> ir;
    /// Why there is no IR: a sentence, and after it all that clang said.
    Diagnostic failure;
    /// The files that it includes, but for the system's.
    QStringList headers;
    /// None if clang did not run to its end.
    std::vector<ClangMessage> messages;
};

/// Turns a C or C++ file into IR to read and to optimise: unoptimised, with names and line numbers, and without
/// `optnone`. Destroying it ends clang.
class Compilation : public QObject {
    Q_OBJECT

public:
    /// Returns at once, and `finished` follows from the event loop.
    /// `unsaved` stands for what the file holds.
    Compilation(const QString& path, const ClangOptions& options, const std::optional<std::string>& unsaved = {});
    ~Compilation() override;

    /// For the command line: the window never waits.
    static Compiled await(const QString& path, const ClangOptions& options);

Q_SIGNALS:
    void finished(const irloom::Compiled& result);

private:
    std::optional<QStringList> standIn(const std::string& bytes);
    void collect();
    void finish();
    void fail(const std::string& message, Code code = Code::CompileError);

    QString m_path;
    QTemporaryFile m_dependencies;
    QTemporaryFile m_unsaved;
    QTemporaryFile m_overlay;
    QProcess m_process;
    QTimer m_timeLimit;
    std::string m_ir;
};

} // namespace irloom
