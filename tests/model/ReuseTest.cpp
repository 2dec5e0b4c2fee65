#include "model/edits/InstructionEdits.h"
#include "model/listing/Lister.h"
#include "model/text/Items.h"
#include "model/text/splice/LastPrinting.h"
#include "model/text/splice/Recut.h"
#include "tests/support/Sample.h"

#include <llvm/IR/Constants.h>

namespace irloom {
namespace {

const std::string threeBlocks = R"(define i32 @f(i32 %x) {
  %a = add   i32 %x, 0001 ; one
  br label %next

next: %b = mul i32 %a, 2 %c = xor i32 %b, 3
  ; pick
  switch i32 %c, label %1 [
    i32 0, label %next ; again
  ]
  %d = sub i32 %c, 4
  ret i32 %d
}
)";

Edit settingConstant(const Sample& sample, const char* name, int value) {
    return SetOperand{{sample.instruction(name), 1},
                      Literal{llvm::ConstantInt::get(llvm::Type::getInt32Ty(sample.snapshot().context()), value)}};
}

std::string cutsOf(const TextItem& item) {
    std::string cuts = item.key + " " + std::to_string(item.lineEnds) + (item.hasDirectives ? " directives" : "");
    for (std::size_t index = 0; index < item.partCount(); ++index) {
        const TextPart& part = item.part(index);
        cuts += '\n' + testing::PrintToString(std::tuple(static_cast<int>(part.kind), part.id.number(), part.code,
                                                         part.codeEnd, part.end, part.line));
    }
    return cuts;
}

TEST(Reuse, RecuttingCutsAsCuttingAnewDoes) {
    const Sample sample(threeBlocks);
    const TextItem& former = sample.snapshot().text().items().at(1);
    const auto expectSameCuts = [&](const std::string& text) {
        EXPECT_EQ(cutsOf(recut(former, text)), cutsOf(itemFrom(text))) << text;
    };
    for (std::size_t from = 1; from < former.partCount(); ++from) {
        for (std::size_t to = from; to < former.partCount(); ++to) {
            for (const char* added :
                 {"", "\n\n", " ; note\n", "; irloom: format 1\n", " %n = add i32 1, 2\nlabel:\n"}) {
                const std::size_t start = former.part(from - 1).end;
                expectSameCuts(std::string(former.text).replace(start, former.part(to - 1).end - start, added));
            }
        }
    }
    expectSameCuts("");
    expectSameCuts("declare i32 @f(i32)\n");
}

TEST(Reuse, APrintingServesTheNextEditButOutlivesNoUndo) {
    Sample sample(threeBlocks);
    EXPECT_EQ(sample.refusal(settingConstant(sample, "b", 7)), "");
    EXPECT_NE(keptPrinting(sample.snapshot(), sample.functionId()), nullptr);
    EXPECT_EQ(sample.refusal(settingConstant(sample, "c", 8)), "");
    sample.undo();
    EXPECT_EQ(keptPrinting(sample.snapshot(), sample.functionId()), nullptr);
    EXPECT_EQ(sample.refusal(settingConstant(sample, "d", 9)), "");
    EXPECT_EQ(sample.refusal(settingConstant(sample, "c", 8)), "");
    std::string expected = threeBlocks;
    for (const auto& [from, to] : {std::pair("%a, 2", "%a, 7"), {"%b, 3", "%b, 8"}, {"%c, 4", "%c, 9"}})
        expected.replace(expected.find(from), 5, to);
    EXPECT_EQ(sample.text(), expected);
}

TEST(Reuse, OnlyChangedBlocksAreListedAgain) {
    Sample sample(threeBlocks);
    ListingCache cache;
    const auto list = [&](Detail detail) -> const std::vector<BlockListing>& {
        const auto& blocks = cache.list(sample.snapshot(), sample.functionId(), detail).blocks;
        EXPECT_TRUE(blocks == listFunction(sample.snapshot(), sample.functionId(), detail).blocks);
        return blocks;
    };
    const LineListing* entry = list(Detail::Full).front().lines.data();
    EXPECT_EQ(sample.refusal(settingConstant(sample, "b", 7)), "");
    EXPECT_EQ(list(Detail::Full).front().lines.data(), entry);
    sample.undo();
    EXPECT_EQ(list(Detail::Full).front().lines.data(), entry);
    EXPECT_NE(list(Detail::Folded).front().lines.data(), entry);
    sample.load(threeBlocks);
    list(Detail::Folded);
}

} // namespace
} // namespace irloom
