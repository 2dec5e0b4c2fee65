#include "codegen/worker/step/session/Variables.h"

#include "codegen/worker/step/machine/Program.h"
#include "codegen/worker/step/session/SourceReader.h"
#include "codegen/worker/step/session/SourceTypes.h"
#include "codegen/worker/step/session/Values.h"
#include "model/core/Refusal.h"

namespace irloom::step {

namespace {

using Whereabouts = DebugFacts::Whereabouts;

/// Such as the length of an array, or the iterators of a loop over a range; but not `this`.
bool isCompilersOwn(const llvm::DIVariable& variable) {
    const auto* local = llvm::dyn_cast<llvm::DILocalVariable>(&variable);
    return local && local->isArtificial() && local->getName().starts_with("__");
}

ArrayBounds boundsAmong(const Machine& machine, const Frame& frame, const std::vector<Whereabouts>& variables) {
    ArrayBounds bounds;
    for (const auto& [variable, value, isAddress] : variables) {
        std::optional<Lane> lane = isCompilersOwn(*variable) ? laneOf(machine, frame, value) : std::nullopt;
        if (lane && !lane->taint && isAddress)
            lane = scalarAt(machine, variable->getType(), pointerIn(*lane));
        if (lane && !lane->taint)
            bounds[variable] = lane->bits.getLimitedValue();
    }
    return bounds;
}

/// Only where that is certain: debug info does not say in which block a static variable was declared, nor from where
/// on an optimised one is in scope.
bool shadows(const Whereabouts& inner, const llvm::DIVariable& outer, unsigned line) {
    const auto* local = llvm::dyn_cast<llvm::DILocalVariable>(inner.variable);
    if (!local || (!inner.value && local->getLine() >= line))
        return false;
    if (!llvm::isa_and_nonnull<llvm::DILocalScope>(outer.getScope()))
        return true;
    if (llvm::isa<llvm::DIGlobalVariable>(outer) && outer.getLine() >= local->getLine())
        return false;
    for (const llvm::DIScope* scope = local->getScope(); llvm::isa<llvm::DILexicalBlockBase>(scope);) {
        scope = scope->getScope();
        if (scope == outer.getScope())
            return true;
    }
    return false;
}

/// Of variables with one name, those that are out of reach say so. If that leaves several, they give their lines.
std::string nameAmong(const std::vector<Whereabouts>& all, const llvm::DIVariable& variable, unsigned line) {
    const auto namesakes = llvm::make_filter_range(
        all, [&](const Whereabouts& each) { return each.variable->getName() == variable.getName(); });
    const auto isShadowed = [&](const llvm::DIVariable& outer) {
        return llvm::any_of(namesakes, [&](const Whereabouts& inner) { return shadows(inner, outer, line); });
    };
    if (isShadowed(variable))
        return sentence("{0} (shadowed)", variable.getName());
    const auto inReach =
        llvm::count_if(namesakes, [&](const Whereabouts& each) { return !isShadowed(*each.variable); });
    return inReach > 1 ? sentence("{0} (line {1})", variable.getName(), variable.getLine()) : variable.getName().str();
}

} // namespace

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
    const std::vector<Whereabouts> variables = facts.variablesAt(instruction);
    const ArrayBounds bounds = boundsAmong(machine, frame, variables);
    const llvm::DILocation* place = facts.placeOf(instruction);
    for (const auto& [variable, value, isAddress] : variables) {
        if (isCompilersOwn(*variable))
            continue;
        const std::string name = nameAmong(variables, *variable, place ? place->getLine() : 0);
        const std::optional<Lane> lane = laneOf(machine, frame, value);
        if (lane && isAddress && !lane->taint) {
            for (SourceRow& row : readAs(machine, radix, name, variable->getType(), pointerIn(*lane), 1, bounds))
                rows.push_back(std::move(row.shown));
            continue;
        }
        const auto text = lane && !isAddress ? sourceTextOf(machine, radix, variable->getType(), *lane) : std::nullopt;
        rows.push_back({0, name, typeName(variable->getType(), bounds), text.value_or("(optimised away)")});
    }
    return rows;
}

} // namespace irloom::step
