#include "app/files/Recompiler.h"

#include "app/files/OpenDocument.h"

namespace irloom {

Recompiler::Recompiler(OpenDocument& owner, WorkerPool& pool) : m_owner(owner), m_pool(pool) {
    m_pause.setSingleShot(true);
    m_pause.setInterval(std::chrono::milliseconds(300));
    connect(&m_pause, &QTimer::timeout, this, [this] { m_owner.document().hasEdits() ? askFirst() : compile(); });
}

void Recompiler::compileSoon() {
    cancel();
    m_owner.source().setState(CompiledSource::State::Compiling);
    m_pause.start();
}

void Recompiler::cancel() {
    m_pause.stop();
    m_load.reset();
}

void Recompiler::resume(CompiledSource::State state, std::vector<ClangMessage> messages) {
    cancel();
    withdrawQuestion();
    if (state == CompiledSource::State::Compiling)
        compileSoon();
    else if (state == CompiledSource::State::Outdated)
        askFirst();
    else
        m_owner.source().setState(state, std::move(messages));
}

void Recompiler::withdrawQuestion() {
    if (std::exchange(m_hasAsked, false))
        Q_EMIT m_owner.noticeWithdrawn();
}

void Recompiler::askFirst() {
    m_hasAsked = true;
    m_owner.source().setState(CompiledSource::State::Outdated);
    Q_EMIT m_owner.noticed(tr("The graph has changes of its own, so it does not follow the source."),
                           tr("Replace them"), [this] { compile(); });
}

void Recompiler::compile() {
    if (!m_owner.source().isSet())
        return;
    withdrawQuestion();
    m_owner.source().setState(CompiledSource::State::Compiling);
    m_load = std::make_unique<FileLoad>(m_owner.origin().source, m_owner.links().clangOptions(), m_pool);
    m_load->takeAsSource(m_owner.source().bytes());
    m_load->skipReadingAhead();
    connect(m_load.get(), &FileLoad::loaded, this, [this, revision = m_owner.document().revision()](LoadedFile& file) {
        revision == m_owner.document().revision() ? m_owner.takeModule(file) : m_pause.start();
    });
    connect(m_load.get(), &FileLoad::failed, this, [this](const QString& reason) {
        m_owner.source().setState(CompiledSource::State::Refused, {{.text = reason}});
    });
}

} // namespace irloom
