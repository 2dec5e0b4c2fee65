#pragma once

#include "codegen/client/Compilation.h"

namespace irloom {

/// The C or C++ that a document is compiled from, as it has been typed, and what clang says of it.
class CompiledSource : public QObject {
    Q_OBJECT

public:
    /// How the document's module stands to the source.
    enum class State : std::uint8_t { Compiled, Compiling, Refused, Outdated };

    /// False for a document that is IR of its own.
    bool isSet() const { return m_bytes.has_value(); }
    const std::string& bytes() const { return *m_bytes; }
    bool hasEdits() const { return m_bytes != m_saved; }
    State state() const { return m_state; }
    const std::vector<ClangMessage>& messages() const { return m_messages; }

    /// Takes what the file holds, or nothing.
    void load(std::optional<std::string> bytes);
    /// Takes work that was never saved.
    void restore(std::string bytes);
    void type(std::string bytes);
    /// The same, but not in the pane, which has yet to show it.
    void retype(std::string bytes);
    void markSaved(std::string bytes);
    /// While it is compiling, the last messages stay.
    void setState(State state, std::vector<ClangMessage> messages = {});

Q_SIGNALS:
    /// It is another text, and not by typing.
    void replaced();
    void typed();
    void savedStateChanged();
    void stateChanged();

private:
    std::optional<std::string> m_bytes;
    std::optional<std::string> m_saved;
    State m_state = State::Compiled;
    std::vector<ClangMessage> m_messages;
};

} // namespace irloom
