#include "app/files/OpenDocument.h"

#include <QFileInfo>

namespace irloom {

OpenDocument::OpenDocument(Origin origin, ClangOptions clang, const Theme& theme, WorkerPool& pool)
    : m_trialReader(pool), m_editor(std::make_unique<Editor>(theme)), m_origin(std::move(origin)),
      m_recompiler(*this, pool), m_watcher(*this, pool), m_stepper(*m_editor, m_links, pool),
      m_passes(*m_editor, pool) {
    document().setTrialReader(&m_trialReader);
    m_links.setPath(m_origin.source);
    m_links.setClangOptions(std::move(clang));
    connect(&m_links, &LinkedFiles::clangOptionsChanged, this, [this] {
        if (m_source.isSet())
            m_recompiler.compileSoon();
    });
    connect(&m_source, &CompiledSource::typed, &m_recompiler, &Recompiler::compileSoon);
    connect(&m_source, &CompiledSource::stateChanged, this, [this] {
        using enum CompiledSource::State;
        m_links.setSourceState(m_source.state() == Compiling,
                               m_source.state() == Refused ? tr("%1 does not compile.").arg(title()) : Refusal());
    });
}

QString OpenDocument::title() const {
    return m_origin.source.isEmpty() ? tr("Untitled") : QFileInfo(m_origin.source).fileName();
}

std::shared_ptr<const std::string> OpenDocument::copyOfText(std::string prefix) const {
    if (document().hasUnreadText() || document().textError())
        return std::make_shared<const std::string>(std::move(prefix) + document().text());
    // Joining the items first would copy a large text twice.
    const SourceText& text = document().snapshot().text();
    prefix.reserve(prefix.size() + text.size());
    for (const TextItem& item : text.items())
        prefix += item.text;
    return std::make_shared<const std::string>(std::move(prefix));
}

void OpenDocument::take(LoadedFile& file) {
    if (file.sourceCode)
        m_source.load(file.sourceCode);
    if (file.readAhead)
        document().adopt(std::move(file.tried.text), std::move(file.readAhead->reading),
                         std::move(file.readAhead->problems));
    else
        document().open(std::move(file.tried));
    noteCompiled(file);
}

void OpenDocument::reload(LoadedFile& file) {
    m_recompiler.cancel();
    if (file.sourceCode) {
        m_source.setState(CompiledSource::State::Compiling);
        m_source.load(file.sourceCode);
    }
    takeModule(file);
}

void OpenDocument::takeModule(LoadedFile& file) {
    if (!file.sourceCode)
        document().reload(std::move(file.tried));
    else if (!file.isRefused)
        m_history.takeCompiled(std::move(file.tried));
    noteCompiled(file);
}

void OpenDocument::noteCompiled(const LoadedFile& file) {
    if (file.sourceCode)
        m_source.setState(file.isRefused ? CompiledSource::State::Refused : CompiledSource::State::Compiled,
                          file.messages);
}

void OpenDocument::markSavedAs(const QString& path, std::size_t fingerprint, std::uint64_t revision) {
    // A source that is not saved must stay in sight, so the document stays with it.
    if (m_source.hasEdits()) {
        if (revision == document().revision())
            document().markSaved();
        return;
    }
    m_origin = {path, path};
    m_links.setPath(path);
    m_watcher.watch(path, fingerprint);
    Q_EMIT noticeWithdrawn();
    if (m_source.isSet()) {
        m_recompiler.cancel();
        m_source.load(std::nullopt);
        m_source.setState(CompiledSource::State::Compiled);
    }
    if (revision == document().revision())
        return document().markSaved();
    document().setFileGone(false);
    document().markUnsaved();
}

} // namespace irloom
