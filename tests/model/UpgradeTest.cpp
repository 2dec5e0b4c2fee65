#include "model/upgrade/Upgrade.h"

#include "model/text/Printer.h"
#include "model/text/Reader.h"

#include <gmock/gmock.h>
#include <rapidcheck.h>

namespace irloom {
namespace {

using testing::HasSubstr;

std::string upgraded(const std::string& bytes) {
    const std::optional<Upgrade> result = upgrade(bytes);
    std::string text = result ? result->rewrite.text() : "(not upgraded)";
    EXPECT_FALSE(parserErrorOf(text)) << text;
    return text;
}

std::string inFunction(const std::string& body) {
    return "@g = global i32 0\ndefine void @main() {\n" + body + "\nret void\n}\n";
}

TEST(Upgrade, LoadsAndAddressesGetTheirType) {
    EXPECT_THAT(upgraded(inFunction("%x = load volatile i32* getelementptr (i32* @g, i32 0) ; load i32* @g")),
                HasSubstr("load volatile i32, ptr getelementptr (i32, ptr @g, i32 0) ; load i32* @g"));
    EXPECT_THAT(upgraded(inFunction("%x = load i8* addrspace(1)* null")), HasSubstr(", ptr addrspace(1) null"));
}

TEST(Upgrade, CallsLoseTheirStarAndGainADeclaration) {
    const std::string text =
        upgraded(inFunction("%x = call i32 (i8*, ...)* @report(i8* null)\ncall i32 @puts(i8* null)"));
    EXPECT_THAT(text, HasSubstr("call i32 (i8*, ...) @report("));
    EXPECT_THAT(text, HasSubstr("declare i32 @report(i8*, ...)"));
    EXPECT_THAT(text, HasSubstr("declare i32 @puts(ptr)"));
}

TEST(Upgrade, MetadataLosesItsKeyword) {
    EXPECT_EQ(upgraded("!0 = metadata !{metadata !\"metadata !x\"}"), "!0 = !{!\"metadata !x\"}");
}

TEST(Upgrade, NumbersOutOfOrderBecomeNames) {
    EXPECT_THAT(upgraded(inFunction("%5 = add i8 1, 1\nbr label %2\n2:\n%1 = add i8 %5, 1\nstore i8 %1, ptr @g")),
                HasSubstr("br label %v2\nv2:\n%v1 = add i8 %5, 1\nstore i8 %v1,"));
}

TEST(Upgrade, RemovedExpressionsAreFoldedOrComputed) {
    EXPECT_EQ(upgraded("@g = global i32 or (i32 1, i32 zext (i8 200 to i32))"), "@g = global i32 201");
    EXPECT_THAT(upgraded(inFunction("store i64 and (i64 ptrtoint (ptr @g to i64), i64 7), ptr @g")),
                HasSubstr("%and = and i64 %ptrtoint, 7\n  store i64 %and, ptr @g"));
}

TEST(Upgrade, WhatCannotBeUpgradedIsNamedWithItsVersion) {
    EXPECT_THAT(readText("@g = global i64 and (i64 ptrtoint (ptr @g to i64), i64 7)").error.value().message,
                HasSubstr("LLVM 18 removed and"));
    EXPECT_THAT(readText(inFunction("%x = malloc i32")).error.value().message, HasSubstr("LLVM 2.7"));
}

TEST(Upgrade, WarningsKeepTheLinesOfTheFile) {
    const Upgrade result =
        upgrade(inFunction("store i64 and (i64 ptrtoint (ptr @g to i64), i64 7), ptr @g\ncall void @other()")).value();
    EXPECT_EQ(result.warnings.at(1).location, (Location{4, 11}));
    EXPECT_EQ(result.rewrite.toCurrent({4, 11}), (Location{6, 11}));
}

TEST(Upgrade, EncodingsAndLineEndsBecomePlain) {
    EXPECT_EQ(upgraded("\xEF\xBB\xBF; caf\xE9\n"), "; caf\xE9\n");
    EXPECT_EQ(upgraded(std::string("\xFF\xFE;\0\xE9\0", 6)), ";\u00E9");
    EXPECT_EQ(upgraded(std::string("\xFE\xFF\0;\0\xE9", 6)), ";\u00E9");
    EXPECT_EQ(upgraded("; a\r; b\r"), "; a\n; b\n");
}

TEST(Upgrade, TypographyChangesOnlyOutsideStringsAndComments) {
    EXPECT_EQ(upgraded("@s\u00A0= constant [3 x i8] c\u201C;\u00A0\u201D ; \u201C"),
              "@s = constant [3 x i8] c\";\u00A0\" ; \u201C");
}

TEST(Upgrade, MarkdownBecomesComments) {
    EXPECT_EQ(upgraded("Say \"hi\n```c\nint g;\n```\n```llvm\n@g = global i8 0\n```\n"),
              "; Say \"hi\n; ```c\n; int g;\n; ```\n; ```llvm\n@g = global i8 0\n; ```\n");
}

const std::vector<std::string> fragments{"load i32* %p",
                                         "getelementptr (",
                                         "metadata !{",
                                         "zext (i8 1 to i32)",
                                         "call i32 (i8*, ...)* @h(",
                                         "%7 = ",
                                         "%1 = ",
                                         "define i32 @f() {",
                                         "declare ",
                                         "```",
                                         "\u201C",
                                         "\u00A0",
                                         "}",
                                         ")",
                                         ",",
                                         " ",
                                         "l:",
                                         "ret ",
                                         "br i32 ",
                                         "[2 x i8] c",
                                         "irloom: place "};

rc::Gen<std::string> soup(const std::vector<std::string>& extras, const rc::Gen<std::string>& other) {
    const auto piece = rc::gen::oneOf(rc::gen::elementOf(fragments), rc::gen::elementOf(extras), other);
    return rc::gen::map(rc::gen::container<std::vector<std::string>>(piece),
                        [](const auto& pieces) { return llvm::join(pieces, ""); });
}

TEST(UpgradeProperties, ValidModernIrPassesUnchangedAndKeepsItsComments) {
    EXPECT_TRUE(rc::check([] {
        const std::string words = *soup({"x"}, rc::gen::just<std::string>("y"));
        const std::string comment = "; note " + words + ".";
        const std::string text = comment + "\n@s = constant [" + std::to_string(words.size()) + " x i8] c\"" + words +
                                 "\"\n" + inFunction("%x = load i32, ptr @g " + comment);
        RC_ASSERT(!upgrade(text));
        RC_ASSERT(findOutdated(text).empty());
        const std::string printed = printText(*readText(text).snapshot).text;
        RC_ASSERT(llvm::StringRef(printed).count(comment) == 2U);
    }));
}

TEST(UpgradeProperties, NoBytesCrashTheUpgraderOrTheExplanations) {
    EXPECT_TRUE(rc::check([] {
        const std::string text = *soup({"\n", "\"", "\r"}, rc::gen::resize(2, rc::gen::arbitrary<std::string>()));
        for (const std::string& bytes : {text, inFunction(text)}) {
            if (const std::optional<Upgrade> result = upgrade(bytes))
                RC_ASSERT(
                    std::ranges::all_of(result->warnings, [](const Diagnostic& each) { return bool(each.location); }));
            const Reading reading = readText(bytes);
            const bool isReadOrPlaced = reading.error ? bool(reading.error->location) : bool(reading.snapshot);
            RC_ASSERT(isReadOrPlaced);
        }
    }));
}

TEST(UpgradeProperties, NoBytesInACommentCrashTheCommentReader) {
    EXPECT_TRUE(rc::check([] {
        std::string comment =
            *rc::gen::element<std::string>("; ", "; irloom: ") + *soup({"@main "}, rc::gen::arbitrary<std::string>());
        std::erase_if(comment, [](char byte) { return byte == '\n' || byte == '\r'; });
        const Reading reading = readText(comment + "\n" + inFunction(comment));
        RC_ASSERT(!reading.error);
        RC_ASSERT(!parserErrorOf(printText(*reading.snapshot).text));
    }));
}

} // namespace
} // namespace irloom
