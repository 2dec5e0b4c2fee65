#pragma once

#include "model/text/splice/TextWriter.h"

#include <llvm/ADT/StringSet.h>

namespace irloom {

/// Use-list orders and ThinLTO summaries describe code elsewhere in the text, and LLVM refuses or misreads a stale one.
class Perishables {
public:
    explicit Perishables(const SourceText& text) : m_hasAny(text.habits().hasPerishables) {}

    /// The text of an item that has changed, come, gone or moved.
    void noteChange(llvm::StringRef text);
    /// Removes the summary, and each order that the changes may have outdated.
    void dropStale(const TextWriter& writer, llvm::ArrayRef<GlobalId> rewritten) const;

private:
    bool mayBeStale(llvm::StringRef order) const;

    bool m_hasAny;
    /// Globals whose number of uses may have changed.
    llvm::StringSet<> m_mentioned;
};

} // namespace irloom
