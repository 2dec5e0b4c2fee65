#include "model/document/Document.h"
#include "model/reading/Reader.h"
#include "model/syntax/Parser.h"
#include "model/syntax/Rewrite.h"

#include <gmock/gmock.h>

namespace irloom {
namespace {

using testing::HasSubstr;

struct Mistake {
    std::string name;
    /// The body of `i32 @f(i32 %n, i8 %b, ptr %p)`, which begins on line 2, or a whole module.
    std::string text;
    Code code;
    unsigned line;
    /// Part of the text after the first repair.
    std::string repaired;
    bool isCertain;
};

std::string inFunction(const std::string& body) {
    return "define i32 @f(i32 %n, i8 %b, ptr %p) {\n" + body + "\n}\n";
}

std::string after(const Repair& repair, const std::string& text) {
    syntax::Rewrite rewrite(text);
    rewrite.apply(repair.changes);
    return rewrite.text();
}

const std::vector<Mistake> mistakes{
    {"AssignedTwice", "%x = add i32 %n, 1\n%x = add i32 %x, 2\nret i32 %x", Code::Redefinition, 3,
     "%x.1 = add i32 %x, 2\nret i32 %x.1", true},
    {"AssignedInTwoBlocks", "%x = add i32 %n, 1\nbr label %l\nl:\n%x = add i32 %n, 2\nret i32 %x", Code::Redefinition,
     5, "ret i32 %x.1", false},
    {"LinePastedTwice", "%x = add i32 %n, 1\n%x = add i32 %n, 1\nret i32 %x", Code::Redefinition, 3, "ret i32 %x.1",
     false},
    {"NumberAssignedTwice", "%1 = add i32 %n, 1\n%1 = add i32 %1, 2\nret i32 %1", Code::Redefinition, 3,
     "%v1 = add i32 %1, 2", true},
    {"EntryTakesZero", "%0 = add i32 %n, 1\nret i32 %0", Code::Numbering, 2, "{\nentry:\n%0", true},
    {"CallTakesANumber", "call i32 @f(i32 1, i8 1, ptr %p)\n%1 = add i32 %n, 1\nret i32 %1", Code::Numbering, 3,
     "%unused = call", true},
    {"BranchAfterReturn", "e:\nret i32 0\nbr label %l\nl:\n%0 = add i32 %n, 1\nret i32 %0", Code::SurplusTerminator, 4,
     "ret i32 0\nl:", true},
    {"FallsThrough", "e:\n%x = add i32 %n, 1 ; c\nl:\nret i32 %x", Code::MissingTerminator, 3,
     "; c\n  br label %l\nl:", true},
    {"ThenFallsIntoElse", "br i1 true, label %t, label %e\nt:\nstore i8 1, ptr %p\ne:\nbr label %j\nj:\nret i32 0",
     Code::MissingTerminator, 4, "br label %e", false},
    {"BodyFallsOutOfItsLoop", "br label %h\nh:\nbr i1 true, label %l, label %e\nl:\nstore i8 1, ptr %p\ne:\nret i32 0",
     Code::MissingTerminator, 6, "br label %e\ne:", false},
    {"PhiAwaitsTheBlock",
     "br label %h\nh:\n%i = phi i8 [0, %0], [%b, %l]\nbr i1 true, label %l, label %e\nl:\nstore i8 1, ptr %p\ne:\nret "
     "i32 0",
     Code::MissingTerminator, 7, "br label %h\ne:", true},
    {"ConditionIsLeftOver",
     "br label %h\nh:\n%i = phi i8 [0, %0], [%b, %l]\nbr i1 true, label %l, label %e\nl:\n%c = icmp eq i8 %i, "
     "1\ne:\nret i32 0",
     Code::MissingTerminator, 7, "br label %h\ne:", false},
    {"BlockIsLeftOver", "br label %h\nh:\n%i = phi i8 [0, %0], [%b, %h]\nstore i8 %i, ptr %p\ne:\nret i32 0",
     Code::MissingTerminator, 5, "br label %h\ne:", false},
    {"CodeBelowReturn", "ret i32 0\nstore i8 1, ptr %p", Code::SurplusTerminator, 3, "ret i32 0\n}", false},
    {"OnlyBlockOfAVoid", "@g = global i8 0\ndefine void @f() {\nstore i8 1, ptr @g\n}", Code::MissingTerminator, 3,
     "ret void", true},
    {"LastBlockOfAVoid", "@g = global i8 0\ndefine void @f() {\nbr label %l\nl:\nstore i8 1, ptr @g\n}",
     Code::MissingTerminator, 5, "ret void", false},
    {"ConditionCalledWide", "%c = icmp eq i32 %n, 1\nbr i32 %c, label %l, label %l\nl:\nret i32 0", Code::OperandType,
     3, "br i1 %c,", true},
    {"ConditionLiesUnused", "%c = icmp eq i32 %n, 1\nbr i32 %n, label %l, label %l\nl:\nret i32 0", Code::ConditionType,
     3, "icmp ne i32 %n, 0", false},
    {"CommentsOfC", "// it's \"a\nret i32 0 // b", Code::Syntax, 2, "; it's \"a\nret i32 0 ; b", true},
    {"PointerToVoid", "%x = load void**, void* %p\nret i32 0", Code::Syntax, 2, "load ptr, ptr %p", true},
    {"StoreSwapped", "store ptr %p, i32 1\nret i32 0", Code::OperandType, 2, "store i32 1, ptr %p", false},
    {"BitcastToPointer", "%x = bitcast i32 %n to ptr\nret i32 0", Code::OperandType, 2, "inttoptr i32", false},
    {"BitcastOfAnAddress", "@g = global i64 bitcast (ptr @g to i64)", Code::OperandType, 1, "ptrtoint (ptr", false},
    {"NanAsAWord", "%x = fadd float 1.0, NaN\nret i32 0", Code::Syntax, 2, "0x7FF8000000000000", false},
    {"ExternalWithValue", "@g = external global i8 1", Code::Syntax, 1, "@g = global i8 1", false},
    {"DeclaredAndDefined", "@g = global i8 0\ndeclare void @f(i8*) nounwind\ndefine void @f(ptr %p) {\nret void\n}",
     Code::Redefinition, 3, "i8 0\ndefine", true},
    {"DeclaredOtherwise", "@g = global i8 0\ndeclare void @f(i8)\ndefine void @f(i32 %n) {\nret void\n}",
     Code::Redefinition, 3, "i8 0\ndefine", false},
    {"OctalEscape", R"(@s = constant [3 x i8] c"a\012\00")", Code::StringLength, 1, R"([3 x i8] c"a\0A\00")", false},
    {"UnknownEscape", R"(@s = constant [3 x i8] c"a\q\00")", Code::StringLength, 1, "[4 x i8]", false},
    {"NoReturn", "%x = add i32 %n, 1", Code::MissingTerminator, 2, "ret i32 %x", false},
    {"UndefinedValue", "%total = add i32 %n, 1\nret i32 %totl", Code::UndefinedName, 3, "ret i32 %total", false},
    {"UndefinedLabel", "br label %lopo\nloop:\nret i32 0", Code::UndefinedName, 2, "br label %loop", false},
    {"UndefinedFunction", "call i32 @ff(i32 1, i8 1, ptr %p)\nret i32 0", Code::UndefinedName, 2, "call i32 @f(",
     false},
    {"MixedWidths", "%x = add i32 %n, %b\nret i32 %x", Code::OperandType, 2, "%b.i32 = sext i8 %b to i32", false},
    {"IntegerOpcodeOnFloats", "%x = add double 1.0, 2.0\nret i32 0", Code::OperandType, 2, "fadd double", true},
    {"IntegerAsFloat", "%x = fadd double 1.0, 2\nret i32 0", Code::OperandType, 2, "1.0, 2.0", true},
    {"WideFieldIndex", "%x = getelementptr {i8, i8}, ptr %p, i64 0, i64 1\nret i32 0", Code::IndexType, 2,
     "i64 0, i32 1", true},
    {"WideCondition", "br i32 %n, label %l, label %l\nl:\nret i32 0", Code::ConditionType, 2,
     "icmp ne i32 %n, 0\n  br i1 %n.set,", true},
    {"ConditionCalledI1", "%x = select i1 %n, i32 1, i32 2\nret i32 %x", Code::ConditionType, 2, "select i1 %n.set,",
     false},
    {"NarrowReturn", "ret i8 %b", Code::ReturnType, 2, "ret i32 %b.i32", false},
    {"NamedStore", "%x = store i32 1, ptr %p\nret i32 0", Code::VoidResult, 2, "{\nstore i32 1", true},
    {"InexactFloat", "%x = fadd float 1.0, 0.2\nret i32 0", Code::InexactFloat, 2, "0x3FC99999A0000000", true},
    {"MistypedOpcode", "%x = mull i32 %n, 2\nret i32 %x", Code::UnknownOpcode, 2, "mul i32", false},
    {"DivisionWithoutSign", "%x = div i32 %n, 2\nret i32 %x", Code::UnknownOpcode, 2, "sdiv i32", false},
    {"OldLoad", "%x = load i32* %p\nret i32 %x", Code::OldSyntax, 2, "load i32, ptr %p", true},
    {"EscapeOfC", R"(@s = constant [3 x i8] c"a\n\00")", Code::StringLength, 1, R"([3 x i8] c"a\0A\00")", true},
    {"StringTooLong", R"(@s = constant [2 x i8] c"ab\00")", Code::StringLength, 1, "[3 x i8]", true},
    {"StringWithoutZero", R"(@s = constant [3 x i8] c"ab")", Code::StringLength, 1, R"(c"ab\00")", true},
    {"StringInBuffer", R"(@s = global [5 x i8] c"ab\00")", Code::StringLength, 1, R"([5 x i8] c"ab\00\00\00")", true},
};

TEST(ParseErrors, EachKindIsExplainedAtItsLineAndRepaired) {
    for (const Mistake& mistake : mistakes) {
        SCOPED_TRACE(mistake.name);
        const std::string text = mistake.text.starts_with('@') ? mistake.text : inFunction(mistake.text);
        const Diagnostic error = readText(text).error.value_or(Diagnostic());
        EXPECT_EQ(nameOf(error.code), nameOf(mistake.code));
        EXPECT_EQ(error.location.line, mistake.line);
        EXPECT_THAT(error.llvmMessage, testing::AllOf(testing::Ne(""), testing::Ne(error.message)));
        const Repair repair = error.repairs.empty() ? Repair() : error.repairs.front();
        EXPECT_EQ(repair.isCertain, mistake.isCertain);
        EXPECT_THAT(after(repair, text), HasSubstr(mistake.repaired));
        EXPECT_FALSE(parserErrorOf(after(repair, text)));
    }
}

TEST(ParseErrors, SeveralShowAtOnceWithRepairsForTheTextAsWritten) {
    const std::string text =
        inFunction("%x = add i32 %n, %b\n%y = fadd float 1.0, 0.1\n%z = mull i32 %x, 2\nret i32 %z");
    Document document;
    document.load(text);
    ASSERT_EQ(document.problems().size(), 3U);
    EXPECT_EQ(document.problems()[2].location, (Location{4, 6}));
    EXPECT_THAT(after(document.problems()[2].repairs.at(0), text),
                testing::AllOf(HasSubstr("%z = mul i32"), HasSubstr("0.1")));
}

TEST(ParseErrors, AGuessOfOursInventsNoError) {
    for (const char* body : {"%totl = add i8 %b, 1\n%x = add i32 %total, 1\n%y = add i32 %total, %x\nret i32 %y",
                             "%x = add double %n, %n\n%y = fadd double %x, 1.0\nret i32 0",
                             "br i1 true, label %a, label %c\na:\nret void\nc:\nret i32 0"}) {
        const Reading reading = readText(inFunction(body));
        EXPECT_TRUE(reading.error) << body;
        EXPECT_THAT(reading.laterErrors, testing::IsEmpty()) << body;
    }
}

TEST(ParseErrors, WhatHasNoRepairIsExplainedAtItsCause) {
    const auto expect = [](const std::string& text, unsigned line, const char* words) {
        const Diagnostic error = readText(text).error.value();
        EXPECT_EQ(error.location.line, line) << text;
        EXPECT_THAT(error.message, HasSubstr(words));
    };
    expect("%T = type opaque\n" + inFunction("%x = alloca %T\nret i32 0"), 3, "%T is opaque");
    expect(inFunction("%x = alloca %T\n%y = getelementptr %T, ptr %x, i32 0, i32 0\nret i32 0"), 2,
           "never defines the type %T");
    expect(inFunction("%x = call i32 (i32 7)\nret i32 %x"), 2, "which function to call");
    expect(inFunction("store i8 1, ptr getelementptr (i8, ptr %p, i32 1)\nret i32 0"), 2, "part of a constant");
    expect("%T = type { i8, i16 }\n@g = global %T { i8 1,\ni32 2 }", 3, "has the type i16, but is given i32");
    expect("@g = global { i8 } { i32 2 }", 1, "has the type i8, but is given i32");
}

TEST(ParseErrors, AnyOtherNamesWhatWasFound) {
    EXPECT_THAT(readText("// note\n").error.value().message, HasSubstr("A comment begins with ;"));
    EXPECT_THAT(readText(inFunction("%x = add i32 %n 17")).error.value().message, HasSubstr("but finds '17'"));
}

} // namespace
} // namespace irloom
