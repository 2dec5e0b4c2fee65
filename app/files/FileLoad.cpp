#include "app/files/FileLoad.h"

#include "model/text/TextFile.h"

#include <QFileInfo>

namespace irloom {

std::size_t fingerprintOf(const std::string& bytes) {
    return std::hash<std::string>()(bytes);
}

FileLoad::FileLoad(const QString& path, WorkerPool& pool, std::optional<std::string> bytes) : m_reader(pool) {
    if (bytes)
        tryText(std::move(*bytes));
    else
        QTimer::singleShot(0, this, [this, path] { read(path); });
}

void FileLoad::read(const QString& path) {
    // Reading a pipe or a device could keep the window waiting for ever.
    if (const QFileInfo file(path); file.exists() && !file.isFile())
        return Q_EMIT failed(tr("It is not a regular file."));
    auto bytes = readFile(path);
    if (!bytes)
        return Q_EMIT failed(QString::fromStdString(llvm::toString(bytes.takeError())) + ".");
    m_file.fingerprint = fingerprintOf(*bytes);
    if (!isCompiledByClang(path))
        return tryText(std::move(*bytes));
    m_file.sourceCode = QString::fromStdString(*bytes);
    m_compilation = std::make_unique<Compilation>(path);
    connect(m_compilation.get(), &Compilation::finished, this, [this](const Compiled& result) {
        if (result.ir)
            tryText(*result.ir);
        else
            Q_EMIT failed(QString::fromStdString(result.failure.message));
    });
}

void FileLoad::tryText(std::string bytes) {
    m_trial = m_reader.tryReading(std::move(bytes), [this](TrialResult result) {
        const bool isText = !result.wasBitcode && result.text.find('\0') == std::string::npos;
        if (result.fatal && !isText)
            return Q_EMIT failed(QString::fromStdString(result.fatal->message));
        m_file.tried = std::move(result);
        Q_EMIT loaded(m_file);
    });
}

} // namespace irloom
