#include "model/algorithms/TraceCursor.h"

#include <algorithm>

namespace irloom::algorithms {

NodeLook Diagram::Node::lookAt(std::size_t step) const {
    NodeLook found;
    for (const auto& [since, look] : looks)
        if (since <= step)
            found = look;
    return found;
}

TraceCursor::TraceCursor(std::shared_ptr<const Trace> trace) : m_trace(std::move(trace)), m_rows(m_trace->rows.size()) {
    seek(0);
}

std::span<const WordChange> TraceCursor::changes() const {
    const std::size_t first = m_index == 0 ? 0 : m_trace->steps[m_index - 1].endOfChanges;
    return std::span(m_trace->changes).subspan(first, m_played - first);
}

std::string TraceCursor::textOf(RowIndex row) const {
    std::string text;
    for (const Word word : m_rows[row])
        text += (text.empty() ? "" : ", ") + m_trace->words[word];
    return text;
}

void TraceCursor::seek(std::size_t index) {
    m_index = std::min(index, m_trace->steps.size() - 1);
    while (m_played < step().endOfChanges)
        play(m_trace->changes[m_played++], true);
    while (m_played > step().endOfChanges)
        play(m_trace->changes[--m_played], false);
}

void TraceCursor::play(const WordChange& change, bool isForwards) {
    std::vector<Word>& words = m_rows[change.row];
    if (change.enters == isForwards)
        words.insert(words.begin() + change.position, change.word);
    else
        words.erase(words.begin() + change.position);
}

} // namespace irloom::algorithms
