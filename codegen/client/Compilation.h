#pragma once

#include "model/diagnostics/Diagnostic.h"

#include <QProcess>
#include <QTimer>

namespace irloom {

/// Whether the name ends as that of a C or C++ file does.
bool isCompiledByClang(const QString& path);

struct Compiled {
    /// None if clang is missing or refused the file.
    std::optional<std::string> ir;
    /// Why there is no IR: a sentence, and after it all that clang said.
    Diagnostic failure;
};

/// Turns a C or C++ file into IR to read and to optimise: unoptimised, with names and line numbers, and without
/// `optnone`. Destroying it ends clang.
class Compilation : public QObject {
    Q_OBJECT

public:
    /// Returns at once, and `finished` follows from the event loop. With no `triple` it is for this machine.
    explicit Compilation(const QString& path, const QString& triple = {});
    ~Compilation() override;

    /// For the command line: the window never waits.
    static Compiled await(const QString& path, const QString& triple);

Q_SIGNALS:
    void finished(const irloom::Compiled& result);

private:
    void collect();
    void finish();
    void fail(const std::string& message, Code code = Code::CompileError);

    QString m_path;
    QProcess m_process;
    QTimer m_timeLimit;
    std::string m_ir;
};

} // namespace irloom
