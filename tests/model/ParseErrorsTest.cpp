#include "model/document/Document.h"
#include "model/syntax/Rewrite.h"
#include "model/text/Reader.h"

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
     true},
    {"NarrowReturn", "ret i8 %b", Code::ReturnType, 2, "ret i32 %b.i32", false},
    {"NamedStore", "%x = store i32 1, ptr %p\nret i32 0", Code::VoidResult, 2, "{\nstore i32 1", true},
    {"InexactFloat", "%x = fadd float 1.0, 0.2\nret i32 0", Code::InexactFloat, 2, "0x3FC99999A0000000", true},
    {"MistypedOpcode", "%x = mull i32 %n, 2\nret i32 %x", Code::UnknownOpcode, 2, "mul i32", false},
    {"DivisionWithoutSign", "%x = div i32 %n, 2\nret i32 %x", Code::UnknownOpcode, 2, "sdiv i32", false},
    {"OldLoad", "%x = load i32* %p\nret i32 %x", Code::OldSyntax, 2, "load i32, ptr %p", true},
    {"EscapeOfC", R"(@s = constant [3 x i8] c"a\n\00")", Code::StringLength, 1, R"([3 x i8] c"a\0A\00")", true},
    {"StringTooLong", R"(@s = constant [2 x i8] c"ab\00")", Code::StringLength, 1, "[3 x i8]", true},
    {"StringWithoutZero", R"(@s = constant [3 x i8] c"ab")", Code::StringLength, 1, R"(c"ab\00")", true},
    {"StringInBuffer", R"(@s = global [80 x i8] c"ab\00")", Code::StringLength, 1, "[3 x i8]", false},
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

TEST(ParseErrors, AnyOtherNamesWhatWasFound) {
    EXPECT_THAT(readText("// note\n").error.value().message, HasSubstr("A comment begins with ;"));
    EXPECT_THAT(readText(inFunction("%x = add i32 %n 17")).error.value().message, HasSubstr("but finds '17'"));
}

} // namespace
} // namespace irloom
