#pragma once

#include "views/source/CompiledSource.h"

namespace irloom {

class OpenDocument;
class Recompiler;
struct TrialResult;

/// Undo and redo of an open document. If that is compiled from a source, a step takes the source, clang's options and
/// the module along together, in turn with the edits of the graph. Typing is one step until clang has answered it.
class SourceHistory : public QObject {
    Q_OBJECT

public:
    SourceHistory(OpenDocument& owner, Recompiler& recompiler);

    bool canUndo() const;
    bool canRedo() const;
    QString undoLabel() const;
    QString redoLabel() const;
    void undo();
    void redo();

    /// Gives the document what clang made, as part of the step that the source's next state ends.
    void takeCompiled(TrialResult tried);

private:
    struct SourceState {
        std::string bytes;
        ClangOptions options;
        CompiledSource::State state = CompiledSource::State::Compiled;
        std::vector<ClangMessage> messages;
    };
    struct SourceStep {
        QString label;
        /// Before the step while it is done, after it while it is undone.
        SourceState other;
        /// The document's versions. They differ if it has a step of its own for this one.
        std::uint64_t before = 0;
        std::uint64_t after = 0;
    };

    SourceState present() const;
    /// Empty unless the source or the options are other than at the end of the last step.
    QString openLabel() const;
    /// Null if the next step is the document's alone.
    const SourceStep* nextUndo() const;
    const SourceStep* nextRedo() const;
    void followSource();
    void followDocument();
    void endStep();
    void travel(std::vector<SourceStep>& from, std::vector<SourceStep>& to, const std::function<void()>& moveDocument);

    OpenDocument& m_owner;
    Recompiler& m_recompiler;
    std::vector<SourceStep> m_done;
    std::vector<SourceStep> m_undone;
    /// At the end of the last step. None until the source has had a state.
    std::optional<SourceState> m_settled;
    /// What the document was before it took a module that no step holds yet.
    std::optional<std::uint64_t> m_replacedVersion;
    std::uint64_t m_knownVersion = 0;
    bool m_isTyped = false;
    bool m_isTravelling = false;
};

} // namespace irloom
