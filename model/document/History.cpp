#include "model/document/History.h"

namespace irloom {

void History::push(Step step) {
    dropUndone();
    m_bytes += step.bytes;
    m_steps.push_back(std::move(step));
    ++m_done;
    while (m_bytes > m_cap && m_done > 1)
        dropOldest();
}

const Step& History::undo(Version& current) {
    Step& step = m_steps[--m_done];
    if (step.journal)
        step.journal->undo();
    std::swap(current, step.other);
    return step;
}

const Step& History::redo(Version& current) {
    Step& step = m_steps[m_done++];
    if (step.journal)
        step.journal->redo();
    std::swap(current, step.other);
    return step;
}

void History::clear() {
    dropUndone();
    while (m_done > 0)
        dropOldest();
}

void History::dropUndone() {
    while (m_steps.size() > m_done) {
        m_bytes -= m_steps.back().bytes;
        m_steps.pop_back();
    }
}

void History::dropOldest() {
    m_bytes -= m_steps.front().bytes;
    m_steps.pop_front();
    --m_done;
}

} // namespace irloom
