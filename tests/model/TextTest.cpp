#include "model/core/Names.h"
#include "model/reading/Reader.h"
#include "model/text/Directives.h"
#include "model/text/Literals.h"

#include <gmock/gmock.h>

namespace irloom {
namespace {

using testing::HasSubstr;

const std::string commented = R"(; The file's header.

; a pair
%Pair = type { i32, i32 } ; unused

; a counter
@count = global i32 0 ; starts at zero

; above f
define i32 @f(i32 %x) { ; beside f
; above entry
entry: ; beside entry
  ; above the switch
  switch i32 %x, label %done [
    i32 1, label %done
  ] ; beside the switch

done:
  ret i32 %x, !note !0 ; ";" is no comment in a string
  ; before the brace
} ; beside the brace

; above the node
!0 = !{!"a;b"}

; The footer.
)";

TEST(Text, CommentsBelongToWhatTheyAnnotate) {
    const Reading reading = readText(commented);
    const auto commentsAt = [&](unsigned line) {
        return reading.snapshot->annotations().commentsOn(reading.map.idAt(line)).all();
    };
    EXPECT_EQ(reading.snapshot->text().whole(), commented);
    EXPECT_THAT(commentsAt(7), testing::ElementsAre("; a counter", "; starts at zero"));
    EXPECT_THAT(commentsAt(10), testing::ElementsAre("; above f", "; beside f"));
    EXPECT_THAT(commentsAt(12), testing::ElementsAre("; above entry", "; beside entry"));
    EXPECT_THAT(commentsAt(15), testing::ElementsAre("; above the switch", "; beside the switch"));
    EXPECT_EQ(reading.map.locationOf(reading.map.idAt(15)), (Location{14, 3}));
    EXPECT_FALSE(reading.map.idAt(24));
}

TEST(Text, DirectivesAreReadAndNotExported) {
    const std::string code = "define void @\"a b\"() {\n  br label %7\n\n7:\n  ret void\n}\n";
    const std::string text =
        "; irloom: format 1\n; irloom: from the future\n; irloom: place @\"a b\" %7 -40 256\n\n" + code;
    EXPECT_THAT(directivesOf(*readText(text).snapshot),
                testing::ElementsAre("from the future", "place @\"a b\" %7 -40 256"));
    EXPECT_EQ(withoutDirectives(text), code);
}

TEST(Text, ASyntaxErrorHasItsPlace) {
    const Reading reading = readText("define void @f() {\n  ret i32\n}\n");
    ASSERT_TRUE(reading.error);
    EXPECT_EQ(reading.error->location, (Location{3, 1}));
}

TEST(Literals, IntegersMustFitSignedOrUnsigned) {
    EXPECT_EQ(llvm::cantFail(parseInteger("255", 8)).getSExtValue(), -1);
    EXPECT_EQ(llvm::cantFail(parseInteger("-128", 8)).getSExtValue(), -128);
    EXPECT_EQ(llvm::cantFail(parseInteger("0x10", 8)).getSExtValue(), 16);
    EXPECT_EQ(llvm::toString(parseInteger("300", 8).takeError()), "300 does not fit in i8, which holds -128 to 255.");
    EXPECT_EQ(llvm::toString(parseInteger("two", 8).takeError()), "'two' is not an integer.");
}

TEST(Literals, FloatsRoundToTheNearest) {
    EXPECT_EQ(llvm::cantFail(parseFloat("0.1", llvm::APFloat::IEEEsingle())).convertToFloat(), 0.1F);
    EXPECT_EQ(llvm::cantFail(parseFloat("0x3FF8000000000000", llvm::APFloat::IEEEsingle())).convertToFloat(), 1.5F);
    EXPECT_THAT(llvm::toString(parseFloat("1e99", llvm::APFloat::IEEEsingle()).takeError()), HasSubstr("too large"));
}

} // namespace
} // namespace irloom
