#include "codegen/worker/diff/Pairing.h"

#include <llvm/ADT/StringMap.h>
#include <llvm/ADT/StringSet.h>

#include <deque>

namespace irloom {

namespace {

class Pairing {
public:
    Pairing(const std::vector<Definition>& before, const std::vector<Definition>& after)
        : m_before(before), m_after(after), m_partners(before.size(), none), m_isTaken(after.size()) {
        for (const auto [index, definition] : llvm::enumerate(after))
            m_namesAfter[definition.name] = index;
    }

    std::vector<Mismatch> mismatches() {
        pairByName();
        pairUnits();
        for (const auto& [first, second] : std::exchange(m_pairs, {}))
            compare(first, second);
        pairByLooks();
        for (const auto [index, definition] : llvm::enumerate(m_before)) {
            if (!isLeft(index))
                continue;
            if (const std::size_t namesake = freeNamesakeOf(index); namesake != none) {
                pair(index, namesake);
                compare(index, namesake);
            } else {
                m_mismatches.push_back({.before = &definition});
            }
        }
        for (const auto [index, definition] : llvm::enumerate(m_after)) {
            if (!m_isTaken[index] && definition.kind != Definition::Kind::Part)
                m_mismatches.push_back({.after = &definition});
        }
        return std::move(m_mismatches);
    }

private:
    static constexpr std::size_t none = -1;

    bool isLeft(std::size_t index) const {
        return m_partners[index] == none && m_before[index].kind != Definition::Kind::Part;
    }

    std::size_t freeNamesakeOf(std::size_t index) const {
        const auto found = m_namesAfter.find(m_before[index].name);
        return found == m_namesAfter.end() || m_isTaken[found->second] ? none : found->second;
    }

    void pair(std::size_t first, std::size_t second) {
        m_partners[first] = second;
        m_isTaken[second] = true;
        m_pairs.emplace_back(first, second);
    }

    static llvm::StringSet<> numberedTextsOf(const std::vector<Definition>& definitions) {
        llvm::StringSet<> texts;
        for (const Definition& definition : definitions) {
            if (definition.kind == Definition::Kind::Numbered)
                texts.insert(definition.text);
        }
        return texts;
    }

    /// A number counts as a name only where neither side can be the other's renumbered.
    void pairByName() {
        const llvm::StringSet<> textsBefore = numberedTextsOf(m_before);
        const llvm::StringSet<> textsAfter = numberedTextsOf(m_after);
        for (const auto [index, definition] : llvm::enumerate(m_before)) {
            const std::size_t namesake = isLeft(index) ? freeNamesakeOf(index) : none;
            if (namesake != none && !textsAfter.contains(definition.text) &&
                !textsBefore.contains(m_after[namesake].text))
                pair(index, namesake);
        }
    }

    /// Through its compile unit, each function's debug info would take in that of the whole module.
    void pairUnits() {
        const auto list = std::ranges::find(m_before, "!llvm.dbg.cu", &Definition::name);
        if (list == m_before.end() || !m_namesAfter.contains(list->name))
            return;
        for (const auto [first, second] : llvm::zip(list->mentions, m_after[m_namesAfter[list->name]].mentions)) {
            if (m_partners[first] == none && !m_isTaken[second])
                pair(first, second);
        }
    }

    /// For what is numbered, and mentioned by nothing that is alike.
    void pairByLooks() {
        llvm::StringMap<std::deque<std::size_t>> free;
        for (const auto [index, definition] : llvm::enumerate(m_after)) {
            if (!m_isTaken[index] && definition.kind == Definition::Kind::Numbered)
                free[definition.text].push_back(index);
        }
        for (const auto [index, definition] : llvm::enumerate(m_before)) {
            const auto found = isLeft(index) ? free.find(definition.text) : free.end();
            if (found == free.end())
                continue;
            while (!found->second.empty() && m_isTaken[found->second.front()])
                found->second.pop_front();
            for (const std::size_t candidate : found->second) {
                if (m_isTaken[candidate])
                    continue;
                m_pairs.clear();
                pair(index, candidate);
                if (areAllAlike(0))
                    break;
            }
        }
    }

    void compare(std::size_t first, std::size_t second) {
        m_pairs = {{first, second}};
        if (!areAllAlike(1))
            m_mismatches.push_back({&m_before[first], &m_after[second]});
    }

    /// Checks `m_pairs`, and pairs and checks what they mention. On failure all but the first `kept` are parted again.
    bool areAllAlike(std::size_t kept) {
        std::size_t next = 0;
        while (next < m_pairs.size() && pairMentions(m_before[m_pairs[next].first], m_after[m_pairs[next].second]))
            ++next;
        if (next == m_pairs.size())
            return true;
        for (const auto& [first, second] : llvm::drop_begin(m_pairs, kept)) {
            m_partners[first] = none;
            m_isTaken[second] = false;
        }
        return false;
    }

    bool pairMentions(const Definition& before, const Definition& after) {
        if (before.text != after.text)
            return false;
        for (const auto [first, second] : llvm::zip(before.mentions, after.mentions)) {
            if (m_partners[first] == none && !m_isTaken[second])
                pair(first, second);
            else if (m_partners[first] != second)
                return false;
        }
        return true;
    }

    const std::vector<Definition>& m_before;
    const std::vector<Definition>& m_after;
    llvm::StringMap<std::size_t> m_namesAfter;
    std::vector<std::size_t> m_partners;
    std::vector<bool> m_isTaken;
    /// Those made since the last check.
    std::vector<std::pair<std::size_t, std::size_t>> m_pairs;
    std::vector<Mismatch> m_mismatches;
};

} // namespace

std::vector<Mismatch> mismatchesOf(const std::vector<Definition>& before, const std::vector<Definition>& after) {
    return Pairing(before, after).mismatches();
}

} // namespace irloom
