#pragma once

#include "model/text/splice/TextWriter.h"

#include <set>

namespace irloom {

/// Sees to it that what changed items mention is defined in the text, in a place where the parser accepts it.
class Definitions {
public:
    explicit Definitions(const TextWriter& writer) : m_writer(writer) {}

    /// Call it for each item whose text is new.
    void noteChange(llvm::StringRef before, llvm::StringRef after);
    void noteComdatOf(const llvm::GlobalValue& global);

    /// Adds the metadata, attribute groups and comdats that are missing, and drops the groups that it added once and
    /// that nothing uses any more.
    void complete();

    /// The parser needs a struct's body before whatever needs its size. Moves definitions up to see to that.
    void hoistStructsFor(llvm::ArrayRef<GlobalId> changed) const;

private:
    void want(const std::string& key);

    const TextWriter& m_writer;
    std::set<std::string> m_seen;
    std::vector<std::string> m_wanted;
    std::set<std::string> m_abandoned;
};

} // namespace irloom
