#include "views/source/CompiledSource.h"

namespace irloom {

void CompiledSource::load(std::optional<std::string> bytes) {
    m_saved = m_bytes = std::move(bytes);
    Q_EMIT replaced();
    Q_EMIT savedStateChanged();
}

void CompiledSource::restore(std::string bytes) {
    m_saved.reset();
    retype(std::move(bytes));
}

void CompiledSource::retype(std::string bytes) {
    type(std::move(bytes));
    Q_EMIT replaced();
}

void CompiledSource::type(std::string bytes) {
    m_bytes = std::move(bytes);
    Q_EMIT typed();
    Q_EMIT savedStateChanged();
}

void CompiledSource::markSaved(std::string bytes) {
    m_saved = std::move(bytes);
    Q_EMIT savedStateChanged();
}

void CompiledSource::setState(State state, std::vector<ClangMessage> messages) {
    m_state = state;
    if (state != State::Compiling)
        m_messages = std::move(messages);
    Q_EMIT stateChanged();
}

} // namespace irloom
