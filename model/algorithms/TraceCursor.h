#pragma once

#include "model/algorithms/Trace.h"

#include <memory>
#include <span>

namespace irloom::algorithms {

/// The state of an algorithm after one step of its trace.
class TraceCursor {
public:
    /// At the first step.
    explicit TraceCursor(std::shared_ptr<const Trace> trace);

    const Trace& trace() const { return *m_trace; }
    const std::shared_ptr<const Trace>& sharedTrace() const { return m_trace; }
    std::size_t index() const { return m_index; }
    bool isAtEnd() const { return m_index + 1 == m_trace->steps.size(); }
    const TraceStep& step() const { return m_trace->steps[m_index]; }
    /// Those that this step made.
    std::span<const WordChange> changes() const;
    const std::vector<Word>& row(RowIndex row) const { return m_rows[row]; }
    std::string textOf(RowIndex row) const;

    /// Forwards or backwards, and no further than the last step.
    void seek(std::size_t index);

private:
    void play(const WordChange& change, bool isForwards);

    std::shared_ptr<const Trace> m_trace;
    std::vector<std::vector<Word>> m_rows;
    std::size_t m_index = 0;
    std::size_t m_played = 0;
};

} // namespace irloom::algorithms
