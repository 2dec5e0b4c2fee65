#include "model/algorithms/Recorder.h"

#include "model/core/Names.h"
#include "model/core/Snapshot.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Constants.h>

namespace irloom::algorithms {

namespace {

std::string asUtf8(std::string text) {
    return llvm::json::isUTF8(text) ? std::move(text) : llvm::json::fixUTF8(text);
}

std::string constantName(const llvm::Value& value) {
    constexpr std::size_t longest = 40;
    const auto* number = llvm::dyn_cast<llvm::ConstantInt>(&value);
    const std::string whole = number && number->getType()->isIntegerTy() && number->getBitWidth() > 1
                                  ? llvm::toString(number->getValue(), 10, true)
                                  : nameOf(value);
    return asUtf8(whole.size() > longest ? whole.substr(0, longest) + "…" : whole);
}

} // namespace

Recorder::Recorder(const Snapshot& snapshot, const llvm::Function& original, llvm::Function& function)
    : m_graph(function) {
    table("", Table::Shape::Badges);
    table("", Table::Shape::Strikes);
    const LocalNames names(original);
    for (const auto [from, to] : llvm::zip_equal(original.args(), function.args()))
        m_locals[&to] = {asUtf8(names(from)), snapshot.idOf(&from)};
    for (const auto [from, to] : llvm::zip_equal(original, function)) {
        const BlockIndex index = m_graph.indexOf(&to);
        m_blocks.push_back(&to);
        const std::string label = asUtf8(names(from).substr(from.hasName() ? 1 : 0));
        m_locals[&to] = {label, snapshot.idOf(&from), index};
        for (const auto [line, copy] : llvm::zip_equal(from, to))
            m_locals[&copy] = {line.getType()->isVoidTy() ? sentence("the {0} in {1}", line.getOpcodeName(), label)
                                                          : asUtf8(names(line)),
                               snapshot.idOf(&line), index};
    }
}

std::string Recorder::name(const llvm::Value* value) {
    if (!llvm::isa<llvm::Instruction, llvm::Argument, llvm::BasicBlock>(value)) {
        const auto [known, isNew] = m_constants.try_emplace(value);
        if (isNew)
            known->second = constantName(*value);
        return known->second;
    }
    return m_locals.lookup(value).name;
}

void Recorder::introduce(const llvm::Value* value, const llvm::Value* place) {
    Known known = m_locals.lookup(place);
    known.name = asUtf8(spell('%', value->getName()).substr(llvm::isa<llvm::BasicBlock>(value) ? 1 : 0));
    known.isNew = true;
    m_locals[value] = std::move(known);
}

ValueId Recorder::idOf(const llvm::Value* value) const {
    // A constant may have been given the address of a deleted instruction.
    const auto known = value && !llvm::isa<llvm::Constant>(value) ? m_locals.find(value) : m_locals.end();
    return known == m_locals.end() ? ValueId() : known->second.id;
}

TableIndex Recorder::table(std::string title, Table::Shape shape, std::optional<TableIndex> standsInFor) {
    m_trace.tables.push_back({std::move(title), shape, {}, standsInFor});
    return static_cast<TableIndex>(m_trace.tables.size() - 1);
}

RowIndex Recorder::row(TableIndex table, std::string label, const llvm::Value* subject) {
    const auto index = static_cast<RowIndex>(m_rows.size());
    m_rows.emplace_back();
    m_trace.rows.push_back({std::move(label), idOf(subject)});
    m_trace.tables[table].rows.push_back(index);
    return index;
}

Word Recorder::word(llvm::StringRef text) {
    const auto [known, isNew] = m_words.try_emplace(text, m_words.size());
    if (isNew) {
        m_trace.words.emplace_back(text);
        m_isWanted.push_back(false);
    }
    return known->second;
}

void Recorder::enter(RowIndex row, std::size_t position, Word word) {
    m_rows[row].insert(m_rows[row].begin() + static_cast<std::ptrdiff_t>(position), word);
    m_trace.changes.push_back({row, static_cast<std::uint32_t>(position), word, true});
}

void Recorder::leave(RowIndex row, std::size_t position) {
    m_trace.changes.push_back({row, static_cast<std::uint32_t>(position), m_rows[row][position], false});
    m_rows[row].erase(m_rows[row].begin() + static_cast<std::ptrdiff_t>(position));
}

void Recorder::assign(RowIndex row, const std::vector<Word>& words) {
    const std::vector<Word>& held = m_rows[row];
    spend(words.size() + held.size());
    for (const Word each : words)
        m_isWanted[each] = true;
    for (std::size_t position = held.size(); position-- > 0;)
        if (!m_isWanted[held[position]])
            leave(row, position);
    for (const auto [position, each] : llvm::enumerate(words)) {
        m_isWanted[each] = false;
        if (position == held.size() || held[position] != each)
            enter(row, position, each);
    }
    while (held.size() > words.size())
        pop(row);
}

void Recorder::mark(TableIndex table, const llvm::Value* value, const std::string& text) {
    if (!idOf(value) || m_locals[value].isNew)
        return;
    const auto [known, isNew] = m_marks.try_emplace({table, idOf(value).number()});
    if (isNew)
        known->second = row(table, name(value), value);
    set(known->second, text);
}

void Recorder::badge(const llvm::Value* value, const std::string& text) {
    const auto characters = llvm::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; });
    m_trace.longestBadge = std::max(m_trace.longestBadge, static_cast<std::size_t>(characters));
    mark(Trace::badges, value, text);
}

void Recorder::strike(const llvm::Value* value) {
    mark(Trace::strikes, value, "gone");
}

void Recorder::light(const llvm::Value* value) {
    if (const ValueId id = idOf(value))
        m_next.related.push_back(id);
    spend(4);
}

void Recorder::lightEdges(const llvm::BasicBlock* from, const llvm::BasicBlock* to) {
    for (const auto [slot, successor] : llvm::enumerate(llvm::successors(from))) {
        spend(1);
        if (successor == to)
            m_next.edges.push_back({idOf(from).as<BlockId>(), static_cast<unsigned>(slot)});
    }
}

void Recorder::show(NodeIndex node, NodeLook look) {
    diagram().nodes[node].looks.emplace_back(m_trace.steps.size(), look);
}

void Recorder::connect(NodeIndex first, NodeIndex second) {
    const auto now = static_cast<std::uint32_t>(m_trace.steps.size());
    diagram().nodes[first].neighbours.push_back({second, now});
    diagram().nodes[second].neighbours.push_back({first, now});
    ++m_links;
}

void Recorder::endStep(unsigned line, const llvm::Value* subject, std::string says) {
    m_next.line = line;
    m_next.says = std::move(says);
    m_next.endOfChanges = m_trace.changes.size();
    if (subject) {
        m_next.subject = idOf(subject);
        m_next.subjectName = name(subject);
        m_next.block = m_locals.lookup(subject).block;
    }
    m_trace.steps.push_back(std::exchange(m_next, {}));
}

bool Recorder::isFull() const {
    return m_trace.steps.size() > mostSteps || m_trace.changes.size() + m_links > mostChanges || m_work > mostWork;
}

std::string listed(const std::vector<std::string>& names) {
    constexpr std::size_t most = 4;
    if (names.size() < 2)
        return names.empty() ? "nothing" : names.front();
    const std::size_t first = std::min(names.size() - 1, most);
    return llvm::join(llvm::ArrayRef(names).take_front(first), ", ") + " and " +
           (first + 1 == names.size() ? names.back() : sentence("{0} more", names.size() - first));
}

} // namespace irloom::algorithms
