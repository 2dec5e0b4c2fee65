#include "codegen/worker/prove/Guesses.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/PatternMatch.h>

namespace irloom::prove {

namespace {

using Variable = CutState::Variable;

/// A value of one side, which is computed afresh if the state does not have it.
struct Quantity {
    Side side = Side::Source;
    const llvm::Value* value = nullptr;

    Lane in(const Meeting& meeting) const {
        Trace unused;
        State state = meeting[side];
        return compute(meeting.world, unused, state, *value);
    }

    bool isKnownIn(const State& state, const llvm::Value& some, unsigned depth = 0) const {
        const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&some);
        if (!instruction || state.values.contains(&some))
            return !llvm::isa<llvm::UndefValue, llvm::BasicBlock>(some);
        return depth < 4 && canBeComputedAgain(*instruction) &&
               llvm::all_of(
                   instruction->operand_values(),
                   [&](const llvm::Value* operand) { return isKnownIn(state, *operand, depth + 1); });
    }

private:
    Lane compute(World& world, Trace& trace, State& state, const llvm::Value& some) const {
        Step step{world, side, trace, state, some, world.pair().source.getDataLayout()};
        if (const auto* instruction = llvm::dyn_cast<llvm::Instruction>(&some);
            instruction && !state.values.contains(&some)) {
            for (const llvm::Value* operand : instruction->operand_values())
                compute(world, trace, state, *operand);
            state.set(some, encode(step));
        }
        return step.valueOf(some).front();
    }
};

Term mayBecome(const Lane& before, const Lane& after) {
    const Term isSame = both(equal(before.bits, after.bits),
                             both(equal(before.object, after.object), equal(before.parameter, after.parameter)));
    return either(before.poison,
                  both(no(after.poison), either(before.isUninitialised, both(no(after.isUninitialised), isSame))));
}

void addOwnGuesses(std::vector<Guess>& guesses, Side side, const Variable& variable) {
    const auto add = [&](Term Lane::* part, const Term& value) {
        guesses.push_back(
            {[=, &variable](const Meeting& meeting) { return equal(variable.in(meeting[side]).*part, value); },
             [=, &variable](State& source, State& target) {
                 State& state = side == Side::Source ? source : target;
                 Lane lane = variable.in(state);
                 lane.*part = value;
                 variable.set(state, lane);
             }});
    };
    if (!variable.type) {
        add(&Lane::bits, number(1, 1));
        return add(&Lane::bits, number(0, 1));
    }
    add(&Lane::poison, truth(false));
    if (llvm::isa<llvm::AllocaInst>(variable.value))
        add(&Lane::isUninitialised, truth(false));
}

/// That the source's variable is refined by something of the target.
Guess replacement(const Variable& variable, const std::function<Lane(const State&)>& other) {
    return {[&variable, other](const Meeting& meeting) {
                return mayBecome(variable.in(meeting.source), other(meeting.target));
            },
            [&variable, other](State& source, State& target) {
                Lane lane = other(target);
                lane.isUninitialised =
                    llvm::isa<llvm::AllocaInst>(variable.value) ? lane.isUninitialised : truth(false);
                variable.set(source, lane);
            },
            &variable};
}

/// Its variables, those of like name first, and then the scalars that follow from them.
std::vector<Variable> partnersFor(const Variable& variable, const CutState& cut, const llvm::Function& function) {
    std::vector<Variable> partners;
    for (const bool isNamesake : {true, false}) {
        for (const Variable& other : cut.variables()) {
            if ((other.value->getName() == variable.value->getName()) == isNamesake)
                partners.push_back(other);
        }
    }
    for (const llvm::Argument& parameter : function.args())
        partners.push_back({&parameter, 0, parameter.getType()});
    for (const llvm::Instruction* instruction : cut.derived())
        partners.push_back({instruction, 0, instruction->getType()});
    for (const Variable& other : cut.variables()) {
        if (const auto* slot = llvm::dyn_cast<llvm::AllocaInst>(other.value); slot && !isPlainSlot(*slot))
            partners.push_back({slot, 0, slot->getType()});
    }
    std::erase_if(partners, [&](const Variable& other) {
        return variable.type ? !other.type || other.type->getTypeID() != variable.type->getTypeID() ||
                                   other.type->getScalarSizeInBits() != variable.type->getScalarSizeInBits()
                             : other.type != nullptr;
    });
    return partners;
}

/// A phi that changes by the same amount each time round its loop.
struct Counter {
    Quantity phi;
    Quantity start;
    /// Either.
    std::optional<llvm::APInt> constantStep;
    std::optional<Quantity> step;
};

std::optional<Counter> counterOf(Side side, const llvm::PHINode& phi, const State& state) {
    using namespace llvm::PatternMatch;
    const llvm::DataLayout& layout = phi.getDataLayout();
    for (unsigned index = 0; phi.getNumIncomingValues() == 2 && phi.getType()->isIntOrPtrTy() && index < 2; ++index) {
        Counter counter{{side, &phi}, {side, phi.getIncomingValue(1 - index)}};
        const llvm::Value* next = phi.getIncomingValue(index);
        llvm::APInt total(bitsIn(*phi.getType(), layout), 0);
        const llvm::Value* inner = nullptr;
        const llvm::APInt* amount = nullptr;
        if (phi.getType()->isPointerTy())
            next = next->stripAndAccumulateConstantOffsets(layout, total, true);
        for (; match(next,
                     m_CombineOr(m_AddLike(m_Value(inner), m_APInt(amount)), m_Sub(m_Value(inner), m_APInt(amount))));
             next = inner)
            total += llvm::isa<llvm::SubOperator>(next) ? -*amount : *amount;
        if (next == &phi)
            counter.constantStep = total;
        else if (total.isZero() && match(next, m_c_Add(m_Specific(&phi), m_Value(inner))) &&
                 counter.phi.isKnownIn(state, *inner))
            counter.step = {side, inner};
        if ((counter.constantStep || counter.step) && counter.start.isKnownIn(state, *counter.start.value))
            return counter;
    }
    return std::nullopt;
}

void addBounds(std::vector<Guess>& guesses, const Counter& counter, const Quantity& limit) {
    using Relation = Term (*)(const Term&, const Term&);
    for (const Relation relation : std::initializer_list<Relation>{z3::ule, z3::ult, z3::uge, z3::sle, z3::slt,
                                                                   [](const Term& a, const Term& b) { return a >= b; }})
        guesses.push_back(
            {[=](const Meeting& meeting) { return relation(counter.phi.in(meeting).bits, limit.in(meeting).bits); }});
    if (counter.constantStep && counter.constantStep->abs().isPowerOf2() && !counter.constantStep->abs().isOne())
        guesses.push_back({[=](const Meeting& meeting) {
            return slice(counter.phi.in(meeting).bits - limit.in(meeting).bits, 0,
                         counter.constantStep->countr_zero()) == 0;
        }});
}

/// That `other` has made as many steps as `unit`, which counts by one.
Guess inStep(const Counter& unit, const Counter& other, bool isSigned) {
    return {[=](const Meeting& meeting) {
        const Lane own = other.phi.in(meeting);
        const Lane start = other.start.in(meeting);
        const unsigned width = widthOf(own.bits);
        const Term done =
            resized(unit.phi.in(meeting).bits, width, isSigned) - resized(unit.start.in(meeting).bits, width, isSigned);
        const Term step = other.constantStep ? number(*other.constantStep) : other.step->in(meeting).bits;
        return both(own.bits == start.bits + ((unit.constantStep->isOne() ? done : -done) * step),
                    both(equal(own.object, start.object), equal(own.parameter, start.parameter)));
    }};
}

Guess stillInMemory(Side side, const Variable& variable, const llvm::LoadInst& load) {
    return {[side, &variable, &load](const Meeting& meeting) {
        Trace unused;
        State state = meeting[side];
        state.set(*load.getPointerOperand(), {Quantity{side, load.getPointerOperand()}.in(meeting)});
        Step step{meeting.world, side, unused, state, load, load.getDataLayout()};
        const Lane now = encode(step)[variable.lane];
        return side == Side::Source ? mayBecome(variable.in(state), now) : mayBecome(now, variable.in(state));
    }};
}

} // namespace

