#include "codegen/worker/step/machine/Pages.h"
#include "codegen/worker/step/ops/IntegerRules.h"

#include <gtest/gtest.h>
#include <rapidcheck.h>

namespace irloom::step {
namespace {

std::size_t anyBelow(std::size_t limit) {
    return *rc::gen::resize(100, rc::gen::inRange<std::size_t>(0, limit));
}

TEST(IntegerRules, WordsAgreeWithWideIntegersAtEveryWidth) {
    EXPECT_TRUE(rc::check([] {
        const unsigned width = 1 + anyBelow(64);
        const llvm::APInt random =
            llvm::APInt(64, *rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())).trunc(width);
        std::vector<llvm::APInt> values{random, random.lshr(width / 2),
                                        llvm::APInt(64, anyBelow(width + 1)).trunc(width)};
        for (const llvm::APInt& edge : {llvm::APInt(width, 0), llvm::APInt::getSignedMinValue(width)})
            values.insert(values.end(), {edge - 1, edge, edge + 1});
        const auto wordOf = [&](const llvm::APInt& bits) { return Word(bits.getZExtValue(), 64 - width); };
        using I = llvm::Instruction;
        for (const unsigned opcode : {I::Add, I::Sub, I::Mul, I::UDiv, I::SDiv, I::URem, I::SRem, I::And, I::Or, I::Xor,
                                      I::Shl, I::LShr, I::AShr}) {
            const unsigned flags = anyBelow(8);
            for (const llvm::APInt& a : values) {
                for (const llvm::APInt& b : values) {
                    if (I::isIntDivRem(opcode) && (b.isZero() || b.isAllOnes()))
                        continue;
                    const auto wide = computeInteger(opcode, flags, a, b);
                    const bool agrees = computeInteger(opcode, flags, wordOf(a), wordOf(b)) ==
                                        (wide ? std::optional(wordOf(*wide)) : std::nullopt);
                    RC_ASSERT(agrees);
                }
            }
        }
    }));
}

TEST(Pages, EveryImageComesBackWhateverHappenedSince) {
    constexpr std::size_t size = 3 << 20;
    EXPECT_TRUE(rc::check([] {
        Pages pages;
        RC_ASSERT(pages.grow(size));
        const auto contents = [&] { return std::string_view(pages.data<char>(), size); };
        std::vector<std::pair<Pages::Image, std::string>> saved{{pages.save(), std::string(contents())}};
        for (int round = 0; round < 8; ++round) {
            const std::size_t count = anyBelow(2) == 0 ? anyBelow(9000) : size - anyBelow(9000) - 1;
            pages.fill(anyBelow(size - count), std::array{0, 0xFF, 7}.at(anyBelow(3)), count);
            if (anyBelow(4) == 0)
                saved.emplace_back(pages.save(), contents());
            if (anyBelow(3) == 0) {
                const auto& [image, expected] = saved[anyBelow(saved.size())];
                pages.restore(image);
                const bool isRestored = contents() == expected;
                RC_ASSERT(isRestored);
            }
        }
    }));
}

TEST(Pages, ImagesShareWhatDidNotChange) {
    Pages pages;
    ASSERT_TRUE(pages.grow(8 << 20));
    pages.fill(0, 1, 8 << 20);
    const Pages::Image first = pages.save();
    const std::size_t before = Pages::bytesInImages();
    pages.fill(5'000'000, 2, 10);
    const Pages::Image second = pages.save();
    EXPECT_EQ(Pages::bytesInImages() - before, 4096U);
}

} // namespace
} // namespace irloom::step
