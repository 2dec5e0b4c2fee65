#pragma once

#include "model/core/Snapshot.h"
#include "model/diagnostics/Diagnostic.h"
#include "model/journal/Change.h"
#include "model/journal/Journal.h"

#include <deque>

namespace irloom {

/// What a document is at one point of its history.
struct Version {
    std::shared_ptr<Snapshot> snapshot;
    /// Null unless the text is not the snapshot's: it is unread, or does not parse.
    std::shared_ptr<const std::string> looseText;
    /// Why `looseText` does not parse. `snapshot` is then the last module that did.
    std::optional<Diagnostic> textError;
    /// Whether `looseText` was typed and not read yet. `snapshot` and `textError` are then those of an earlier text.
    bool isUnread = false;
    /// Tells this version from all others of the document.
    std::uint64_t serial = 0;
    /// More about the text: the errors behind `textError`, and what was upgraded to arrive at it.
    std::vector<Diagnostic> textProblems;
    /// What checking it gave, if that is known and the document has not taken it yet.
    std::optional<std::vector<Diagnostic>> checked;
};

struct Step {
    std::string label;
    Change change;
    /// The version on the far side of the step: before it while it is done, after it while it is undone.
    Version other;
    /// Null if the step swaps the whole module.
    std::unique_ptr<Journal> journal;
    /// Roughly the memory that the step keeps alive.
    std::size_t bytes = 0;
};

/// The undo stack. Unlike QUndoStack, it forgets its oldest steps when they pass a memory cap.
class History {
public:
    static constexpr std::size_t defaultCap = std::size_t(512) << 20;

    explicit History(std::size_t cap = defaultCap) : m_cap(cap) {}
    History(const History&) = delete;
    History& operator=(const History&) = delete;
    ~History() { clear(); }

    /// Records a step that was just done. The undone ones go, and the newest always stays.
    void push(Step step);
    /// Both exchange `current` with the step's other version, and need a step to be there.
    const Step& undo(Version& current);
    const Step& redo(Version& current);
    void clear();
    void dropUndone();

    std::size_t undoCount() const { return m_done; }
    const Step* nextUndo() const { return m_done > 0 ? &m_steps[m_done - 1] : nullptr; }
    const Step* nextRedo() const { return m_done < m_steps.size() ? &m_steps[m_done] : nullptr; }

private:
    void dropOldest();

    std::deque<Step> m_steps;
    std::size_t m_done = 0;
    std::size_t m_bytes = 0;
    std::size_t m_cap;
};

} // namespace irloom