std::vector<Guess> guessesOfEquality(const CutState& source, const CutState& target, const Meeting& first) {
    std::vector<Guess> guesses;
    for (const Variable& variable : target.variables()) {
        addOwnGuesses(guesses, Side::Target, variable);
        for (const Variable& other : partnersFor(variable, source, first.world.pair().source)) {
            if (variable.type &&
                !llvm::is_contained(llvm::map_range(source.variables(), std::mem_fn(&Variable::value)), other.value))
                guesses.push_back({[&variable, other](const Meeting& meeting) {
                    return mayBecome(other.in(meeting.source), variable.in(meeting.target));
                }});
        }
    }
    for (const Variable& variable : source.variables()) {
        addOwnGuesses(guesses, Side::Source, variable);
        for (const Variable& other : partnersFor(variable, target, first.world.pair().target)) {
            if (variable.type)
                guesses.push_back(replacement(variable, [other](const State& state) { return other.in(state); }));
            else
                guesses.push_back({[&variable, other](const Meeting& meeting) {
                    return equal(variable.in(meeting.source).bits, other.in(meeting.target).bits);
                }});
        }
        const Lane& lane = variable.in(first.source);
        const bool isConstant =
            lane.object.is_numeral() && lane.parameter.is_numeral() &&
            (lane.bits.is_numeral() || z3::eq(lane.bits, unknown("base", lane.object, lane.bits.get_sort())));
        if (variable.type && isConstant && lane.poison.is_false() && lane.isUninitialised.is_false())
            guesses.push_back(replacement(variable, [lane](const State&) { return lane; }));
    }
    return guesses;
}

