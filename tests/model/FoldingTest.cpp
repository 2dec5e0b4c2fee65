#include "model/listing/Lister.h"
#include "model/text/TextFile.h"
#include "tests/support/Sample.h"

namespace irloom {
namespace {

QString textOf(const Sample& sample, Detail detail) {
    QString text;
    for (const llvm::Function& function : sample.snapshot().module()) {
        const FunctionListing listing = listFunction(sample.snapshot(), sample.snapshot().idOf(&function), detail);
        text += listing.signature.text + '\n';
        for (const BlockListing& block : listing.blocks)
            for (const LineListing& line : block.lines)
                for (const Row& row : line.rows)
                    text += row.text + '\n';
    }
    return text;
}

TEST(Folding, HidesDebugInfo) {
    const Sample sample(llvm::cantFail(readFile(IRLOOM_FIXTURES "/debug-info.ll")));
    for (const char* detail : {"#dbg_", "!dbg"}) {
        EXPECT_TRUE(textOf(sample, Detail::Full).contains(detail));
        EXPECT_FALSE(textOf(sample, Detail::Folded).contains(detail));
    }
}

TEST(Folding, HidesAttributesButNotWhatOnlyLooksLikeThem) {
    const Sample sample(R"(define noundef i32 @f(ptr byval({ i32, i8 }) align 8 "a"="b" %p) nounwind {
  %v = load i32, ptr %p, align 4, !noundef !{}
  ret i32 %v
})");
    EXPECT_EQ(textOf(sample, Detail::Folded), "define i32 @f(ptr %p)\n%v = load i32, ptr %p, align 4\nret i32 %v\n");
}

} // namespace
} // namespace irloom
