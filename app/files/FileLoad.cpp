#include "app/files/FileLoad.h"

#include "model/core/Numbering.h"
#include "model/diagnostics/check/Check.h"
#include "model/document/Background.h"
#include "model/text/TextFile.h"

#include <llvm/Support/BuryPointer.h>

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
    const auto done = [this](TrialResult result) {
        const bool isText = !result.wasBitcode && result.text.find('\0') == std::string::npos;
        if (result.fatal && !isText)
            return Q_EMIT failed(QString::fromStdString(result.fatal->message));
        m_file.tried = std::move(result);
        if (m_file.tried.fatal)
            m_file.readAhead.reset();
        if (!m_file.readAhead)
            return Q_EMIT loaded(m_file);
        m_isTried = true;
        checkWhenReady();
    };
    m_trial = m_reader.tryReading(std::move(bytes), done, [this](const std::string& text) { parseAhead(text); });
}

void FileLoad::parseAhead(const std::string& text) {
    if (!m_readsAhead)
        return;
    m_file.readAhead = std::make_shared<ReadAhead>();
    m_isParsing = true;
    inBackground(
        *this, [ahead = m_file.readAhead, text] { ahead->reading = readText(text); },
        [this] {
            m_isParsing = false;
            checkWhenReady();
        });
}

void FileLoad::checkWhenReady() {
    if (!m_isTried || m_isParsing)
        return;
    m_file.readAhead->isSafe = true;
    inBackground(
        *this,
        [ahead = m_file.readAhead] {
            ahead->problems = checkModule(*ahead->reading.snapshot);
            // The first listing would wait for this.
            ahead->reading.snapshot->numbering().prepare();
        },
        [this] { Q_EMIT loaded(m_file); });
}

ReadAhead::~ReadAhead() {
    if (!isSafe)
        llvm::BuryPointer(std::move(reading.snapshot));
}

} // namespace irloom
