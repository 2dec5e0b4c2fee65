#include "app/files/SourceHistory.h"

#include "app/files/OpenDocument.h"

namespace irloom {

SourceHistory::SourceHistory(OpenDocument& owner, Recompiler& recompiler) : m_owner(owner), m_recompiler(recompiler) {
    connect(&owner.source(), &CompiledSource::typed, this, [this] { m_isTyped = !m_isTravelling; });
    connect(&owner.source(), &CompiledSource::stateChanged, this, &SourceHistory::followSource);
    connect(&owner.document(), &Document::savedStateChanged, this, &SourceHistory::followDocument);
}

bool SourceHistory::canUndo() const {
    // The document forgets its oldest steps.
    const SourceStep* step = nextUndo();
    return !openLabel().isEmpty() || (step && step->before == step->after) || m_owner.document().canUndo();
}

bool SourceHistory::canRedo() const {
    return nextRedo() || m_owner.document().canRedo();
}

QString SourceHistory::undoLabel() const {
    if (!openLabel().isEmpty())
        return openLabel();
    return nextUndo() && canUndo() ? nextUndo()->label : m_owner.document().undoLabel();
}

QString SourceHistory::redoLabel() const {
    return nextRedo() ? nextRedo()->label : m_owner.document().redoLabel();
}

void SourceHistory::undo() {
    if (!openLabel().isEmpty())
        endStep();
    const QScopedValueRollback travelling(m_isTravelling, true);
    if (nextUndo() && canUndo())
        travel(m_done, m_undone, [this] { m_owner.document().undo(); });
    else
        m_owner.document().undo();
}

void SourceHistory::redo() {
    const QScopedValueRollback travelling(m_isTravelling, true);
    if (nextRedo())
        travel(m_undone, m_done, [this] { m_owner.document().redo(); });
    else
        m_owner.document().redo();
}

void SourceHistory::takeCompiled(TrialResult tried) {
    // Work that was recovered has a graph of which it is not known what source it had.
    if (!m_settled) {
        m_settled = present();
        m_settled->state = CompiledSource::State::Outdated;
    }
    m_replacedVersion = m_owner.document().version();
    m_owner.document().takeCompiled(std::move(tried));
}

SourceHistory::SourceState SourceHistory::present() const {
    const CompiledSource& source = m_owner.source();
    return {source.bytes(), m_owner.links().clangOptions(), source.state(), source.messages()};
}

QString SourceHistory::openLabel() const {
    if (!m_settled || !m_owner.source().isSet())
        return {};
    if (m_settled->bytes != m_owner.source().bytes())
        return m_isTyped ? tr("Typing") : tr("Reload");
    return m_settled->options == m_owner.links().clangOptions() ? QString() : tr("Flags");
}

const SourceHistory::SourceStep* SourceHistory::nextUndo() const {
    return !m_done.empty() && m_done.back().after == m_owner.document().version() ? &m_done.back() : nullptr;
}

const SourceHistory::SourceStep* SourceHistory::nextRedo() const {
    return !m_undone.empty() && m_undone.back().before == m_owner.document().version() ? &m_undone.back() : nullptr;
}

void SourceHistory::followSource() {
    if (m_isTravelling)
        return;
    if (!m_owner.source().isSet()) {
        m_done.clear();
        m_undone.clear();
        m_settled.reset();
        return;
    }
    if (!openLabel().isEmpty()) {
        m_undone.clear();
        m_owner.document().dropRedo();
    }
    if (m_owner.source().state() != CompiledSource::State::Compiling)
        endStep();
}

void SourceHistory::followDocument() {
    const std::uint64_t version = m_owner.document().version();
    if (std::exchange(m_knownVersion, version) != version && !m_isTravelling)
        m_undone.clear();
}

void SourceHistory::endStep() {
    const std::uint64_t after = m_owner.document().version();
    const std::uint64_t before = std::exchange(m_replacedVersion, std::nullopt).value_or(after);
    const QString label = openLabel();
    std::optional<SourceState> earlier = std::exchange(m_settled, present());
    m_isTyped = false;
    if (!earlier || (label.isEmpty() && before == after))
        return;
    // A step that was undone before clang had answered gets its module when it is redone.
    if (label.isEmpty() && earlier->state == CompiledSource::State::Compiling && !m_done.empty() &&
        m_done.back().before == before)
        m_done.back().after = after;
    else
        m_done.push_back({label.isEmpty() ? tr("Compile") : label, std::move(*earlier), before, after});
}

void SourceHistory::travel(std::vector<SourceStep>& from, std::vector<SourceStep>& to,
                           const std::function<void()>& moveDocument) {
    SourceStep& step = to.emplace_back(std::move(from.back()));
    from.pop_back();
    std::swap(*m_settled, step.other);
    CompiledSource& source = m_owner.source();
    // Meanwhile the source's lines are not those of the module.
    source.setState(CompiledSource::State::Compiling);
    if (m_settled->bytes != source.bytes())
        source.retype(m_settled->bytes);
    if (m_settled->options != m_owner.links().clangOptions())
        m_owner.links().setClangOptions(m_settled->options);
    if (step.before != step.after)
        moveDocument();
    m_recompiler.resume(m_settled->state, m_settled->messages);
}

} // namespace irloom
