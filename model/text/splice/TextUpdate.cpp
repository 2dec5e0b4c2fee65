#include "model/text/splice/TextUpdate.h"

#include "model/core/Names.h"
#include "model/core/Numbering.h"
#include "model/text/Directives.h"
#include "model/text/splice/DirectiveLines.h"
#include "model/text/splice/ImpliedAlignments.h"
#include "model/text/splice/Intrinsics.h"
#include "model/text/splice/Mentions.h"
#include "model/text/splice/Order.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/Module.h>

namespace irloom {
namespace {

const llvm::GlobalValue* neighbourOf(const llvm::GlobalValue& global, bool isAfter) {
    const auto step = [isAfter](const auto& value, const auto& list) -> const llvm::GlobalValue* {
        auto position = value.getIterator();
        if (isAfter)
            return ++position == list.end() ? nullptr : &*position;
        return position == list.begin() ? nullptr : &*--position;
    };
    const llvm::Module& module = *global.getParent();
    if (const auto* function = llvm::dyn_cast<llvm::Function>(&global))
        return step(*function, module);
    if (const auto* variable = llvm::dyn_cast<llvm::GlobalVariable>(&global))
        return step(*variable, module.globals());
    if (const auto* alias = llvm::dyn_cast<llvm::GlobalAlias>(&global))
        return step(*alias, module.aliases());
    return step(llvm::cast<llvm::GlobalIFunc>(global), module.ifuncs());
}

/// Beside its neighbours in the module, so that the text keeps the module's order.
std::size_t placeOf(const TextWriter& writer, const llvm::GlobalValue& global) {
    const auto indexOf = [&](const llvm::GlobalValue* other) {
        return writer.text().itemOf(writer.snapshot().idOf(other));
    };
    std::optional<std::size_t> last;
    for (const llvm::GlobalValue* other = &global; (other = neighbourOf(*other, false));) {
        const std::optional<std::size_t> index = indexOf(other);
        last = std::max(last, index);
        // The parser moves an intrinsic that it upgrades to the end of the module.
        if (index && !other->getName().starts_with("llvm."))
            break;
    }
    if (last)
        return *last + 1;
    for (const llvm::GlobalValue* other = &global; (other = neighbourOf(*other, true));) {
        if (const std::optional<std::size_t> index = indexOf(other))
            return *index;
    }
    return writer.placeFor(llvm::isa<llvm::Function>(global) ? "declare" : "@");
}

bool hasAddressedBlock(const llvm::GlobalValue* global) {
    const auto* function = llvm::dyn_cast_or_null<llvm::Function>(global);
    return function && llvm::any_of(*function, std::mem_fn(&llvm::BasicBlock::hasAddressTaken));
}

} // namespace

TextUpdate::TextUpdate(Snapshot& snapshot, Reach reach)
    : m_snapshot(snapshot), m_reach(std::move(reach)), m_directives(directivesOf(snapshot)),
      m_assembly(snapshot.module().getModuleInlineAsm()), m_layout(layoutOfText(snapshot)),
      m_perishables(snapshot.text()) {
    const std::vector<TextItem>& items = snapshot.text().items();
    const std::set<std::size_t> reached = reachedItems();
    m_subjects.reserve(reached.size());
    if (m_movesSlots)
        snapshot.numbering().forgetSlots();
    for (const std::size_t index : reached) {
        const TextItem& item = items[index];
        if (const llvm::GlobalValue* global = snapshot.find(item.owner()))
            m_subjects.push_back({index, takePrinting(snapshot, *global)});
        else if (item.key.starts_with('$') || item.key.starts_with("attributes"))
            continue;
        else if (std::optional<PrintedItem> printed = printItem(snapshot, item.key, item.type);
                 printed && !printed->statements.empty())
            m_subjects.push_back({index, std::move(*printed)});
    }
    if (!m_reach.isEverything)
        return;
    llvm::DenseSet<const llvm::GlobalValue*> written;
    for (const Subject& subject : m_subjects)
        written.insert(snapshot.find(items[subject.index].owner()));
    for (const llvm::GlobalValue& global : snapshot.module().global_values()) {
        m_ranks.try_emplace(global.getName(), m_ranks.size());
        if (!written.contains(&global))
            m_unwritten.insert(snapshot.idOf(&global));
    }
}

std::set<std::size_t> TextUpdate::reachedItems() {
    const SourceText& text = m_snapshot.text();
    std::set<std::size_t> reached;
    const auto reachEach = [&](llvm::function_ref<bool(const TextItem&)> isReached) {
        for (const auto [index, item] : llvm::enumerate(text.items())) {
            if (!item.key.empty() && isReached(item))
                reached.insert(reached.end(), index);
        }
    };
    if (m_reach.isEverything)
        reachEach([](const TextItem&) { return true; });
    for (const GlobalId id : m_reach.globals) {
        const llvm::GlobalValue* global = m_snapshot.find(id);
        if (const auto index = global ? text.itemOf(id) : std::nullopt)
            reached.insert(*index);
        const auto later = m_reach.globalNames.find(id);
        const bool isGone = later == m_reach.globalNames.end();
        const bool keepsName = global && !isGone && later->second == global->getName();
        m_movesSlots |= (global && !global->hasName()) || (!isGone && later->second.empty());
        if (global && !keepsName)
            reachEach([name = bareName(nameOf(*global))](const TextItem& item) { return mayMention(item, '@', name); });
        if (hasAddressedBlock(global))
            reachEach([](const TextItem& item) { return item.text.find("blockaddress") != std::string::npos; });
    }
    if (!m_reach.includesModule)
        return reached;
    reachEach([](const TextItem& item) { return item.key.starts_with("target "); });
    for (const llvm::StructType* type : m_snapshot.annotations().structs) {
        const auto later = m_reach.structNames.find(type);
        if (later != m_reach.structNames.end() && later->second == type->getName())
            continue;
        m_renamedStructs[type->getName().str()] = type;
        reachEach([type](const TextItem& item) { return mayMention(item, '%', type->getName()); });
    }
    return reached;
}

std::size_t TextUpdate::bytesReached() const {
    std::size_t bytes = 0;
    for (const Subject& subject : m_subjects) {
        const TextItem& item = m_snapshot.text().items()[subject.index];
        bytes += item.text.size() + (item.body.size() * sizeof(TextPart));
    }
    return bytes;
}

/// A pass may put a new function in the place of an old one, under its name.
void TextUpdate::findOwners() {
    const SourceText& text = m_snapshot.text();
    llvm::DenseSet<const llvm::GlobalValue*> written;
    for (Subject& subject : m_subjects) {
        subject.global = m_snapshot.find(text.items()[subject.index].owner());
        written.insert(subject.global);
    }
    const auto isNew = [&](const llvm::GlobalValue* global) {
        return global && !written.contains(global) && !m_unwritten.contains(m_snapshot.idOf(global));
    };
    for (Subject& subject : m_subjects) {
        const TextItem& item = text.items()[subject.index];
        llvm::GlobalValue* heir = m_reach.isEverything && item.owner() && !subject.global
                                      ? m_snapshot.module().getNamedValue(bareName(item.key))
                                      : nullptr;
        if (isNew(heir))
            written.insert(subject.global = heir);
    }
    const std::unordered_set<GlobalId> reached(m_reach.globals.begin(), m_reach.globals.end());
    if (!m_reach.isEverything && llvm::none_of(reached, [&](GlobalId id) { return isNew(m_snapshot.find(id)); }))
        return;
    for (llvm::GlobalValue& global : m_snapshot.module().global_values()) {
        if (isNew(&global) && (m_reach.isEverything || reached.contains(m_snapshot.idOf(&global))))
            m_newGlobals.push_back(&global);
    }
}

void TextUpdate::finish(Crowding crowding, TextWriter::Performer perform) {
    const TextWriter writer(m_snapshot, std::move(perform));
    findOwners();
    for (const Subject& subject : m_subjects) {
        if (subject.global)
            numberGlobal(writer, *subject.global, subject.index);
        if (auto* function = llvm::dyn_cast_or_null<llvm::Function>(subject.global))
            numberLocals(writer, *function, writer.items()[subject.index], subject.before, m_reach.moved, crowding);
    }
    for (llvm::GlobalValue* global : m_newGlobals) {
        numberGlobal(writer, *global, global->hasName() ? 0 : placeOf(writer, *global));
        if (auto* function = llvm::dyn_cast<llvm::Function>(global))
            numberLocals(writer, *function, {}, {}, {}, crowding);
    }
    if (m_movesSlots || m_reach.isEverything)
        writer.perform([&numbering = m_snapshot.numbering()] { numbering.forgetSlots(); });
    std::map<unsigned, llvm::StructType*>& unnamed = m_snapshot.numbering().unnamedStructs;
    for (llvm::StructType* type :
         m_reach.isEverything ? m_snapshot.module().getIdentifiedStructTypes() : std::vector<llvm::StructType*>()) {
        if (!type->hasName() && !llvm::is_contained(llvm::make_second_range(unnamed), type))
            unnamed[unnamed.empty() ? 0 : unnamed.rbegin()->first + 1] = type;
    }

    Definitions definitions(writer);
    std::optional<LastPrinting> printing = rewrite(writer, definitions);
    addGlobals(m_newGlobals, writer, definitions);
    moderniseIntrinsics(writer, definitions, m_rewritten);
    addGlobals(intrinsicsToDeclare(m_snapshot, m_rewritten), writer, definitions);
    if (m_reach.isEverything || m_reach.includesModule)
        addOthers(writer, definitions);
    if (m_reach.isEverything)
        followModuleOrder(writer);
    renameStructs(writer);
    definitions.complete();
    definitions.hoistStructsFor(m_rewritten);
    if (m_changesCode)
        m_perishables.dropStale(writer, m_rewritten);
    if (m_reach.includesModule && m_layout != layoutOfText(m_snapshot))
        followImpliedAlignments(writer);
    updateDirectiveLines(writer, m_directives);
    keepPrinting(writer, std::move(printing));
}

std::optional<LastPrinting> TextUpdate::rewrite(const TextWriter& writer, Definitions& definitions) {
    std::vector<std::pair<std::size_t, std::string>> removals;
    PrintedItem after;
    for (const Subject& subject : m_subjects) {
        const TextItem& item = writer.items()[subject.index];
        after = subject.global ? printItem(m_snapshot, *subject.global)
                : item.owner() ? PrintedItem()
                               : printItem(m_snapshot, item.key, item.type).value_or(subject.before);
        std::string text = mergeItem(item, subject.before, after, writer.text().habits(), m_reach.moved);
        m_changesCode |= !std::ranges::equal(subject.before.statements, after.statements, {}, &PrintedStatement::code,
                                             &PrintedStatement::code);
        const bool keepsIds = std::ranges::equal(subject.before.statements, after.statements, {}, &PrintedStatement::id,
                                                 &PrintedStatement::id);
        if (text == item.text && keepsIds)
            continue;
        definitions.noteChange(item.text, text);
        m_perishables.noteChange(item.text);
        m_perishables.noteChange(text);
        if (after.statements.empty()) {
            removals.emplace_back(subject.index, std::move(text));
            continue;
        }
        if (subject.global) {
            definitions.noteComdatOf(*subject.global);
            m_rewritten.push_back(m_snapshot.idOf(subject.global));
        }
        writer.replace(subject.index, std::move(text), subject.global, item.type);
    }
    for (const auto& [index, comments] : llvm::reverse(removals))
        writer.remove(index, comments);
    if (m_reach.isEverything || m_subjects.size() != 1 ||
        !llvm::isa_and_present<llvm::Function>(m_subjects.front().global))
        return std::nullopt;
    return LastPrinting{m_snapshot.idOf(m_subjects.front().global), std::move(after)};
}

void TextUpdate::addGlobals(llvm::ArrayRef<llvm::GlobalValue*> globals, const TextWriter& writer,
                            Definitions& definitions) {
    for (const llvm::GlobalValue* global : globals) {
        const std::string text = mergeItem({}, {}, printItem(m_snapshot, *global), writer.text().habits(), {});
        writer.insert(placeOf(writer, *global), text, global);
        definitions.noteChange("", text);
        m_perishables.noteChange(text);
        definitions.noteComdatOf(*global);
        m_rewritten.push_back(m_snapshot.idOf(global));
        m_changesCode = true;
    }
}

void TextUpdate::addOthers(const TextWriter& writer, Definitions& definitions) const {
    const llvm::Module& module = m_snapshot.module();
    const std::string& lineEnd = writer.text().habits().lineEnd;
    const auto add = [&](const std::string& key, llvm::Type* type) {
        const PrintedItem printed = *printItem(m_snapshot, key, type);
        for (const PrintedStatement& statement : printed.statements) {
            const auto triple = key == "target datalayout" ? writer.text().itemWithKey("target triple") : std::nullopt;
            writer.insert(triple.value_or(writer.placeFor(statement.code)), statement.code + lineEnd, nullptr, type);
            definitions.noteChange("", statement.code);
        }
    };
    for (const char* key : {"target triple", "target datalayout"}) {
        if (!writer.text().itemWithKey(key))
            add(key, nullptr);
    }
    llvm::SmallPtrSet<const llvm::Type*, 32> written;
    for (const TextItem& item : writer.items())
        written.insert(item.type);
    for (llvm::StructType* type :
         m_reach.isEverything ? module.getIdentifiedStructTypes() : m_snapshot.annotations().structs) {
        if (type->hasName() && !written.contains(type))
            add(nameOf(*type), type);
    }
    if (!m_reach.isEverything)
        return;
    for (const auto& [number, type] : m_snapshot.numbering().unnamedStructs) {
        if (!written.contains(type))
            add("%" + std::to_string(number), type);
    }
    for (const llvm::NamedMDNode& list : module.named_metadata()) {
        const auto isIt = [&list](const TextItem& item) {
            return item.key.starts_with('!') && unescape(llvm::StringRef(item.key).drop_front()) == list.getName();
        };
        if (llvm::none_of(writer.items(), isIt))
            add("!" + list.getName().str(), nullptr);
    }
    // Passes only ever append to it.
    for (llvm::StringRef added = llvm::StringRef(module.getModuleInlineAsm()).substr(m_assembly.size()); !added.empty();
         added = added.split('\n').second) {
        std::string escaped;
        llvm::raw_string_ostream out(escaped);
        llvm::printEscapedString(added.split('\n').first, out);
        const auto last =
            std::ranges::find(writer.items().rbegin(), writer.items().rend(), "module asm", &TextItem::key);
        writer.insert(last == writer.items().rend() ? writer.placeFor("module") : last.base() - writer.items().begin(),
                      "module asm \"" + escaped + '"' + lineEnd, nullptr);
    }
}

/// Moves the globals that passes moved. An unnamed one stays where its number puts it.
void TextUpdate::followModuleOrder(const TextWriter& writer) {
    const auto follow = [&](const auto& list) {
        std::vector<std::optional<std::size_t>> ranks;
        for (const llvm::GlobalValue& global : list) {
            const auto found = global.hasName() ? m_ranks.find(global.getName()) : m_ranks.end();
            ranks.push_back(found == m_ranks.end() ? std::nullopt : std::optional(found->second));
        }
        std::vector<std::pair<const llvm::GlobalValue*, std::string>> moved;
        for (const auto& [global, rank, staysPut] : llvm::zip_equal(list, ranks, longestRise(ranks))) {
            const auto index = rank && !staysPut ? writer.text().itemOf(m_snapshot.idOf(&global)) : std::nullopt;
            if (!index)
                continue;
            m_perishables.noteChange(writer.items()[*index].text);
            moved.emplace_back(&global, llvm::StringRef(writer.items()[*index].text).trim().str() +
                                            writer.text().habits().lineEnd);
            writer.remove(*index, "");
        }
        for (const auto& [global, text] : moved)
            writer.insert(placeOf(writer, *global), text, global);
    };
    follow(m_snapshot.module().functions());
    follow(m_snapshot.module().globals());
}

/// What the module no longer shows, such as the pointee of an old-style pointer, is still in the text.
void TextUpdate::renameStructs(const TextWriter& writer) const {
    for (const auto& [former, type] : m_renamedStructs) {
        for (std::size_t index = 0; index < writer.items().size() && !type->getStructName().empty(); ++index) {
            const TextItem& item = writer.items()[index];
            std::string text = item.text;
            const std::vector<llvm::StringRef> mentions = mentionsOfStruct(m_snapshot, item, former);
            for (const llvm::StringRef mention : llvm::reverse(mentions))
                text.replace(mention.begin() - item.text.data(), mention.size(), nameOf(*type));
            writer.replace(index, std::move(text));
        }
    }
}

} // namespace irloom
