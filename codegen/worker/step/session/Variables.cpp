#include "codegen/worker/step/session/Variables.h"

#include "codegen/worker/step/machine/Program.h"
#include "codegen/worker/step/session/SourceReader.h"
#include "codegen/worker/step/session/SourceTypes.h"
#include "codegen/worker/step/session/Values.h"

namespace irloom::step {

std::optional<Lane> laneOf(const Machine& machine, const Frame& frame, const llvm::Value* value) {
    if (!value || value->getType()->isAggregateType() || value->getType()->isVectorTy() ||
        cellCount(*value->getType()) == 0)
        return std::nullopt;
    if (const auto* number = llvm::dyn_cast<llvm::ConstantInt>(value))
        return Lane(number->getValue());
    if (const auto* number = llvm::dyn_cast<llvm::ConstantFP>(value))
        return Lane(number->getValueAPF().bitcastToAPInt());
    if (llvm::isa<llvm::ConstantPointerNull>(value))
        return Lane(Pointer());
    if (const Pointer address =
            llvm::isa<llvm::GlobalValue>(value) ? machine.program().knownAddressOf(value) : Pointer())
        return Lane(address);
    const auto place = frame.code->registers.find(value);
    if (place == frame.code->registers.end())
        return std::nullopt;
    return readLane(&machine.state().cells[frame.firstCell + place->second], laneWidth(*value->getType()));
}

std::vector<ShownVariable> showVariables(const Machine& machine, const Frame& frame,
                                         const llvm::Instruction& instruction, const DebugFacts& facts, Radix radix) {
    std::vector<ShownVariable> rows;
    for (const auto& [variable, value, isAddress] : facts.variablesAt(instruction)) {
        const std::optional<Lane> lane = laneOf(machine, frame, value);
        if (lane && isAddress && !lane->taint) {
            for (SourceRow& row :
                 readAs(machine, radix, variable->getName().str(), variable->getType(), pointerIn(*lane)))
                rows.push_back(std::move(row.shown));
            continue;
        }
        const auto text = lane && !isAddress ? sourceTextOf(machine, radix, variable->getType(), *lane) : std::nullopt;
        rows.push_back(
            {0, variable->getName().str(), typeName(variable->getType()), text.value_or("(optimised away)")});
    }
    return rows;
}

} // namespace irloom::step
