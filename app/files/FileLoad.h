#pragma once

#include "codegen/client/Compilation.h"
#include "codegen/client/WorkerTrialReader.h"
#include "model/listing/Listing.h"
#include "model/reading/Reader.h"

namespace irloom {

/// A text as read and checked on another thread.
struct ReadAhead {
    Reading reading;
    std::vector<Diagnostic> problems;
    /// Until the trial has ended well, even destroying the module might overflow the stack, so it is leaked instead.
    bool isSafe = false;

    ~ReadAhead();
};

/// A file that is ready for `Document::open`.
struct LoadedFile {
    TrialResult tried;
    /// For a large text, which would otherwise hold up the window.
    std::shared_ptr<ReadAhead> readAhead;
    /// Of the bytes on disk, to tell a real change from a touch.
    std::size_t fingerprint = 0;
    /// The C or C++ that the text was compiled from.
    std::optional<std::string> sourceCode;
    std::vector<ClangMessage> messages;
    /// If so, there is no text, and the messages say why.
    bool isRefused = false;
};

std::size_t fingerprintOf(const std::string& bytes);

/// Reads a file, compiles it if it is C or C++, and tries it in a worker. Destroying it cancels all that.
class FileLoad : public QObject {
    Q_OBJECT

public:
    /// One of the signals follows from the event loop. With `bytes`, the file is not read.
    FileLoad(const QString& path, ClangOptions clang, WorkerPool& pool,
             std::optional<std::string> bytes = std::nullopt);

    /// Compiles these bytes in place of the file's. To be called at once.
    void takeAsSource(std::string bytes) { m_file.sourceCode = std::move(bytes); }
    /// For a text that is to take over the ids of an open module, which a module read on another thread cannot.
    void skipReadingAhead() { m_readsAhead = false; }

Q_SIGNALS:
    /// A receiver may take the file's contents.
    void loaded(irloom::LoadedFile& file);
    /// It may come first for a large file, with the graph that the file will open on.
    void listed(const irloom::FunctionListing& listing);
    void failed(const QString& reason);

private:
    void read(const QString& path);
    void compile(const QString& path, const std::optional<std::string>& unsaved);
    void tryText(std::string bytes);
    void follow(const TrialProgress& progress, const std::string& text);
    void parseAhead(const std::string& text);
    void goOn();

    ClangOptions m_clang;
    WorkerTrialReader m_reader;
    std::unique_ptr<Compilation> m_compilation;
    std::unique_ptr<TrialReader::Trial> m_trial;
    LoadedFile m_file;
    bool m_readsAhead = true;
    bool m_isTried = false;
    bool m_isSafeToCheck = false;
    bool m_isChecked = false;
    /// Whether another thread has the read-ahead.
    bool m_isBusy = false;
};

} // namespace irloom
