#pragma once

#include "codegen/common/builder/Spelling.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/STLFunctionalExtras.h>
#include <llvm/Support/Error.h>

#include <array>
#include <map>

namespace irloom::cpp {

/// The variables that the code of several functions can share, each defined when it is first needed, and what could
/// not be written.
class Script {
public:
    /// A definition uses only those before it, in its own section or an earlier one.
    enum class Section : std::uint8_t { Types, Globals, Metadata };

    Identifiers& identifiers() { return m_identifiers; }

    /// The variable that holds `part`, which is a type, a global, a block, a comdat or a node. Empty if none does yet.
    std::string variableOf(const void* part) const { return m_variables.lookup(part); }
    std::string define(Section section, const void* part, llvm::StringRef pointee, const std::string& wish,
                       const std::string& value);
    void add(Section section, std::string definition);
    std::string defineMetadataKind(unsigned id, llvm::StringRef name);
    Pieces definitions() const;

    /// Statements to run after all definitions: first those that close cycles of metadata, then those that resolve
    /// them.
    void closeCycle(std::string statement) { m_closings.push_back(std::move(statement)); }
    void resolveCycle(std::string statement) { m_resolutions.push_back(std::move(statement)); }
    Pieces cycles() const;

    /// Spells a part of something, unless that nests more deeply than compilers accept.
    std::string nested(llvm::function_ref<std::string()> spell);
    /// Notes that `what` cannot be written, and gives an expression to go on with.
    std::string refuse(const std::string& what);
    /// The first refusal.
    llvm::Error check() const;

    void noteDebugInfo() { m_omitsDebugInfo = true; }
    bool omitsDebugInfo() const { return m_omitsDebugInfo; }

private:
    struct Kind {
        std::string variable;
        std::string name;
    };

    Identifiers m_identifiers;
    llvm::DenseMap<const void*, std::string> m_variables;
    std::array<Pieces, 3> m_sections;
    /// Attachments print in the order of their kinds' ids, so the kinds are made in that order.
    std::map<unsigned, Kind> m_kinds;
    Pieces m_closings;
    Pieces m_resolutions;
    unsigned m_depth = 0;
    std::string m_refused;
    bool m_omitsDebugInfo = false;
};

} // namespace irloom::cpp
