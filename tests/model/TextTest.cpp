#include "model/core/Names.h"
#include "model/text/Literals.h"
#include "model/text/Printer.h"
#include "model/text/Reader.h"

#include <gmock/gmock.h>

namespace irloom {
namespace {

using testing::HasSubstr;
using testing::Not;

std::string reprinted(const std::string& text, Purpose purpose = Purpose::Save) {
    const Reading reading = readText(text);
    return reading.error ? reading.error->message : printText(*reading.snapshot, purpose).text;
}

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

TEST(Text, CommentsStayBesideWhatTheyAnnotate) {
    EXPECT_EQ(reprinted(commented), commented);
}

TEST(Text, PrintedAndParsedMapsAgree) {
    const Reading reading = readText(commented);
    const MappedText printed = printText(*reading.snapshot);
    for (const unsigned line : {7U, 10U, 12U, 15U, 19U}) {
        const ValueId id = reading.map.idAt(line);
        ASSERT_TRUE(id) << line;
        EXPECT_EQ(printed.map.idAt(line), id) << line;
        EXPECT_EQ(printed.map.locationOf(id), reading.map.locationOf(id)) << line;
    }
    EXPECT_EQ(reading.map.locationOf(reading.map.idAt(15)), (Location{14, 3}));
}

TEST(Text, ACommentOnDroppedMetadataMovesToTheEnd) {
    EXPECT_EQ(reprinted("@g = global i8 0\n; unused\n!7 = !{}\n"), "@g = global i8 0\n\n; unused\n");
}

TEST(Text, DirectivesAreSavedAndNotExported) {
    const std::string text = "; irloom: format 1\n; irloom: from the future\n; irloom: place @\"a b\" %1 -40 256\n\n"
                             "define void @\"a b\"() {\n  br label %1\n\n1:\n  ret void\n}\n";
    EXPECT_EQ(reprinted(text), text);
    EXPECT_THAT(reprinted(text, Purpose::Export), Not(HasSubstr("irloom")));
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
