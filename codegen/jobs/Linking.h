#pragma once

#include "model/core/Location.h"

#include <QString>

#include <string>
#include <tuple>
#include <vector>

namespace irloom {

/// Whether the name ends as that of a C or C++ file does.
bool isCompiledByClang(const QString& path);

/// One file of a program.
struct Unit {
    /// Its path, as messages give it.
    std::string name;
    /// Text or bitcode. For C and C++, the IR that clang made.
    std::string source;

    friend auto fieldsOf(Unit& self) { return std::tie(self.name, self.source); }
};

/// What makes a whole program of a job's source. That is unit 0, and `units` count from 1.
struct Linking {
    std::string sourceName;
    std::vector<Unit> units;
    /// Native code, as `-l` and `-L` name it. No file can ask for any.
    std::vector<std::string> libraries;
    std::vector<std::string> libraryFolders;

    const std::string& nameOf(std::size_t unit) const { return unit == 0 ? sourceName : units[unit - 1].name; }
    std::size_t size() const;

    friend auto fieldsOf(Linking& self) {
        return std::tie(self.sourceName, self.units, self.libraries, self.libraryFolders);
    }
};

struct UnitLocation {
    std::size_t unit = 0;
    Location location;
};

/// A job's answer numbers lines through all the units, so that a `Location` tells its unit too. Those of unit 0 keep
/// their numbers. Each other unit has one more, which stands for no particular line of it.
class ProgramLines {
public:
    ProgramLines() = default;
    ProgramLines(const std::string& source, const Linking& linking);

    Location join(UnitLocation place) const {
        return {m_starts[place.unit] + place.location.line, place.location.column};
    }
    UnitLocation split(Location location) const;

private:
    std::vector<unsigned> m_starts{0};
};

} // namespace irloom
