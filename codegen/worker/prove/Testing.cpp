#include "codegen/worker/prove/Testing.h"

#include "codegen/worker/step/machine/Machine.h"
#include "codegen/worker/step/ops/Decoder.h"
#include "codegen/worker/step/session/Values.h"

#include <llvm/IR/InstIterator.h>

#include <random>

namespace irloom::prove {

namespace {

using Inputs = std::vector<llvm::APInt>;

bool isWord(const llvm::Type& type) {
    return type.isIntegerTy() && type.getIntegerBitWidth() <= 64;
}

/// No floats, no addresses as numbers, no `freeze`, and nothing from outside, in it or in what it calls.
bool isDetermined(const llvm::Function& function, llvm::SmallPtrSetImpl<const llvm::Function*>& seen) {
    if (function.isIntrinsic() || !seen.insert(&function).second)
        return function.getIntrinsicID() != llvm::Intrinsic::objectsize &&
               function.getIntrinsicID() != llvm::Intrinsic::is_constant;
    return !function.isDeclaration() && llvm::all_of(llvm::instructions(function), [&](const llvm::Instruction& each) {
        const auto* call = llvm::dyn_cast<llvm::CallBase>(&each);
        if (call && (!call->getCalledFunction() || !isDetermined(*call->getCalledFunction(), seen)))
            return false;
        return !llvm::isa<llvm::FreezeInst, llvm::PtrToIntInst, llvm::PtrToAddrInst>(each) &&
               !each.getType()->isFPOrFPVectorTy() && !each.hasMetadata(llvm::LLVMContext::MD_noalias) &&
               !(llvm::isa<llvm::ICmpInst>(each) && each.getOperand(0)->getType()->isPtrOrPtrVectorTy()) &&
               llvm::none_of(each.operand_values(), [](const llvm::Value* operand) {
                   return llvm::isa<llvm::GlobalVariable>(operand) &&
                          !llvm::cast<llvm::GlobalVariable>(operand)->isConstant();
               });
    });
}

bool canBeTested(const llvm::Function& function) {
    llvm::SmallPtrSet<const llvm::Function*, 8> seen;
    return isWord(*function.getReturnType()) && !function.getParent()->getNamedGlobal("llvm.global_ctors") &&
           !function.getParent()->getNamedGlobal("llvm.global_dtors") &&
           llvm::all_of(function.args(),
                        [](const llvm::Argument& each) {
                            return isWord(*each.getType()) && !each.hasAttribute(llvm::Attribute::Range);
                        }) &&
           isDetermined(function, seen);
}

class Stepped {
public:
    explicit Stepped(const llvm::Function& function)
        : m_program(*function.getParent(), step::decode), m_machine(m_program, function, {}),
          m_start(m_machine.save()) {}

    /// Takes its steps from `budget`.
    const step::State& run(const Inputs& inputs, std::uint64_t most, std::uint64_t& budget) {
        m_machine.restore(m_start);
        for (const auto& [parameter, input] : llvm::zip_equal(m_machine.state().frames.back().code->parameters, inputs))
            m_machine.cells()[parameter.place] = {input.getZExtValue()};
        m_machine.runUntil(std::min(most, budget));
        budget -= std::min(budget, m_machine.now() + stepsToStart);
        return m_machine.state();
    }

    std::string resultAs(llvm::Type& type) const {
        return step::textOf(type, m_machine.state().result->data(), Radix::Signed, m_machine.memory());
    }
    const step::State& state() const { return m_machine.state(); }
    /// Where the poison that it returned was made.
    const llvm::Instruction* originOfResult(const Inputs& inputs) {
        const std::optional<step::Moment> origin = state().result->front().taint.origin();
        std::uint64_t budget = origin.value_or(0);
        return origin ? &run(inputs, budget, budget).next->instruction() : nullptr;
    }

private:
    /// Going back to the start takes as long as this many.
    static constexpr std::uint64_t stepsToStart = 2000;

