#include "model/core/Positions.h"

#include "model/core/Snapshot.h"

#include <llvm/ADT/DenseSet.h>

namespace irloom {

Positions::Positions(const llvm::Module& module, const SourceMap& map) {
    const Snapshot& snapshot = *Snapshot::of(&module);
    for (const llvm::Function& function : module) {
        if (!function.isDeclaration())
            add(function, snapshot, map);
    }
    rank();
}

Positions::Positions(const llvm::Function& function, const SourceMap& map) {
    add(function, *Snapshot::of(function.getParent()), map);
    rank();
}

void Positions::add(const llvm::Function& function, const Snapshot& snapshot, const SourceMap& map) {
    const std::optional<std::size_t> index = snapshot.text().itemOf(snapshot.idOf(&function));
    Location last = map.locationOf(snapshot.idOf(&function));
    if (!index || !last)
        return;
    // Asking the map for what it lacks would search the whole text.
    const TextItem& item = snapshot.text().items()[*index];
    llvm::DenseSet<std::uint32_t> written;
    for (const TextPart& part : item.body)
        written.insert(part.id.number());
    const auto note = [&](const llvm::Value& value) {
        const ValueId id = snapshot.idOf(&value);
        const Location own = written.contains(id.number()) ? map.locationOf(id) : Location();
        last = own ? own : last;
        m_entries.push_back({{last}, id, static_cast<bool>(own)});
    };
    m_entries.push_back({{last}, snapshot.idOf(&function), true});
    llvm::for_each(function.args(), note);
    for (const llvm::BasicBlock& block : function) {
        note(block);
        llvm::for_each(block, note);
    }
}

void Positions::rank() {
    // The order of the module decides among those of one location.
    for (const auto [index, entry] : llvm::enumerate(m_entries))
        entry.position.rank = static_cast<unsigned>(index);
    std::ranges::sort(m_entries, {}, &Entry::position);
    m_positions.reserve(m_entries.size());
    TextPosition before;
    for (Entry& entry : m_entries) {
        entry.position.rank = entry.position.location == before.location ? before.rank + 1 : 0;
        m_positions[entry.id.number()] = before = entry.position;
    }
}

ValueId Positions::idAt(TextPosition position) const {
    const auto found = std::ranges::lower_bound(m_entries, position, {}, &Entry::position);
    return found != m_entries.end() && found->position == position ? found->id : ValueId();
}

ValueId Positions::beginningAt(Location location) const {
    ValueId innermost;
    for (auto each = std::ranges::lower_bound(m_entries, TextPosition{location}, {}, &Entry::position);
         each != m_entries.end() && each->position.location == location; ++each)
        innermost = each->hasCode ? each->id : innermost;
    return innermost;
}

ValueId subjectAt(Location location, const Snapshot& snapshot, const SourceMap& map) {
    const ValueId lastOnLine = map.idAt(location.line);
    if (!location || (lastOnLine && map.locationOf(lastOnLine) == location))
        return lastOnLine;
    const ValueId exact = Positions(snapshot.module(), map).beginningAt(location);
    return exact ? exact : lastOnLine;
}

} // namespace irloom
