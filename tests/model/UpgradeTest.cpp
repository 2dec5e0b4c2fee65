#include "model/upgrade/Upgrade.h"

#include "model/diagnostics/VerifierReport.h"
#include "model/reading/Reader.h"
#include "model/syntax/Parser.h"
#include "model/text/Directives.h"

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

std::string inMain(const std::string& body) {
    return "@g = global i32 0\ndefine void @main() {\n" + body + "\nret void\n}\n";
}

TEST(Upgrade, LoadsAndAddressesGetTheirType) {
    EXPECT_THAT(upgraded(inMain("%x = load volatile i32* getelementptr (i32* @g, i32 0) ; load i32* @g")),
                HasSubstr("load volatile i32, ptr getelementptr (i32, ptr @g, i32 0) ; load i32* @g"));
    EXPECT_THAT(upgraded(inMain("%x = load i8* addrspace(1)* null")), HasSubstr(", ptr addrspace(1) null"));
}

TEST(Upgrade, CallsLoseTheirStarAndGainADeclaration) {
    const std::string text = upgraded(inMain("%x = call i32 (i8*, ...)* @report(i8* null)\ncall i32 @puts(i8* null)"));
    EXPECT_THAT(text, HasSubstr("call i32 (i8*, ...) @report("));
    EXPECT_THAT(text, HasSubstr("declare i32 @report(i8*, ...)"));
    EXPECT_THAT(text, HasSubstr("declare i32 @puts(ptr)"));
}

TEST(Upgrade, MetadataLosesItsKeyword) {
    EXPECT_EQ(upgraded("!0 = metadata !{metadata !\"metadata !x\"}"), "!0 = !{!\"metadata !x\"}");
}

TEST(Upgrade, NumbersOutOfOrderBecomeNames) {
    EXPECT_THAT(upgraded(inMain("%5 = add i8 1, 1\nbr label %2\n2:\n%1 = add i8 %5, 1\nstore i8 %1, ptr @g")),
                HasSubstr("br label %v2\nv2:\n%v1 = add i8 %5, 1\nstore i8 %v1,"));
}

TEST(Upgrade, ANumberThatStandsForTwoValuesIsNotRenamed) {
    EXPECT_FALSE(upgrade("define i8 @f(i8) {\n%5 = add i8 1, 1\n%0 = add i8 2, 2\nret i8 %0\n}"));
    EXPECT_FALSE(upgrade(inMain("load i8, ptr @g\n%5 = add i8 %1, 1\n%1 = add i8 2, 2")));
}

TEST(Upgrade, RemovedExpressionsAreFoldedOrComputed) {
    EXPECT_EQ(upgraded("@g = global i32 or (i32 1, i32 zext (i8 200 to i32))"), "@g = global i32 201");
    EXPECT_THAT(upgraded(inMain("store i64 and (i64 ptrtoint (ptr @g to i64), i64 7), ptr @g")),
                HasSubstr("%and = and i64 %ptrtoint, 7\n  store i64 %and, ptr @g"));
}

TEST(Upgrade, ADivisionInAPhiRunsOnlyOnItsEdge) {
    const std::string phi = "j:\n%x = phi i64 [udiv (i64 8, i64 ptrtoint (ptr @g to i64)), %a], [0, %e]";
    EXPECT_THAT(upgraded(inMain("e:\nbr i1 true, label %a, label %j\na:\nbr label %j\n" + phi)),
                HasSubstr("a:\n%ptrtoint = ptrtoint ptr @g to i64\n  %udiv = udiv i64 8, %ptrtoint\n  br label %j"));
    EXPECT_FALSE(upgrade(inMain("a:\nbr i1 true, label %e, label %j\ne:\nbr label %j\n" + phi)));
}

struct Spelling {
    std::string other;
    std::string today;
};

