#include "codegen/worker/prove/Explanation.h"

#include "codegen/worker/prove/Solver.h"
#include "codegen/worker/run/ValueText.h"
#include "model/core/Names.h"
#include "model/core/Refusal.h"

#include <llvm/ADT/StringExtras.h>

namespace irloom::prove {

namespace {

class Explainer {
public:
    Explainer(const z3::model& model, World& world, const Locator& locate)
        : m_model(model), m_world(world), m_locate(locate) {}

    std::string textOf(llvm::Type& type, llvm::ArrayRef<Lane>& lanes) const {
        if (!type.isAggregateType() && !type.isVectorTy())
            return textOf(type, std::exchange(lanes, lanes.drop_front()).front());
        const std::uint64_t count = type.isStructTy()  ? type.getStructNumElements()
                                    : type.isArrayTy() ? type.getArrayNumElements()
                                                       : llvm::cast<llvm::FixedVectorType>(type).getNumElements();
        std::vector<std::string> parts;
        for (std::uint64_t index = 0; index < count; ++index)
            parts.push_back(textOf(*type.getContainedType(type.isStructTy() ? index : 0), lanes));
        return sentence(type.isStructTy() ? "{{ {0} }" : type.isArrayTy() ? "[{0}]" : "<{0}>", llvm::join(parts, ", "));
    }

    std::string resultOf(const Trace& trace, llvm::Type& type) const {
        if (!trace.returned || !holdsIn(m_model, hasReturned(trace)))
            return "stays in a call that does not return";
        llvm::ArrayRef<Lane> lanes = *trace.returned->values.begin()->second;
        return type.isVoidTy() ? "returns" : "returns " + textOf(type, lanes);
    }

    /// The first poison that was made, and that some of these conditions depend on.
    const Cause* poisonBehind(const Trace& trace, llvm::ArrayRef<Term> conditions, const llvm::Value* user) const {
        llvm::SmallPtrSet<const llvm::Value*, 32> feeding;
        for (llvm::SmallVector<const llvm::Value*> waiting{user}; user && !waiting.empty();) {
            const auto* instruction = llvm::dyn_cast<llvm::Instruction>(waiting.back());
            if (feeding.insert(waiting.pop_back_val()).second && instruction &&
                !llvm::isa<llvm::FreezeInst>(instruction))
                llvm::append_range(waiting, instruction->operand_values());
        }
        const Cause* other = nullptr;
        for (const Cause& cause : trace.poisons) {
            if (!holdsIn(m_model, cause.holds) ||
                llvm::none_of(conditions, [&](const Term& each) { return holdsIn(m_model, each); }))
                continue;
            if (feeding.contains(cause.place))
                return &cause;
            other = other ? other : &cause;
        }
        // It may have come through memory.
        return llvm::any_of(feeding, llvm::IsaPred<llvm::LoadInst>) ? other : nullptr;
    }

    void blame(Counterexample& example, const Cause* poison) const {
        if (!poison)
            return;
        example.culprit = m_locate(*poison->place);
        example.target += sentence(", made by {0}{1}", poison->what, onLine(example.culprit));
    }

    std::string byteOf(const Heap& heap, const Difference& difference) const {
        const Lane byte = heap.read(difference.object, difference.address);
        return holdsIn(m_model, byte.poison)            ? "poison"
               : holdsIn(m_model, byte.isUninitialised) ? "undef"
                                                        : std::to_string(numberOf(byte.bits).getZExtValue());
    }

    std::string placeOf(const Term& object, const Term& address) const {
        const Term own = m_model.eval(object, true);
        const Objects::Known* known = m_world.objects().find(own);
        const llvm::APInt offset = numberOf(address - m_world.objects().baseOf(own));
        return (known && known->origin ? nameOf(*known->origin) : sentence("object {0}", own.get_numeral_uint())) +
               (offset.isZero() ? ""
                                : sentence(" {0} {1}", offset.isNegative() ? '-' : '+', offset.abs().getZExtValue()));
    }

private:
    llvm::APInt numberOf(const Term& bits) const { return valueOf(m_model.eval(bits, true)); }

