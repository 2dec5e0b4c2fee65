#include "codegen/common/builder/Script.h"

#include "model/core/Refusal.h"

#include <llvm/Support/SaveAndRestore.h>

namespace irloom::cpp {
namespace {

/// A level takes up to two brackets, and the standard asks compilers to accept 256.
constexpr unsigned deepestNesting = 120;

} // namespace

std::string Script::define(Section section, const void* part, llvm::StringRef pointee, const std::string& wish,
                           const std::string& value) {
    std::string variable = m_identifiers.claimShared(wish);
    add(section, declaration(pointee, variable, value));
    m_variables[part] = variable;
    return variable;
}

void Script::add(Section section, std::string definition) {
    m_sections[llvm::to_underlying(section)].push_back(std::move(definition));
}

std::string Script::defineMetadataKind(unsigned id, llvm::StringRef name) {
    if (!m_kinds.contains(id))
        m_kinds[id] = {m_identifiers.claimShared(camelCase(name, "custom") + "KindId"), name.str()};
    return m_kinds[id].variable;
}

Pieces Script::definitions() const {
    Pieces all;
    for (const Pieces& section : m_sections) {
        if (!section.empty())
            all.emplace_back();
        llvm::append_range(all, section);
    }
    for (const Kind& kind : llvm::make_second_range(m_kinds))
        all.push_back("unsigned " + kind.variable + " = " + call("context.getMDKindID", {literal(kind.name)}));
    return all;
}

Pieces Script::cycles() const {
    Pieces all = m_closings;
    llvm::append_range(all, m_resolutions);
    return all;
}

std::string Script::nested(llvm::function_ref<std::string()> spell) {
    const llvm::SaveAndRestore deeper(m_depth, m_depth + 1);
    if (m_depth > deepestNesting)
        return refuse(sentence("a type or constant nested more than {0} deep", deepestNesting));
    return m_refused.empty() ? spell() : "nullptr";
}

std::string Script::refuse(const std::string& what) {
    if (m_refused.empty())
        m_refused = what;
    return "nullptr";
}

llvm::Error Script::check() const {
    return m_refused.empty() ? llvm::Error::success() : irloom::refuse("Builder code cannot express {0}.", m_refused);
}

} // namespace irloom::cpp
