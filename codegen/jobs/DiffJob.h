#pragma once

#include "codegen/jobs/PassTimeline.h"
#include "codegen/jobs/Reading.h"

namespace irloom {

struct ItemDifference {
    enum class Change : std::uint8_t { Added, Removed, Changed };

    /// With its sigil, or a phrase such as "the data layout".
    std::string name;
    Change change = Change::Changed;
    /// A function that differs only in the names of its values, blocks and types, or in debug info.
    bool isCosmetic = false;
    friend auto fieldsOf(ItemDifference& self) { return std::tie(self.name, self.change, self.isCosmetic); }
};

struct ModuleDifference {
    /// Why one side cannot be read.
    std::vector<Diagnostic> errors;
    bool errorsAreInAfter = false;
    /// Those with a body on either side, in the order of their names.
    std::vector<ItemDifference> functions;
    /// What else differs, likewise.
    std::vector<ItemDifference> globals;
    /// Only if the job records code: one step, from the one module to the other.
    PassTimeline timeline;

    bool isEmpty() const { return functions.empty() && globals.empty(); }
    /// A sentence with the counts.
    std::string summary() const;
    friend auto fieldsOf(ModuleDifference& self) {
        return std::tie(self.errors, self.errorsAreInAfter, self.functions, self.globals, self.timeline);
    }
};

/// Compares two modules, which need not be valid. Numbering, order, comments and `source_filename` are no difference.
struct DiffJob {
    static constexpr std::string_view kind = "diff";
    using Event = NoEvent;
    using Reply = ModuleDifference;

    /// Text or bitcode.
    std::string before;
    std::string after;
    /// For two files of C or C++, whose debug info irloom itself asked for.
    bool ignoresDebugInfo = false;
    bool recordsCode = false;

    /// Each side is read and printed up to twice.
    Limits limits() const { return limitsForReading(4 * (before.size() + after.size())); }
    friend auto fieldsOf(DiffJob& self) {
        return std::tie(self.before, self.after, self.ignoresDebugInfo, self.recordsCode);
    }
};

/// "added", "removed" or "changed".
std::string_view nameOf(ItemDifference::Change change);

} // namespace irloom