    std::string textOf(llvm::Type& scalar, const Lane& lane) const {
        const llvm::APInt bits = numberOf(lane.bits);
        if (holdsIn(m_model, lane.poison))
            return "poison";
        if (!scalar.isPointerTy())
            return valueText(scalar, bits.getRawData(), llvm::DataLayout());
        return bits.isZero()                    ? "null"
               : numberOf(lane.object).isZero() ? sentence("{0:x}", bits.getZExtValue())
                                                : placeOf(lane.object, lane.bits);
    }

    const z3::model& m_model;
    World& m_world;
    const Locator& m_locate;
};

const Cause* firstIn(const z3::model& model, const std::vector<Cause>& causes) {
    const auto found = llvm::find_if(causes, [&](const Cause& each) { return holdsIn(model, each.holds); });
    return found == causes.end() ? nullptr : &*found;
}

std::string surroundingsOf(const z3::model& model, const Pair& pair, const Trace& source, const Trace& target) {
    if (llvm::any_of(llvm::concat<const Effect>(source.effects, target.effects),
                     [&](const Effect& each) { return holdsIn(model, each.reached); }))
        return "suitable callees";
    bool usesMemory = false;
    for (const llvm::Function* function : {&pair.source, &pair.target}) {
        for (const llvm::BasicBlock& block : *function) {
            for (const llvm::Instruction& instruction : block) {
                usesMemory |= llvm::any_of(instruction.operand_values(), [](const llvm::Value* operand) {
                    const auto* callee = llvm::dyn_cast<llvm::Function>(operand);
                    return operand->getType()->isPtrOrPtrVectorTy() &&
                           llvm::isa<llvm::Argument, llvm::Constant>(operand) &&
                           !(callee &&
                             (callee->isIntrinsic() || (!callee->isDeclaration() && callee->doesNotAccessMemory())));
                });
            }
        }
    }
    return usesMemory ? "suitable memory" : "";
}

const llvm::Instruction* returnOf(const llvm::Function& function) {
    const auto isExit = [](const llvm::BasicBlock& block) { return llvm::isa<llvm::ReturnInst>(block.back()); };
    return llvm::count_if(function, isExit) == 1 ? &llvm::find_if(function, isExit)->back() : nullptr;
}

} // namespace

Counterexample explain(const z3::model& model, World& world, const Trace& source, const Trace& target,
                       const Difference& difference, const Locator& locate) {
    const Explainer explainer(model, world, locate);
    const Pair& pair = world.pair();
    llvm::Type& type = *pair.source.getReturnType();
    Counterexample example{.surroundings = surroundingsOf(model, pair, source, target),
                           .source = explainer.resultOf(source, type)};
    for (const auto& [parameter, argument] : llvm::zip_equal(pair.source.args(), world.arguments())) {
        llvm::ArrayRef<Lane> lanes = argument;
        example.arguments.push_back(explainer.textOf(*parameter.getType(), lanes));
    }
    if (const Cause* fault = firstIn(model, target.faults)) {
        example.culprit = locate(*fault->place);
        example.target = "has undefined behaviour: it " + fault->what + onLine(example.culprit);
        if (llvm::StringRef(fault->what).contains("poison"))
            explainer.blame(example, explainer.poisonBehind(target, truth(true), fault->place));
    } else if (const Cause* call = firstIn(model, difference.calls)) {
        example.culprit = locate(*call->place);
        example.source = "is defined";
        example.target = call->what + onLine(example.culprit);
    } else if (holdsIn(model, difference.callCount)) {
        example.source = "is defined";
        example.target = "makes another number of calls";
    } else if (holdsIn(model, difference.result)) {
        example.target = explainer.resultOf(target, type);
        const auto poisons =
            llvm::to_vector(llvm::map_range(*target.returned->values.begin()->second, std::mem_fn(&Lane::poison)));
        explainer.blame(example, explainer.poisonBehind(target, poisons, returnOf(pair.target)));
    } else if (source.returned && target.returned) {
        example.source = sentence("leaves {0} in the byte at {1}", explainer.byteOf(source.returned->heap, difference),
                                  explainer.placeOf(difference.object, difference.address));
        example.target = "leaves " + explainer.byteOf(target.returned->heap, difference);
    }
    return example;
}

} // namespace irloom::prove
