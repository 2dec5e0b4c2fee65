#include "codegen/worker/run/StepPlaces.h"

#include "codegen/worker/run/LibraryCode.h"
#include "model/listing/Lister.h"

#include <llvm/IR/Module.h>

namespace irloom {

StepPlaces::StepPlaces(const Units& units, Positions positions) : m_units(units), m_positions(std::move(positions)) {
    Snapshot& program = units.program();
    for (const llvm::Function& function : program.module()) {
        if (!function.empty() && function.hasFnAttribute(libraryAttribute) && !program.idOf(&function.front()))
            m_supplied.insert(&function);
    }
    if (!m_supplied.empty())
        program.ids().assignAll(program.module());
}

TextPosition StepPlaces::positionOf(const llvm::Value* value) const {
    const auto [unit, id] = m_units.provenanceOf(*value);
    if (m_supplied.contains(enclosingFunction(*value)))
        return {libraryHome, id.number()};
    return unit == 0 ? m_positions.of(id) : TextPosition{homeOf(m_units.lines(), unit), id.number()};
}

std::optional<FunctionListing> StepPlaces::newGraphAround(const llvm::Instruction& instruction) {
    const auto [unit, id] = m_units.provenanceOf(instruction);
    if (unit == 0 && !m_supplied.contains(instruction.getFunction()))
        return std::nullopt;
    const Snapshot& snapshot = *m_units[unit].snapshot;
    const FunctionId function = snapshot.functionOf(id);
    const TextPosition position{positionOf(&instruction).location, function.number()};
    if (std::exchange(m_lastListed, position) == position)
        return std::nullopt;
    return listFunction(snapshot, function, Detail::Folded);
}

} // namespace irloom