const std::vector<Spelling> spellings{
    {inMain("call i32 @sprintf(ptr @g, ptr @g, double 1.0)"), "call i32 (ptr, ptr, ...) @sprintf("},
    {inMain("call fastcc void @other()"), "declare fastcc void @other()"},
    {"declare i32 @puts(ptr)\n" + inMain("call i32 @fputs(ptr @g, ptr @g)"), "declare i32 @fputs(ptr, ptr)"},
    {"declare void @f({i8, i8}* noalias sret, i8** byval align 8)", "sret({i8, i8}), i8** byval(i8*) align"},
    {"@g = global i8 0\n@a = hidden alias weak i8* @g", "@a = weak hidden alias i8, i8* @g"},
    {"@g = global i8 0\n@a = alias bitcast (i8* @g to i16*)", "alias i16, bitcast"},
    {"@g = linker_private addrspace(1) unnamed_addr global i8 0", "private unnamed_addr addrspace(1) global"},
    {"$c = comdat noduplicates\n@g = global i8 0, comdat $c", "nodeduplicate\n@g = global i8 0, comdat($c)"},
    {"declare void @f(x86_mmx)", "@f(<1 x i64>)"},
    {inMain("fence singlethread seq_cst"), "fence syncscope(\"singlethread\") seq_cst"},
    {inMain("%x = cmpxchg i32* @g, i32 0, i32 1 acq_rel"), "acq_rel acquire\n  %x = extractvalue { i32, i1 } %pair, 0"},
    {"declare i32 @p(...)\n" + inMain("invoke void @main() to label %n unwind label %u\nu:\n%x = landingpad { i8*, "
                                      "i32 } personality i32 (...)* @p\ncleanup\nret void\nn:"),
     "@main() personality i32 (...)* @p {"},
    {"@g = global ptr getelementptr ({[2 x ptr]}, ptr @g, i32 0, inrange i32 0, i32 1)", "i32 0, i32 0, i32 1)"},
    {"@llvm.global_dtors = appending global [1 x {i32, void ()*}] [{i32, void ()*} {i32 1, void ()* @main}]\n" +
         inMain(""),
     "[{i32, void ()*, ptr} {i32 1, void ()* @main, ptr null}]"},
    {inMain(R"(%x = call i32 asm "", "=r,r,*m"(i8* null, i32* @g))"), "(i8* null, i32* elementtype(i32) @g)"},
    {inMain("call token (i64, i32, void ()*, i32, i32, ...) @llvm.experimental.gc.statepoint.p0(i64 0, i32 0, void "
            "()* @f, i32 0, i32 0, i32 0, i32 0)")
             .insert(37, "gc \"statepoint-example\" ") +
         "declare void @f()",
     "void ()* elementtype(void ()) @f"},
    {"!0 = !DINamespace(name: \"n\", scope: null, file: null, line: 3)", "(name: \"n\", scope: null)"},
    {"!0 = !DISubprogram(name: \"f\", flags: DIFlagMainSubprogram, variables: !{})",
     "distinct !DISubprogram(name: \"f\", flags: 0, retainedNodes: !{})"},
    {inMain("store i32 1, i32* @g, !dbg !0") + "!0 = metadata !{i32 3, i32 0, null, null}", "i32* @g\nret"},
    {"@g = global [2 x float] [float 1.000000e-01, float f0x3F800001]", "0x3FB99999A0000000, float 0x3FF0000020000000"},
    {"@g = global {double, half, float} {double -0x1.8p+1, half -inf, float +snan(0x1)}",
     "0xC008000000000000, half 0xHFC00, float 0x7FF0000020000000"},
    {"@g = global {x86_fp80, fp128} {x86_fp80 1.000000e+00, fp128 +nan(0x5)}",
     "0xK3FFF8000000000000000, fp128 0xL00000000000000057FFF800000000000"},
    {"declare void @f() memory(read, target_mem: none) denormal_fpenv(float: preservesign|ieee)",
     R"(target_mem0: none, target_mem1: none) "denormal-fp-math-f32"="preserve-sign,ieee")"},
    {"\x1B[1;32m@g\x1B[0m = global i8 \x1B[38;5;2m1\x1B(B\x1B[m ; \x1B[2mc\x1B[K", "@g = global i8 1 ; c"},
    {"*** IR Dump After SROA ***\ndefine void @f() {\nret void\n}", "; *** IR Dump"},
    {"define void @f(ptr %p) #0 !dbg !4 {\n#dbg_value(ptr %p, !5, !DIExpression(), !6)\nstore i8 1, ptr %p, !dbg !6, "
     "!tbaa !7\nret void\n}",
     "#0 {\nstore i8 1, ptr %p\nret"},
    {"define linkonce_odr void @f(%T* %p) #0 comdat {\ncall void @f2(ptr @.str)\nret void\n}",
     "@.str = external global"},
};

TEST(Upgrade, WhatOtherVersionsAndDumpsWriteBecomesValid) {
    for (const Spelling& spelling : spellings) {
        SCOPED_TRACE(spelling.other);
        const std::string text = upgraded(spelling.other);
        EXPECT_THAT(text, HasSubstr(spelling.today));
        if (const std::unique_ptr<Snapshot> snapshot = readText(text).snapshot)
            EXPECT_EQ(whyInvalid(snapshot->module()), std::nullopt);
    }
}

TEST(Upgrade, AMistakeIsNotTakenForAge) {
    for (const char* body : {"store i32 1, ptr @other", "%x = fadd float 0.1, 1.0", "call void @other(\nret void",
                             "%x = cmpxchg ptr @g, i32 0, i32 1 acq_rel", "call void @main(ptr byval @g)"})
        EXPECT_FALSE(upgrade(inMain(body))) << body;
}

TEST(Upgrade, WhatCannotBeUpgradedIsNamedWithItsVersion) {
    EXPECT_THAT(readText("@g = global i64 and (i64 ptrtoint (ptr @g to i64), i64 7)").error.value().message,
                HasSubstr("LLVM 18 removed and"));
    EXPECT_THAT(readText(inMain("%x = malloc i32")).error.value().message, HasSubstr("LLVM 2.7"));
}

TEST(Upgrade, WarningsKeepTheLinesOfTheFile) {
    const Upgrade result =
        upgrade(inMain("store i64 and (i64 ptrtoint (ptr @g to i64), i64 7), ptr @g\ncall void @other()")).value();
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
                                 "\"\n" + inMain("%x = load i32, ptr @g " + comment);
        RC_ASSERT(!upgrade(text));
        RC_ASSERT(findOutdated(text).empty());
        const std::string printed = readText(text).snapshot->text().whole();
        RC_ASSERT(llvm::StringRef(printed).count(comment) == 2U);
    }));
}

TEST(UpgradeProperties, NoBytesCrashTheUpgraderOrTheExplanations) {
    EXPECT_TRUE(rc::check([] {
        const std::string text = *soup({"\n", "\"", "\r"}, rc::gen::resize(2, rc::gen::arbitrary<std::string>()));
        for (const std::string& bytes : {text, inMain(text)}) {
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
        const Reading reading = readText(comment + "\n" + inMain(comment));
        RC_ASSERT(!reading.error);
        RC_ASSERT(!parserErrorOf(withoutDirectives(reading.snapshot->text().whole())));
    }));
}

} // namespace
} // namespace irloom
