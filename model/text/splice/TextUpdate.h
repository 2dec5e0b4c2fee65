#pragma once

#include "model/text/splice/Definitions.h"
#include "model/text/splice/LastPrinting.h"
#include "model/text/splice/NumberChoice.h"
#include "model/text/splice/Perishables.h"

namespace irloom {

/// Brings a snapshot's text up to date with a change to its module. It prints what the change may have reached, before
/// and after, and changes the author's text only where those two differ.
class TextUpdate {
public:
    /// The snapshot is as it was before the change.
    TextUpdate(Snapshot& snapshot, Reach reach);

    /// Roughly the memory of the items that may be replaced.
    std::size_t bytesReached() const;

    /// The snapshot's module and annotations have changed, and its text has not.
    void finish(Crowding crowding, TextWriter::Performer perform);

private:
    /// An item that the change may have reached.
    struct Subject {
        std::size_t index = 0;
        PrintedItem before;
        /// What it is of after the change.
        llvm::GlobalValue* global = nullptr;
    };

    std::set<std::size_t> reachedItems();
    void findOwners();
    /// Returns what is worth keeping of its printing.
    std::optional<LastPrinting> rewrite(const TextWriter& writer, Definitions& definitions);
    void addGlobals(llvm::ArrayRef<llvm::GlobalValue*> globals, const TextWriter& writer, Definitions& definitions);
    void addOthers(const TextWriter& writer, Definitions& definitions) const;
    void followModuleOrder(const TextWriter& writer);
    void renameStructs(const TextWriter& writer) const;

    Snapshot& m_snapshot;
    Reach m_reach;
    std::vector<Subject> m_subjects;
    /// Globals that have no item.
    std::vector<llvm::GlobalValue*> m_newGlobals;
    /// Those of them that the parser declared by itself.
    std::unordered_set<GlobalId> m_unwritten;
    std::vector<GlobalId> m_rewritten;
    std::map<std::string, const llvm::Type*> m_renamedStructs;
    std::vector<std::string> m_directives;
    std::string m_assembly;
    std::string m_layout;
    Perishables m_perishables;
    /// The order of the module before passes ran, which the parser may have made other than that of the text.
    llvm::StringMap<std::size_t> m_ranks;
    bool m_movesSlots = false;
    bool m_changesCode = false;
};

} // namespace irloom
