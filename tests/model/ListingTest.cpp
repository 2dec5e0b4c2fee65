#include "model/document/Preview.h"
#include "model/listing/Lister.h"
#include "tests/support/Sample.h"

namespace irloom {
namespace {

/// The first line of @f, with braces around each operand and its index.
std::string operandsOfFirstLine(const std::string& line) {
    const Sample sample("%x = type { i32 }\ndeclare void @g(i32, ptr)\ndefine void @f(ptr %x) {\n" + line +
                        "\nret void\n}");
    const Row row = listFunction(sample.snapshot(), sample.functionId()).blocks.at(0).lines.at(0).rows.at(0);
    QString text = row.text;
    for (const SlotRange& slot : llvm::reverse(row.operands))
        text.insert(slot.range.end(), "}").insert(slot.range.start, QString("{%1:").arg(slot.index));
    return text.toStdString();
}

TEST(Listing, OperandsAreToldFromLookalikes) {
    EXPECT_EQ(operandsOfFirstLine("%a = getelementptr [1 x %x], ptr %x, i32 1, i32 1"),
              "%a = getelementptr [1 x %x], ptr {0:%x}, i32 {1:1}, i32 {2:1}");
    EXPECT_EQ(operandsOfFirstLine("%a = alloca i8, align 1"), "%a = alloca i8, align 1");
    EXPECT_EQ(operandsOfFirstLine("call void @g(i32 range(i32 0, 5) 0, ptr null)"),
              "call void {0:@g}(i32 range(i32 0, 5) {1:0}, ptr {2:null})");
    EXPECT_EQ(operandsOfFirstLine("store <2 x i8> <i8 1, i8 2>, ptr %x, align 2"),
              "store <2 x i8> {0:<i8 1, i8 2>}, ptr {1:%x}, align 2");
}

TEST(Listing, ShowsHolesPortsAndOpenBlocks) {
    const Sample sample(
        "define void @f(i8 %n) {\nentry:\n ; pick\n switch i8 poison, label %open [ i8 7, label %entry ], "
        "!irloom.hole !0\nopen:\n unreachable, !irloom.open !0\n}\n!0 = !{}");
    const FunctionListing listing = listFunction(sample.snapshot(), sample.functionId());
    EXPECT_EQ(listing.signature.spans.back().value, sample.value("n"));
    const LineListing& line = listing.blocks.at(0).lines.at(0);
    ASSERT_EQ(line.rows.size(), 4U);
    EXPECT_EQ(line.rows[0].text, "; pick");
    EXPECT_EQ(line.rows[1].text, "switch i8 " + QString::fromUtf16(holeText) + ", label %open [");
    EXPECT_EQ(line.rows[3].text, "]");
    EXPECT_EQ(line.rows[2].successors.at(0).index, 1U);
    EXPECT_EQ(listing.blocks[0].ports.at(1), (PortListing{0, PortKind::Case, "7"}));
    EXPECT_TRUE(listing.blocks.at(1).isOpen() && listing.blocks[1].lines.empty());
}

TEST(Listing, APreviewHasNoResultName) {
    EXPECT_EQ(previewOf(paletteItem(Opcode::FNeg)).text, "fneg double " + QString::fromUtf16(holeText));
}

} // namespace
} // namespace irloom
