#include "codegen/client/FunctionDiff.h"

#include "codegen/client/MachineRow.h"
#include "model/core/LineDiff.h"
#include "model/core/Names.h"
#include "model/listing/Demangle.h"
#include "model/listing/Folding.h"

#include <llvm/ADT/STLExtras.h>

#include <QHash>

namespace irloom {

namespace {

enum class AlsoFolded : std::uint8_t { Nothing, Names, NamesAndAttributes };

std::vector<Row> rowsOf(llvm::StringRef text, AlsoFolded folded = AlsoFolded::Nothing) {
    std::vector<MarkedToken> tokens = markUp(text);
    const auto isCall = [](const MarkedToken& each) {
        return each.token.is("call") || each.token.is("invoke") || each.token.is("callbr");
    };
    if (folded != AlsoFolded::Nothing)
        foldMangling(tokens);
    if (folded == AlsoFolded::NamesAndAttributes && llvm::any_of(tokens, isCall))
        foldAttributes(tokens);
    foldAttachments(tokens);
    for (MarkedToken& each : tokens)
        each.isHidden |= each.token.kind == Lexeme::Hash;
    std::vector<Row> rows = toRows(tokens);
    rows.resize(std::max<std::size_t>(rows.size(), 1));
    return rows;
}

/// Lines are compared by their rows, so a mangled name stays there, and its source name follows below.
std::vector<Row> rowsOfLine(llvm::StringRef text) {
    std::vector<Row> rows = rowsOf(text);
    for (const Token& token : text.contains('@') ? scan(text) : std::vector<Token>()) {
        const QString name = token.kind == Lexeme::Global ? sourceNameOf(bareName(token.text)).full : QString();
        if (!name.isEmpty()) {
            rows.push_back({"  ; " + name, {{{2, static_cast<int>(name.size()) + 2}, TokenKind::Comment}}});
            break;
        }
    }
    return rows;
}

std::vector<llvm::StringRef> globalsIn(llvm::StringRef text) {
    std::vector<llvm::StringRef> globals;
    for (const Token& token : scan(text)) {
        if (token.kind == Lexeme::Global)
            globals.push_back(token.text);
    }
    return globals;
}

FunctionListing listingOf(const FrozenFunction& function) {
    FunctionListing listing{.signature = rowsOf(function.header).front()};
    for (const FrozenBlock& frozen : function.blocks) {
        BlockListing& block = listing.blocks.emplace_back(BlockListing{frozen.id, QString::fromStdString(frozen.name)});
        for (const FrozenLine& line : frozen.lines)
            block.lines.push_back(
                {line.id, function.isMachine ? std::vector{machineRowOf(line)} : rowsOfLine(line.text)});
        for (const FrozenPort& port : frozen.ports)
            block.ports.push_back({port.target, port.kind, QString::fromStdString(port.label)});
    }
    return listing;
}

QString textOf(const Row& row, const Span& span) {
    return row.text.mid(span.range.start, span.range.length);
}

/// Empty if the line has none.
QString resultOf(const LineListing& line) {
    const Row& row = line.rows.front();
    const bool hasResult = !row.spans.empty() && row.spans.front().range.start == 0 &&
                           QStringView(row.text).mid(row.spans.front().range.end()).startsWith(u" = ");
    return hasResult ? textOf(row, row.spans.front()) : QString();
}

bool isNumbered(const QString& name) {
    return name.size() > 1 && name[1].isDigit();
}

/// Where a line stands, and a text for it in which unnamed values go by their ids. Virtual registers keep their
/// numbers.
struct Entry {
    BlockId block;
    QString key;
};

std::unordered_map<InstructionId, Entry> entriesOf(const FunctionListing& function, bool isMachine) {
    QHash<QString, std::uint32_t> numbered;
    for (const BlockListing& block : function.blocks) {
        numbered["%" + block.name] = block.id.number();
        for (const LineListing& line : block.lines)
            numbered[resultOf(line)] = line.id.number();
    }
    std::unordered_map<InstructionId, Entry> entries;
    for (const BlockListing& block : function.blocks) {
        for (const LineListing& line : block.lines) {
            entries[line.id].block = block.id;
            for (const Row& row : line.rows) {
                QString key = row.text;
                for (const Span& span : llvm::reverse(row.spans)) {
                    if (const QString name = textOf(row, span);
                        !isMachine && isNumbered(name) && numbered.contains(name))
                        key.replace(span.range.start, span.range.length, "#" + QString::number(numbered[name]));
                }
                entries[line.id].key += key;
            }
        }
    }
    return entries;
}

/// What a line is known by when its instruction was made anew: its name, or else its text.
QString likenessOf(const LineListing& line) {
    const QString result = resultOf(line);
    return !result.startsWith('%') || isNumbered(result) ? line.rows.front().text : result;
}

/// A label or a line.
struct DiffEntry {
    ValueId id;
    std::vector<Row> rows;
};

std::vector<DiffEntry> textOf(const FunctionListing& function) {
    std::vector<DiffEntry> items;
    for (const BlockListing& block : function.blocks) {
        const auto length = static_cast<int>(block.name.size());
        items.push_back({block.id, {{block.name + ":", {{{0, length}, TokenKind::Label}}}}});
        for (const LineListing& line : block.lines)
            items.push_back({line.id, line.rows});
    }
    return items;
}

std::vector<std::size_t> idsOf(const std::vector<DiffEntry>& items) {
    std::vector<std::size_t> ids;
    for (const DiffEntry& item : items)
        ids.push_back(item.id.number());
    return ids;
}

FunctionDiff::Pair pairOf(Row before, Row after) {
    const Mark mark = before.text == after.text ? Mark::Same
                      : before.text.isEmpty()   ? Mark::Added
                      : after.text.isEmpty()    ? Mark::Removed
                                                : Mark::Changed;
    return {std::move(before), std::move(after), mark};
}

} // namespace

FunctionDiff::FunctionDiff(const FrozenFunction& before, const FrozenFunction& after, Detail detail)
    : m_before(listingOf(before)), m_after(listingOf(after)),
      m_attributes(pairOf(rowsOf(before.attributes).front(), rowsOf(after.attributes).front())),
      m_wasMachine(before.isMachine), m_isMachine(after.isMachine) {
    matchRebuiltLines();
    takeNotes(before, m_before);
    takeNotes(after, m_after);
    markBlocks();
    markLines();
    if (detail == Detail::Folded)
        fold(before, after);
}

void FunctionDiff::fold(const FrozenFunction& before, const FrozenFunction& after) {
    const auto forEachLine = [&](const auto& visit) {
        for (const auto& [function, listing] : {std::tie(before, m_before), std::tie(after, m_after)}) {
            if (function.isMachine)
                continue;
            for (const auto [block, listed] : llvm::zip_equal(function.blocks, listing.blocks)) {
                for (const auto [line, shown] : llvm::zip_equal(block.lines, listed.lines))
                    visit(line.text, shown);
            }
        }
    };
    std::unordered_map<InstructionId, std::vector<std::vector<llvm::StringRef>>> namedByChanged;
    forEachLine([&](llvm::StringRef text, const LineListing& line) {
        if (markOf(line.id) == Mark::Changed)
            namedByChanged[line.id].push_back(globalsIn(text));
    });
    forEachLine([&](llvm::StringRef text, LineListing& line) {
        if (markOf(line.id) != Mark::Changed)
            line.rows = rowsOf(text, AlsoFolded::NamesAndAttributes);
        else if (llvm::all_equal(namedByChanged[line.id]))
            line.rows = rowsOf(text, AlsoFolded::Names);
    });
    for (BlockListing& block : llvm::concat<BlockListing>(m_before.blocks, m_after.blocks))
        block.name = foldedLabel(block.name);
    if (before.header.empty() || after.header.empty() || globalsIn(before.header) == globalsIn(after.header)) {
        m_before.signature = rowsOf(before.header, AlsoFolded::Names).front();
        m_after.signature = rowsOf(after.header, AlsoFolded::Names).front();
    }
}

void FunctionDiff::takeNotes(const FrozenFunction& function, const FunctionListing& listing) {
    for (const auto [block, listed] : llvm::zip_equal(function.blocks, listing.blocks)) {
        for (const auto [line, shown] : llvm::zip_equal(block.lines, listed.lines))
            m_notes[shown.id] = {line.origin, line.slotUse.spills || line.slotUse.reloads, function.isMachine};
    }
}

FunctionDiff::LineNote FunctionDiff::noteOn(InstructionId line) const {
    const auto found = m_notes.find(line);
    return found == m_notes.end() ? LineNote() : found->second;
}

void FunctionDiff::matchRebuiltLines() {
    const auto before = entriesOf(m_before, m_wasMachine);
    const auto after = entriesOf(m_after, m_isMachine);
    QHash<std::pair<std::uint32_t, QString>, InstructionId> gone;
    for (const BlockListing& block : m_before.blocks) {
        for (const LineListing& line : block.lines) {
            if (!after.contains(line.id))
                gone[{block.id.number(), likenessOf(line)}] = line.id;
        }
    }
    for (BlockListing& block : m_after.blocks) {
        for (LineListing& line : block.lines) {
            if (const std::pair key{block.id.number(), likenessOf(line)};
                !before.contains(line.id) && gone.contains(key))
                line.id = gone.take(key);
        }
    }
}

void FunctionDiff::markBlocks() {
    for (const BlockListing& block : m_before.blocks)
        m_blockMarks[block.id] = Mark::Removed;
    for (const BlockListing& block : m_after.blocks) {
        if (const auto [entry, isNew] = m_blockMarks.try_emplace(block.id, Mark::Added); !isNew)
            entry->second = Mark::Same;
    }
}

void FunctionDiff::markLines() {
    const auto before = entriesOf(m_before, m_wasMachine);
    for (const auto& [id, entry] : before)
        m_lineMarks[id] = Mark::Removed;
    for (const auto& [id, present] : entriesOf(m_after, m_isMachine)) {
        const auto former = before.find(id);
        if (former == before.end())
            m_lineMarks[id] = Mark::Added;
        else if (former->second.key != present.key)
            m_lineMarks[id] = Mark::Changed;
        else
            m_lineMarks[id] = former->second.block == present.block ? Mark::Same : Mark::Moved;
    }
}

Mark FunctionDiff::markOf(ValueId id) const {
    for (const auto* marks : {&m_lineMarks, &m_blockMarks}) {
        if (const auto found = marks->find(id); found != marks->end())
            return found->second;
    }
    return Mark::Same;
}

std::size_t FunctionDiff::linesMarked(Mark mark) const {
    return llvm::count(llvm::make_second_range(m_lineMarks), mark);
}

FunctionListing FunctionDiff::merged() const {
    if (m_after.blocks.empty())
        return m_before;
    if (changesLanguage())
        return m_after;
    FunctionListing merged = m_after;
    for (const BlockListing& former : m_before.blocks) {
        if (markOf(former.id) == Mark::Removed)
            merged.blocks.push_back(remainsOf(former));
        else
            insertRemovedLines(former, *std::ranges::find(merged.blocks, former.id, &BlockListing::id));
    }
    return merged;
}

/// Each goes after the last line above it that is still in the block. The block's own terminator stays last.
void FunctionDiff::insertRemovedLines(const BlockListing& former, BlockListing& present) const {
    std::vector<LineListing>& lines = present.lines;
    auto place = lines.begin();
    for (const LineListing& line : former.lines) {
        if (markOf(line.id) == Mark::Removed) {
            const bool isPastTerminator = !m_isMachine && place == lines.end() && !present.ports.empty();
            place = lines.insert(isPastTerminator ? place - 1 : place, line) + 1;
        } else if (const auto kept = std::ranges::find(place, lines.end(), line.id, &LineListing::id);
                   kept != lines.end()) {
            place = kept + 1;
        }
    }
}

BlockListing FunctionDiff::remainsOf(const BlockListing& removed) const {
    BlockListing remains{removed.id, removed.name};
    llvm::copy_if(removed.lines, std::back_inserter(remains.lines),
                  [this](const LineListing& line) { return markOf(line.id) == Mark::Removed; });
    if (remains.lines.empty())
        remains.lines.push_back({.rows = rowsOf("; its lines have moved")});
    return remains;
}

std::vector<FunctionDiff::Pair> FunctionDiff::sideBySide() const {
    std::vector<Pair> pairs{pairOf(m_before.signature, m_after.signature)};
    if (!m_attributes.before.text.isEmpty() || !m_attributes.after.text.isEmpty())
        pairs.insert(pairs.begin(), m_attributes);
    const std::vector<DiffEntry> before = textOf(m_before);
    const std::vector<DiffEntry> after = textOf(m_after);
    auto former = before.begin();
    auto present = after.begin();
    for (const DiffStep step : diffLines(idsOf(before), idsOf(after))) {
        DiffEntry left = step == DiffStep::Add ? DiffEntry() : *former++;
        DiffEntry right = step == DiffStep::Remove ? DiffEntry() : *present++;
        Mark mark = markOf(left.id ? left.id : right.id);
        if (step != DiffStep::Keep && mark == Mark::Same)
            mark = Mark::Moved;
        left.rows.resize(std::max(left.rows.size(), right.rows.size()));
        right.rows.resize(left.rows.size());
        for (auto [leftRow, rightRow] : llvm::zip(left.rows, right.rows))
            pairs.push_back({std::move(leftRow), std::move(rightRow), mark});
    }
    return pairs;
}

} // namespace irloom
