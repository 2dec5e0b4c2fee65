#include "model/core/SourceText.h"

#include <llvm/ADT/STLExtras.h>

#include <algorithm>

namespace irloom {

const std::string& SourceText::whole() const {
    if (!m_whole) {
        m_whole.emplace().reserve(size());
        for (const TextItem& item : m_items)
            *m_whole += item.text;
    }
    return *m_whole;
}

std::size_t SourceText::size() const {
    std::size_t size = 0;
    for (const TextItem& item : m_items)
        size += item.text.size();
    return size;
}

std::optional<SourceText::Found> SourceText::find(ValueId id) const {
    const auto search = [&](std::size_t index, std::size_t from) {
        const TextItem& item = m_items[index];
        for (std::size_t part = from; part < item.partCount(); ++part) {
            if (item.part(part).id == id) {
                m_lastFound = {index, part};
                return true;
            }
        }
        return false;
    };
    if (!id || m_items.empty())
        return std::nullopt;
    const std::size_t start = std::min(m_lastFound.item, m_items.size() - 1);
    if (search(start, m_lastFound.part))
        return m_lastFound;
    for (std::size_t count = 0; count < m_items.size(); ++count) {
        if (search((start + count) % m_items.size(), 0))
            return m_lastFound;
    }
    return std::nullopt;
}

std::optional<std::size_t> SourceText::itemOf(ValueId id) const {
    const std::optional<Found> found = find(id);
    return found ? std::optional(found->item) : std::nullopt;
}

std::optional<std::size_t> SourceText::itemWithKey(llvm::StringRef key) const {
    const auto found = std::ranges::find(m_items, key, [](const TextItem& item) { return llvm::StringRef(item.key); });
    return found == m_items.end() ? std::nullopt : std::optional<std::size_t>(found - m_items.begin());
}

unsigned SourceText::firstLineOf(std::size_t index) const {
    while (m_firstLines.size() <= index)
        m_firstLines.push_back(m_firstLines.empty() ? 1
                                                    : m_firstLines.back() + m_items[m_firstLines.size() - 1].lineEnds);
    return m_firstLines[index];
}

/// The last item that begins on this line or above it. There is an item.
std::size_t SourceText::lastItemFrom(unsigned line) const {
    while (m_firstLines.size() < m_items.size() && (m_firstLines.empty() || m_firstLines.back() <= line))
        firstLineOf(m_firstLines.size());
    const auto end = m_firstLines.begin() + static_cast<std::ptrdiff_t>(std::min(m_firstLines.size(), m_items.size()));
    return std::max<std::ptrdiff_t>(std::upper_bound(m_firstLines.begin(), end, line) - m_firstLines.begin(), 1) - 1;
}

std::string SourceText::lineBefore(std::size_t index) const {
    std::string start;
    while (index > 0) {
        const std::string& text = m_items[--index].text;
        start.insert(0, text.substr(text.rfind('\n') + 1));
        if (m_items[index].lineEnds > 0)
            break;
    }
    return start;
}

std::string SourceText::lineFrom(std::size_t index) const {
    std::string rest;
    for (; index < m_items.size() && !rest.ends_with('\n'); ++index) {
        const std::string& text = m_items[index].text;
        rest += text.substr(0, std::min(text.find('\n'), text.size() - 1) + 1);
    }
    return rest;
}

Location SourceText::locate(std::size_t index, const TextPart& part, std::size_t offset) const {
    const TextItem& item = m_items[index];
    const std::size_t lineEnd = item.slice(0, offset).rfind('\n');
    const std::size_t column =
        lineEnd == llvm::StringRef::npos ? lineBefore(index).size() + offset + 1 : offset - lineEnd;
    return {static_cast<unsigned>(firstLineOf(index) + part.line + item.slice(part.code, offset).count('\n')),
            static_cast<unsigned>(column)};
}

std::optional<SourceRange> SourceText::rangeOf(ValueId id) const {
    const std::optional<Found> found = find(id);
    if (!found)
        return std::nullopt;
    const TextItem& item = m_items[found->item];
    const TextPart::Kind kind = item.part(found->part).kind;
    std::size_t first = found->part;
    std::size_t last = kind == TextPart::Kind::Head ? item.body.size() : first;
    while (kind == TextPart::Kind::Label && item.part(last + 1).kind != kind &&
           item.part(last + 1).kind != TextPart::Kind::ClosingBrace)
        ++last;
    if (item.codeOf(first).empty() && first < last)
        ++first;
    return SourceRange{locate(found->item, item.part(first), item.part(first).code),
                       locate(found->item, item.part(last), item.part(last).codeEnd)};
}

Location SourceText::locationOf(ValueId id) const {
    return rangeOf(id).value_or(SourceRange()).begin;
}

ValueId SourceText::idAt(unsigned line) const {
    if (m_items.empty() || line == 0)
        return {};
    std::size_t index = lastItemFrom(line);
    // An item can begin at the end of the line of the one before it.
    while (index > 0 && firstLineOf(index) == line && (m_items[index].key.empty() || m_items[index].head.line > 0) &&
           !m_items[index - 1].text.ends_with('\n'))
        --index;
    const TextItem& item = m_items[index];
    const unsigned own = line - firstLineOf(index);
    const auto lastLineOf = [&](std::size_t part) { return item.part(part).line + item.codeOf(part).count('\n'); };
    if (own < item.head.line || own > lastLineOf(item.body.size()))
        return {};
    ValueId block;
    ValueId found = item.head.id;
    for (std::size_t part = 1; part < item.partCount() && item.part(part).line <= own; ++part) {
        const TextPart& each = item.part(part);
        if (each.kind == TextPart::Kind::Label)
            block = each.id;
        if (each.kind == TextPart::Kind::ClosingBrace || item.codeOf(part).empty())
            continue;
        const TextPart::Kind next = item.part(part + 1).kind;
        const bool isInBlock =
            own <= lastLineOf(part) || (next != TextPart::Kind::Label && next != TextPart::Kind::ClosingBrace);
        found = own <= lastLineOf(part) && each.id ? each.id : isInBlock && block ? block : item.head.id;
    }
    return found;
}

std::string SourceText::line(unsigned number) const {
    if (m_items.empty() || number == 0)
        return {};
    const std::size_t index = lastItemFrom(number);
    llvm::StringRef rest = m_items[index].text;
    for (unsigned above = firstLineOf(index); above < number; ++above)
        rest = rest.split('\n').second;
    const std::string start = firstLineOf(index) == number ? lineBefore(index) : "";
    return llvm::StringRef(start + rest.split('\n').first.str() + (rest.contains('\n') ? "" : lineFrom(index + 1)))
        .split('\n')
        .first.str();
}

void SourceText::noteChange(std::size_t index, std::size_t next, llvm::StringRef removed, llvm::StringRef added) {
    m_whole.reset();
    const std::size_t differs = std::ranges::mismatch(removed, added).in1 - removed.begin();
    const std::size_t front = removed.take_front(differs).rfind('\n') + 1;
    const std::string before = front == 0 ? lineBefore(index) : "";
    const auto firstLine = static_cast<unsigned>(firstLineOf(index) + removed.take_front(front).count('\n'));
    m_firstLines.resize(index + 1);
    removed = removed.drop_front(front);
    added = added.drop_front(front);
    const std::size_t same =
        std::mismatch(removed.rbegin(), removed.rend(), added.rbegin(), added.rend()).first - removed.rbegin();
    const std::size_t back = removed.take_back(same).split('\n').second.size();
    const bool endsLine = removed.take_back(same).contains('\n');
    const std::string after = endsLine ? "" : lineFrom(next);
    if (removed != added)
        m_splices.push_back(
            {firstLine, before + removed.drop_back(back).str() + after, before + added.drop_back(back).str() + after});
}

void SourceText::exchange(std::size_t index, TextItem& other) {
    noteChange(index, index + 1, m_items[index].text, other.text);
    std::swap(m_items[index], other);
}

void SourceText::insertOrTake(std::size_t index, std::optional<TextItem>& held) {
    const auto position = m_items.begin() + static_cast<std::ptrdiff_t>(index);
    if (held) {
        noteChange(index, index, "", held->text);
        m_items.insert(position, *std::exchange(held, std::nullopt));
    } else {
        noteChange(index, index + 1, position->text, "");
        held = std::move(*position);
        m_items.erase(position);
    }
}

Location SourceMap::locationOf(ValueId id) const {
    const Location location = m_text ? m_text->locationOf(id) : Location();
    return location && m_toFile ? m_toFile(location) : location;
}

} // namespace irloom