    step::Program m_program;
    step::Machine m_machine;
    step::Checkpoint m_start;
};

/// Small ones first: those around the functions' own constants and around powers of two.
std::vector<std::int64_t> tellingNumbers(const Pair& pair) {
    std::vector<std::int64_t> centres{0, 3, 6, 10, 100, 1000, 10'000};
    for (unsigned bits = 4; bits <= 17; ++bits)
        centres.push_back(std::int64_t(1) << bits);
    const auto addConstantsOf = [&](const llvm::Instruction& instruction) {
        for (const llvm::Value* operand : instruction.operand_values()) {
            if (const auto* constant = llvm::dyn_cast<llvm::ConstantInt>(operand);
                constant && constant->getValue().isSignedIntN(18))
                centres.push_back(constant->getSExtValue());
        }
    };
    llvm::for_each(llvm::instructions(pair.source), addConstantsOf);
    llvm::for_each(llvm::instructions(pair.target), addConstantsOf);
    std::vector<std::int64_t> numbers;
    for (const std::int64_t centre : centres)
        numbers.insert(numbers.end(), {centre - 1, centre, centre + 1, centre + 2});
    std::ranges::sort(numbers, {}, [](std::int64_t each) { return std::pair(std::abs(each), each < 0); });
    numbers.erase(llvm::unique(numbers), numbers.end());
    return numbers;
}

class Search {
public:
    Search(const Pair& pair, std::uint64_t mostSteps)
        : m_pair(pair), m_source(pair.source), m_target(pair.target), m_budget(mostSteps) {}

    std::optional<Inputs> find() {
        std::minstd_rand random;
        const std::vector<std::int64_t> numbers = tellingNumbers(m_pair);
        // Each parameter in turn gets the number, and the others small ones.
        for (const std::int64_t number : numbers) {
            for (std::size_t large = 0; large < std::max<std::size_t>(m_pair.source.arg_size(), 1) && m_budget > 0;
                 ++large) {
                Inputs inputs;
                for (const llvm::Argument& parameter : m_pair.source.args())
                    inputs.push_back(llvm::APInt(64, parameter.getArgNo() == large ? number : 1 + (random() % 7), true)
                                         .trunc(parameter.getType()->getIntegerBitWidth()));
                if (differOn(inputs, 1000 + (200 * static_cast<std::uint64_t>(std::abs(number)))))
                    return shrunk(inputs);
            }
        }
        return std::nullopt;
    }

    Counterexample explain(const Inputs& inputs, const Locator& locate) {
        m_budget = step::lastMoment;
        differOn(inputs, m_budget);
        llvm::Type& type = *m_pair.source.getReturnType();
        Counterexample example{.source = "returns " + m_source.resultAs(type)};
        for (const llvm::APInt& input : inputs)
            example.arguments.push_back(input.getBitWidth() == 1 ? (input.isOne() ? "true" : "false")
                                                                 : std::to_string(input.getSExtValue()));
        if (const std::optional<step::Stop>& stop = m_target.state().stop) {
            example.culprit = locate(m_target.state().next->instruction());
            example.target = sentence("has undefined behaviour{0}:{1}", onLine(example.culprit),
                                      llvm::StringRef(stop->message).split(':').second.split('.').first);
            return example;
        }
        example.target = "returns " + m_target.resultAs(type);
        if (const llvm::Instruction* origin = m_target.originOfResult(inputs)) {
            example.culprit = locate(*origin);
            example.target += sentence(", made by the `{0}`{1}", origin->getOpcodeName(), onLine(example.culprit));
        }
        return example;
    }

private:
    bool differOn(const Inputs& inputs, std::uint64_t most) {
        const step::State& before = m_source.run(inputs, most, m_budget);
        if (!before.result || before.result->front().taint)
            return false;
        const step::State& after = m_target.run(inputs, 4 * most, m_budget);
        if (after.stop)
            return after.stop->outcome == Outcome::UndefinedBehaviour;
        return after.result &&
               (after.result->front().taint || after.result->front().bits != before.result->front().bits);
    }

    Inputs shrunk(Inputs inputs) {
        constexpr std::uint64_t stepsForShrinking = 30'000'000;
        m_budget = stepsForShrinking;
        for (llvm::APInt& input : inputs) {
            for (llvm::APInt cut = input; !cut.isZero() && m_budget > 0; cut = cut.sdiv(2)) {
                if (cut.getBitWidth() < 3)
                    break;
                input -= cut;
                if (!differOn(inputs, m_budget))
                    input += cut;
            }
        }
        return inputs;
    }

    const Pair& m_pair;
    Stepped m_source;
    Stepped m_target;
    std::uint64_t m_budget;
};

} // namespace

std::optional<Counterexample> findByRunning(const Pair& pair, std::uint64_t mostSteps, const Locator& locate) {
    if (!canBeTested(pair.source) || !canBeTested(pair.target))
        return std::nullopt;
    try {
        Search search(pair, mostSteps);
        const std::optional<Inputs> inputs = search.find();
        return inputs ? std::optional(search.explain(*inputs, locate)) : std::nullopt;
    } catch (const step::Stop&) {
        return std::nullopt;
    }
}

} // namespace irloom::prove
