#include "app/files/OpenDocument.h"

#include <QFileInfo>

namespace irloom {

OpenDocument::OpenDocument(Origin origin, ClangOptions clang, const Theme& theme, WorkerPool& pool)
    : m_trialReader(pool), m_editor(std::make_unique<Editor>(theme)), m_origin(std::move(origin)),
      m_watcher(*this, pool), m_stepper(*m_editor, m_links, pool), m_passes(*m_editor, pool) {
    document().setTrialReader(&m_trialReader);
    m_links.setPath(m_origin.source);
    m_links.setClangOptions(std::move(clang));
    connect(&m_links, &LinkedFiles::clangOptionsChanged, this, [this] {
        if (isCompiledByClang(m_origin.source))
            m_watcher.reload();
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
    if (file.readAhead)
        document().adopt(std::move(file.tried.text), std::move(file.readAhead->reading),
                         std::move(file.readAhead->problems));
    else
        document().open(std::move(file.tried));
    if (file.sourceCode)
        Q_EMIT sourceCodeChanged(file.sourceCode);
}

void OpenDocument::reload(LoadedFile& file) {
    document().reload(std::move(file.tried));
    if (file.sourceCode)
        Q_EMIT sourceCodeChanged(file.sourceCode);
}

void OpenDocument::markSavedAs(const QString& path, std::size_t fingerprint, std::uint64_t revision) {
    m_origin = {path, path};
    m_links.setPath(path);
    m_watcher.watch(path, fingerprint);
    Q_EMIT noticeWithdrawn();
    Q_EMIT sourceCodeChanged(std::nullopt);
    if (revision == document().revision())
        return document().markSaved();
    document().setFileGone(false);
    document().markUnsaved();
}

} // namespace irloom
