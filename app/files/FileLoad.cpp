#include "app/files/FileLoad.h"

#include "codegen/jobs/TrialJob.h"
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

FileLoad::FileLoad(const QString& path, ClangOptions clang, WorkerPool& pool, std::optional<std::string> bytes)
    : m_clang(std::move(clang)), m_reader(pool) {
    if (bytes)
        tryText(std::move(*bytes));
    else
        QTimer::singleShot(0, this, [this, path] { read(path); });
}

void FileLoad::read(const QString& path) {
    if (m_file.sourceCode)
        return compile(path, m_file.sourceCode);
    // Reading a pipe or a device could keep the window waiting for ever.
    if (const QFileInfo file(path); file.exists() && !file.isFile())
        return Q_EMIT failed(tr("It is not a regular file."));
    auto bytes = readFile(path);
    if (!bytes)
        return Q_EMIT failed(QString::fromStdString(llvm::toString(bytes.takeError())) + ".");
    m_file.fingerprint = fingerprintOf(*bytes);
    if (!isCompiledByClang(path))
        return tryText(std::move(*bytes));
    m_file.sourceCode = std::move(*bytes);
    compile(path, std::nullopt);
}

void FileLoad::compile(const QString& path, const std::optional<std::string>& unsaved) {
    m_clang.describesVariables = true;
    m_compilation = std::make_unique<Compilation>(path, m_clang, unsaved);
    connect(m_compilation.get(), &Compilation::finished, this, [this](const Compiled& result) {
        m_file.messages = result.messages;
        m_file.isRefused = !result.ir;
        if (result.ir)
            tryText(*result.ir);
        else if (!result.messages.empty())
            Q_EMIT loaded(m_file);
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
        m_isTried = m_isSafeToCheck = m_file.readAhead->isSafe = true;
        goOn();
    };
    m_trial = m_reader.tryReading(std::move(bytes), done, std::bind_front(&FileLoad::follow, this));
}

void FileLoad::follow(const TrialProgress& progress, const std::string& text) {
    if (!m_readsAhead)
        return;
    switch (progress.done) {
    case TrialProgress::Stage::Parsed:
        return parseAhead(text);
    case TrialProgress::Stage::Listed:
        return Q_EMIT listed(progress.listing);
    case TrialProgress::Stage::Checked:
        m_isSafeToCheck = true;
        return goOn();
    }
}

void FileLoad::parseAhead(const std::string& text) {
    m_file.readAhead = std::make_shared<ReadAhead>();
    m_isBusy = true;
    inBackground(
        *this, [ahead = m_file.readAhead, text] { ahead->reading = readText(text); },
        [this] {
            m_isBusy = false;
            goOn();
        });
}

void FileLoad::goOn() {
    if (!m_file.readAhead || m_isBusy || !m_isSafeToCheck)
        return;
    if (std::exchange(m_isChecked, true)) {
        if (m_isTried)
            Q_EMIT loaded(m_file);
        return;
    }
    m_isBusy = true;
    inBackground(
        *this,
        [ahead = m_file.readAhead] {
            const auto& snapshot = ahead->reading.snapshot;
            ahead->problems = snapshot ? checkModule(*snapshot) : std::vector{*ahead->reading.error};
            // The first listing would wait for this.
            if (snapshot)
                snapshot->numbering().prepare();
        },
        [this] {
            m_isBusy = false;
            goOn();
        });
}

ReadAhead::~ReadAhead() {
    if (!isSafe)
        llvm::BuryPointer(std::move(reading.snapshot));
}

} // namespace irloom