std::vector<Guess> guessesOfArithmetic(const CutState& source, const CutState& target, const Meeting& first,
                                       bool withProducts) {
    std::vector<Guess> guesses;
    std::vector<Counter> counters;
    std::vector<Quantity> limits;
    for (const Side side : {Side::Source, Side::Target}) {
        const Quantity own{side};
        for (const Variable& variable : (side == Side::Source ? source : target).variables()) {
            const auto* phi = llvm::dyn_cast<llvm::PHINode>(variable.value);
            if (const std::optional<Counter> counter = phi ? counterOf(side, *phi, first[side]) : std::nullopt)
                counters.push_back(*counter);
            const auto* load = llvm::dyn_cast<llvm::LoadInst>(variable.value);
            if (load && !llvm::isa<llvm::AllocaInst>(load->getPointerOperand()) &&
                own.isKnownIn(first[side], *load->getPointerOperand()))
                guesses.push_back(stillInMemory(side, variable, *load));
        }
        for (const llvm::Instruction& instruction : llvm::instructions(first.world.pair()[side])) {
            for (const llvm::Value* operand : instruction.operand_values()) {
                if (llvm::isa<llvm::ICmpInst>(instruction) && operand->getType()->isIntOrPtrTy() &&
                    own.isKnownIn(first[side], *operand) && !llvm::isa<llvm::PHINode>(operand) &&
                    llvm::none_of(limits, [&](const Quantity& each) { return each.value == operand; }))
                    limits.push_back({side, operand});
            }
        }
    }
    for (const Counter& counter : counters) {
        addBounds(guesses, counter, counter.start);
        guesses.push_back({[=](const Meeting& meeting) {
            return whenever(counter.phi.in(meeting).poison, counter.start.in(meeting).poison);
        }});
        for (const Quantity& limit : limits) {
            if (widthOf(limit.in(first).bits) == widthOf(counter.phi.in(first).bits))
                addBounds(guesses, counter, limit);
        }
        const bool isUnit =
            counter.constantStep && counter.constantStep->abs().isOne() && counter.phi.value->getType()->isIntegerTy();
        for (const Counter& other : counters) {
            if (!isUnit || &other == &counter || (other.step && !withProducts))
                continue;
            guesses.push_back(inStep(counter, other, false));
            if (widthOf(other.phi.in(first).bits) > widthOf(counter.phi.in(first).bits))
                guesses.push_back(inStep(counter, other, true));
        }
    }
    return guesses;
}

} // namespace irloom::prove
