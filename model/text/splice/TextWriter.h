#pragma once

#include "model/core/EntryExchange.h"
#include "model/core/Snapshot.h"

#include <llvm/ADT/FunctionExtras.h>

namespace irloom {

/// Changes the items and the annotations of a snapshot, each by a flip: a function that is its own inverse.
class TextWriter {
public:
    using Flip = llvm::unique_function<void()>;
    /// It calls the flip once, and may keep it.
    using Performer = std::function<void(Flip)>;

    TextWriter(Snapshot& snapshot, Performer perform) : m_snapshot(snapshot), m_perform(std::move(perform)) {}

    Snapshot& snapshot() const { return m_snapshot; }
    const SourceText& text() const { return m_snapshot.text(); }
    const std::vector<TextItem>& items() const { return text().items(); }
    void perform(Flip flip) const { m_perform(std::move(flip)); }

    /// The new text is of `global` or `type`, if either is given. The comments in it become those of its parts.
    void replace(std::size_t index, std::string text, const llvm::GlobalValue* global,
                 llvm::Type* type = nullptr) const;
    /// For an item that already agrees with the module.
    void replace(std::size_t index, std::string text) const;
    /// Leaves `comments` in the place of an item, and one blank line where there was one. All others agree with the
    /// module.
    void remove(std::size_t index, const std::string& comments) const;
    /// Puts code with no blank lines around it at `index`, and parts it from its neighbours as LLVM would.
    void insert(std::size_t index, const std::string& code, const llvm::GlobalValue* global,
                llvm::Type* type = nullptr) const;
    /// Where an item of this kind goes that need not be anywhere in particular.
    std::size_t placeFor(llvm::StringRef code) const;

    /// Sets or erases one entry of a table of the annotations.
    template <class Table>
    void set(Table& table, typename Table::key_type key, std::optional<typename Table::mapped_type> value) const {
        const auto found = table.find(key);
        if (value != (found == table.end() ? std::nullopt : std::optional(found->second)))
            perform(entryExchange(table, key, std::move(value)));
    }

private:
    TextItem bound(TextItem item, const llvm::GlobalValue* global, llvm::Type* type) const;

    Snapshot& m_snapshot;
    Performer m_perform;
};

} // namespace irloom
