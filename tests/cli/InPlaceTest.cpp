#include "tests/cli/CliFixture.h"

namespace irloom {
namespace {

using testing::HasSubstr;
using testing::Not;
using InPlace = CliFixture;

const QByteArray directives =
    "; irloom: format 1\n; irloom: task Keep me.\n; irloom: expect @f() = 1\n; irloom: place @f %entry 10 20\n\n";
const QByteArray code = "define i32 @f() {\nentry:\n  %x = add i32 0, 1\n  ret i32 %x\n}\n\ndefine internal void "
                        "@todo() {\n  unreachable\n}\n";

TEST_F(InPlace, AFileWrittenOverItselfKeepsItsDirectives) {
    write("a.ll", directives + code);
    EXPECT_EQ(irloom({"export", "a.ll", "-o", "./a.ll"}).status, 0);
    EXPECT_EQ(read("a.ll"), (directives + code).toStdString());
    EXPECT_EQ(irloom({"export", "a.ll", "-o", "-"}).out, code.toStdString());
    const Finished passes = irloom({"passes", "a.ll", "--pipeline", "instsimplify", "-o", "a.ll"});
    EXPECT_THAT(passes.out, Not(HasSubstr("todo")));
    EXPECT_THAT(read("a.ll"),
                testing::AllOf(HasSubstr(directives.toStdString()), HasSubstr("ret i32 1"), HasSubstr("@todo")));
}

TEST_F(InPlace, NoOtherFormReplacesItsSource) {
    for (const char* name : {"a.s", "a.bc", "a.json"}) {
        write(name, code);
        EXPECT_EQ(irloom({"export", name, "-o", name}).status, 2) << name;
        EXPECT_EQ(read(name), code.toStdString());
    }
}

TEST_F(InPlace, ANameThatStartsWithAnAtSignIsAName) {
    write("q.c", "--version");
    write("@q.c", "int main(void) {\n  return *(volatile int*)0;\n}\n");
    EXPECT_THAT(irloom({"run", "@q.c"}).err, HasSubstr("@q.c:2:1: error: A null pointer"));
    write("@q.c", "\nint main(void) { return x; }\n");
    EXPECT_THAT(irloom({"check", "@q.c"}).err, HasSubstr("@q.c:2:25: error"));
}

TEST_F(InPlace, PassesLeaveTheRestOfTheTextAlone) {
    const QByteArray text = "target datalayout = \"e\"\n"
                            "define i32 @kept(i32* %p) #4 { %5 = load i32, i32* %p  ret i32 %5 }\n"
                            "define i32 @f(i32* %p) {\n"
                            "  ; CHECK-NOT: alloca\n"
                            "  %3 = alloca i32\n"
                            "  %8 = load i32,  i32* %p, !n !9\n"
                            "  store i32 %8, i32* %3\n"
                            "  %9 = load i32, i32* %3\n"
                            "  ret i32  %9 ; the result\n"
                            "}\n"
                            "attributes #4 = {cold}\n!9 = !{}\n!1 = !{i8 1}\n";
    write("a.ll", text);
    QByteArray expected = text;
    expected.replace("  %3 = alloca i32\n", "")
        .replace("  store i32 %8, i32* %3\n  %9 = load i32, i32* %3\n", "")
        .replace("%9 ;", "%8 ;");
    EXPECT_EQ(irloom({"passes", "a.ll", "--pipeline", "mem2reg", "-o", "-"}).out, expected.toStdString());
}

} // namespace

} // namespace irloom
