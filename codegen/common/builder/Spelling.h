#pragma once

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringSet.h>

#include <string>
#include <vector>

/// Writes the C++ that builds IR. In that code `context`, `theModule` and `builder` are at hand.
namespace irloom::cpp {

/// Expressions or statements. A statement has no semicolon yet.
using Pieces = std::vector<std::string>;

template <class Range, class Spell>
Pieces spellEach(Range&& range, Spell spell) {
    Pieces pieces;
    for (auto&& each : range)
        pieces.push_back(spell(each));
    return pieces;
}

/// Empty arguments are left out.
std::string call(const std::string& function, const Pieces& arguments = {});
std::string braced(const Pieces& elements);
/// An expression for exactly these bytes.
std::string literal(llvm::StringRef bytes);
std::string literal(std::int64_t number);
/// `/*isVolatile=*/true`
std::string flag(llvm::StringRef parameter, bool value);
std::string declaration(llvm::StringRef pointee, llvm::StringRef variable, llvm::StringRef value);

/// Statements as indented lines, broken where they pass `width`. Empty ones and comments stay as they are.
std::string layOut(const Pieces& statements, llvm::StringRef indent = {}, std::size_t width = 100);

/// Any name in lowerCamelCase, or `fallback` and its digits if it starts with no letter.
std::string camelCase(llvm::StringRef name, llvm::StringRef fallback);

/// Hands out identifiers that differ from each other and from the words that C++ and its library keep.
class Identifiers {
public:
    std::string claimShared(const std::string& wish) { return claim(wish, m_shared); }
    /// It is free again after `leaveFunction`.
    std::string claimLocal(const std::string& wish) { return claim(wish, m_local); }
    void leaveFunction() { m_local.clear(); }

private:
    /// Maps each identifier to the last number that was put after it.
    using Taken = llvm::StringMap<unsigned>;

    std::string claim(std::string wish, Taken& taken);

    Taken m_shared;
    Taken m_local;
};

} // namespace irloom::cpp
