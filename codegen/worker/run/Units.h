#pragma once

#include "codegen/jobs/RunJob.h"
#include "codegen/worker/channel/Source.h"

#include <llvm/ADT/DenseMap.h>

#include <vector>

namespace irloom {

/// What a value was in the file that it came from.
struct Provenance {
    std::size_t unit = 0;
    /// In that unit's own snapshot. None for what no file holds.
    ValueId id;
};

/// The files of a job's program, as read. The module of the first is made into the whole program, and this tells
/// where each part of that came from.
class Units {
public:
    /// The job outlives it.
    explicit Units(const RunJob& job);

    std::size_t count() const { return m_sources.size(); }
    const Source& operator[](std::size_t unit) const { return m_sources[unit]; }
    const std::string& nameOf(std::size_t unit) const { return m_linking.nameOf(unit); }
    const ProgramLines& lines() const { return m_lines; }
    Snapshot& program() const { return *m_sources.front().snapshot; }

    Provenance provenanceOf(const llvm::Value& value) const;
    /// For a value that has come into the program.
    void setProvenance(llvm::Value& value, Provenance provenance);
    Location locationOf(Provenance provenance) const;
    /// Library code that was compiled from headers has none, so that the call which led there is blamed.
    Location locationOf(const llvm::Value& value) const;
    /// Numbers the lines of a unit's problems as those of the program.
    std::vector<Diagnostic> joined(std::size_t unit, std::vector<Diagnostic> problems) const;

private:
    const Linking& m_linking;
    ProgramLines m_lines;
    std::vector<Source> m_sources;
    std::vector<bool> m_areCompiled;
    /// By the number of an id in the program. What is not here stands for itself.
    llvm::DenseMap<std::uint32_t, Provenance> m_provenances;
};

} // namespace irloom
