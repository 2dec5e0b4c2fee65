#include "codegen/worker/grade/Inputs.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DerivedTypes.h>

#include <array>
#include <optional>
#include <random>
#include <set>

namespace irloom {

namespace {

constexpr unsigned smallInputs = 80;
constexpr unsigned allInputs = 200;
constexpr unsigned arrayLength = 32;
constexpr std::uint64_t mostItems = 64;

/// It uses the engine's numbers directly, since the standard's distributions differ between libraries.
class InputMaker {
public:
    std::optional<GeneratedInput> make(const llvm::Function& function, unsigned round) {
        m_round = round;
        GeneratedInput input{.isSmall = round < smallInputs};
        for (const llvm::Argument& parameter : function.args()) {
            llvm::Type& type = *parameter.getType();
            std::optional<std::string> text = type.isPointerTy() ? array() : value(type);
            if (!text)
                return std::nullopt;
            input.arguments.push_back(std::move(*text));
        }
        return input;
    }

private:
    std::uint64_t below(std::uint64_t limit) { return m_random() % limit; }

    llvm::APInt integer(unsigned width) {
        const auto fitted = [width](std::uint64_t bits) { return llvm::APInt(64, bits).sextOrTrunc(width); };
        if (m_round < smallInputs)
            return fitted(below(1 + (m_round / 3)));
        switch (below(5)) {
        case 0:
            return fitted(-below(20));
        case 1:
            return fitted(below(3000));
        case 2:
            return llvm::APInt::getSignedMinValue(width) + fitted(below(4) - 2);
        case 3: {
            const llvm::APInt power = llvm::APInt::getOneBitSet(width, below(width));
            return power + fitted(below(3) - 1);
        }
        default:
            return fitted(m_random());
        }
    }

    /// Its last word is 0, so that it is a string too.
    std::string array() {
        std::vector<std::string> words;
        for (unsigned index = 1; index < arrayLength; ++index)
            words.push_back(std::to_string(static_cast<int>(below(100)) - (m_round % 2 == 0 ? 0 : 50)));
        return "[" + llvm::join(words, ", ") + ", 0]";
    }

    std::optional<std::string> value(llvm::Type& type) {
        if (type.isIntegerTy())
            return llvm::toString(integer(type.getIntegerBitWidth()), 10, !type.isIntegerTy(1));
        if (type.isFloatingPointTy()) {
            constexpr std::array odd{"-0.0", "inf", "-inf", "nan", "0.1", "-1000.5"};
            return m_round >= smallInputs && below(3) == 0 ? odd.at(below(odd.size()))
                                                           : std::to_string((static_cast<int>(below(160)) - 40) / 4.0);
        }
        const auto* vector = llvm::dyn_cast<llvm::FixedVectorType>(&type);
        const std::uint64_t count = vector              ? vector->getNumElements()
                                    : type.isArrayTy()  ? type.getArrayNumElements()
                                    : type.isStructTy() ? type.getStructNumElements()
                                                        : 0;
        if (count == 0 || count > mostItems)
            return std::nullopt;
        std::vector<std::string> items;
        for (unsigned index = 0; index < count; ++index) {
            std::optional<std::string> item = value(*type.getContainedType(type.isStructTy() ? index : 0));
            if (!item)
                return std::nullopt;
            items.push_back(std::move(*item));
        }
        const std::string list = llvm::join(items, ", ");
        return vector ? "<" + list + ">" : type.isArrayTy() ? "[" + list + "]" : "{ " + list + " }";
    }

    std::mt19937_64 m_random; // NOLINT(*-random-generator-seed,cert-msc32-c,cert-msc51-cpp): a grade must be repeatable
    unsigned m_round = 0;
};

} // namespace

std::vector<GeneratedInput> inputsFor(const llvm::Function& function) {
    InputMaker maker;
    std::vector<GeneratedInput> inputs;
    std::set<std::vector<std::string>> seen;
    for (unsigned round = 0; round < allInputs; ++round) {
        if (std::optional<GeneratedInput> input = maker.make(function, round);
            input && seen.insert(input->arguments).second)
            inputs.push_back(std::move(*input));
    }
    return inputs;
}

} // namespace irloom
