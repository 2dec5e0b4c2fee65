#include "codegen/worker/run/Units.h"

#include "codegen/worker/run/LibraryCode.h"

namespace irloom {

Units::Units(const RunJob& job) : m_linking(job.linking), m_lines(job.source, job.linking) {
    m_sources.push_back(readSource(job.source));
    for (const Unit& unit : job.linking.units)
        m_sources.push_back(readSource(unit.source));
    for (std::size_t unit = 0; unit < count(); ++unit)
        m_areCompiled.push_back(isCompiledByClang(QString::fromStdString(nameOf(unit))));
}

Provenance Units::provenanceOf(const llvm::Value& value) const {
    const ValueId id = program().idOf(&value);
    return m_provenances.lookup_or(id.number(), Provenance{0, id});
}

void Units::setProvenance(llvm::Value& value, Provenance provenance) {
    const ValueId id = program().ids().assign(value);
    m_provenances[id.number()] = provenance;
    const auto& numbers = m_sources[provenance.unit].snapshot->annotations().localNumbers;
    if (const auto found = numbers.find(provenance.id); found != numbers.end())
        program().annotations().localNumbers.emplace(id, unsigned{found->second});
}

Location Units::locationOf(Provenance provenance) const {
    return m_lines.join({provenance.unit, m_sources[provenance.unit].map.locationOf(provenance.id)});
}

Location Units::locationOf(const llvm::Value& value) const {
    const Provenance provenance = provenanceOf(value);
    const llvm::Function* function = enclosingFunction(value);
    if (!provenance.id || (m_areCompiled[provenance.unit] && function && isLibraryCode(*function)))
        return {};
    return locationOf(provenance);
}

std::vector<Diagnostic> Units::joined(std::size_t unit, std::vector<Diagnostic> problems) const {
    for (Diagnostic& problem : problems) {
        problem.location = m_lines.join({unit, problem.location});
        for (Related& related : problem.related)
            related.location = m_lines.join({unit, related.location});
    }
    return problems;
}

} // namespace irloom
