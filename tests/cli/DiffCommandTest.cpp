#include "tests/cli/CliFixture.h"

namespace irloom {

namespace {

using testing::HasSubstr;

constexpr const char* diffSample = R"(source_filename = "a.c"
target triple = "x86_64-pc-linux-gnu"
module asm "nop"
$shared = comdat any
%Pair = type { i32, %0 }
%0 = type { i8 }
@limit = global i32 10, comdat($shared)
@0 = constant i32 1
@1 = constant i32 2
@.str = private constant [2 x i8] c"a\00"
@.str.1 = private constant [2 x i8] c"b\00"
@other = alias i32, ptr @limit
declare void @put(ptr) nounwind

define i32 @f(i32 %n, ptr %p) #0 {
entry:
  %0 = getelementptr %Pair, ptr %p, i32 0, i32 1
  %1 = load i32, ptr @0, !range !0, !mine !5, !yours !0
  switch i32 %n, label %done [ i32 1, label %one  i32 2, label %two ]
one:
  br label %done
two:
  br label %done
done:
  %r = phi i32 [ 0, %entry ], [ 1, %one ], [ 2, %two ]
  %s = add nsw i32 %r, %1
  ret i32 %s
}
define void @g(ptr %p) {
  call void @put(ptr @.str) #1
  call void @put(ptr @.str.1)
  store i32 0, ptr %p, !alias.scope !1
  store i32 1, ptr @1, !noalias !1
  ret void
}
attributes #0 = { noinline "key"="a" }
attributes #1 = { cold }
!llvm.module.flags = !{!6, !7}
!0 = !{i32 0, i32 5}
!1 = !{!2}
!2 = distinct !{!2, !3}
!3 = distinct !{!3}
!5 = !{}
!6 = !{i32 1, !"wchar_size", i32 4}
!7 = !{i32 8, !"PIC Level", i32 2}
!8 = !{!9}
!9 = distinct !{!9, !3}
)";

class DiffCommandLine : public CliFixture {
protected:
    using Replacements = std::vector<std::pair<QByteArray, QByteArray>>;

    /// The functions that differ, and `outside` if anything else does. Each replacement is of the original text.
    std::string differenceAfter(const Replacements& replacements) const {
        QByteArray after = diffSample;
        for (const auto& [former, present] : replacements) {
            EXPECT_TRUE(after.contains(former)) << former.data();
            after.replace(former, "\1" + present.toHex() + "\2");
        }
        for (const auto& [former, present] : replacements)
            after.replace("\1" + present.toHex() + "\2", present);
        write("before.ll", diffSample);
        write("after.ll", after);
        const Finished done = irloom({"diff", "before.ll", "after.ll", "--json"});
        QStringList found;
        for (const QJsonValue function : done.json()["functions"].toArray())
            found << function["name"].toString();
        if (done.json()["globals_differ"].toBool())
            found << "outside";
        EXPECT_EQ(done.status, found.isEmpty() ? 0 : 1) << done.err;
        return found.join(' ').toStdString();
    }
};

TEST_F(DiffCommandLine, NumberingOrderCommentsAndTheFilenameAreNoDifference) {
    for (const Replacements& same : std::vector<Replacements>{
             {{"a.c", "b.c"}, {"entry:", "entry: ; a comment"}, {"\n", "\r\n"}},
             {{"%1", "%7"}, {"#0", "#1"}, {"#1", "#0"}, {"!0", "!20"}, {"!2", "!22"}},
             {{"@0 = constant i32 1", "@0 = constant i32 2"},
              {"@1 = constant i32 2", "@1 = constant i32 1"},
              {"ptr @0", "ptr @1"},
              {"ptr @1", "ptr @0"}},
             {{"@.str.1", "@.str"}, {"@.str", "@.str.1"}, {"%Pair", "%Pair.3"}},
             {{"\none:", "\ntwo:"}, {"\ntwo:", "\none:"}, {"[ 0, %entry ], [ 1, %one ]", "[ 1, %one ], [ 0, %entry ]"}},
             {{"i32 1, label %one  i32 2, label %two", "i32 2, label %two  i32 1, label %one"}},
             {{"!mine !5, !yours !0", "!yours !0, !mine !5"},
              {"!{!6, !7}", "!{!7, !6}"},
              {"!alias.scope !1", "!alias.scope !8"},
              {"!noalias !1", "!noalias !8"}},
             {{"declare void @put(ptr) nounwind\n", ""},
              {"attributes #1", "declare void @put(ptr) nounwind\nattributes #1"}}})
        EXPECT_EQ(differenceAfter(same), "") << same.front().first.data();
}

TEST_F(DiffCommandLine, EachDifferenceIsFoundAndOnlyWhereItIs) {
    for (const auto& [former, present, expected] : std::vector<std::tuple<QByteArray, QByteArray, std::string>>{
             {"add nsw", "add", "@f"},
             {"%r, %1", "%1, %r", "@f"},
             {"[ 1, %one ], [ 2, %two ]", "[ 2, %one ], [ 1, %two ]", "@f"},
             {"i32 1, label %one  i32 2", "i32 2, label %one  i32 1", "@f"},
             {"=\"a\"", "=\"b\"", "@f"},
             {"{ cold }", "{ hot }", "@g"},
             {"i32 0, i32 5", "i32 0, i32 6", "@f"},
             {"!noalias !1", "!noalias !8", "@g"},
             {"type { i8 }", "type { i64 }", "@f"},
             {"ptr @0", "ptr @1", "@f"},
             {"put(ptr @.str.1)", "put(ptr @.str)", "@g"},
             {"i32 10", "i32 11", "outside"},
             {"c\"b", "c\"c", "outside"},
             {"@1 = constant i32 2", "@1 = constant i32 3", "outside"},
             {"@other = alias", "@2 = constant i32 1\n@other = alias", "outside"},
             {"@other = alias", "@other = weak alias", "outside"},
             {"comdat any", "comdat largest", "outside"},
             {"nop", "ud2", "outside"},
             {"x86_64", "aarch64", "outside"},
             {"module asm", "target datalayout = \"E\"\nmodule asm", "outside"},
             {" nounwind", "", "outside"},
             {"i32 4}", "i32 2}", "outside"}})
        EXPECT_EQ(differenceAfter({{former, present}}), expected) << present.data();
}

TEST_F(DiffCommandLine, SaysHowEachFunctionDiffersUnderItsSourceName) {
    write("a.ll", "define void @_Z4gonev() { ret void }\ndefine i8 @f(i8 %a) { ret i8 %a }");
    const QByteArray after = "define i8 @f(i8 %b) { ret i8 %b }\ndefine void @new() { ret void }";
    EXPECT_EQ(irloom({"diff", "a.ll", "-"}, after).out,
              "removed  gone()\nchanged  @f (only in names or debug info)\nadded    @new\n3 functions differ.\n");
    EXPECT_EQ(irloom({"diff", "a.ll", "-", "--json"}, after).json()["functions"][0]["name"], "@_Z4gonev");
}

TEST_F(DiffCommandLine, CommentsInCAreNoDifference) {
    write("a.c", "int f(int x) { return x + 1; }\nint g(void) { return 2; }\n");
    write("b.c", "// a comment\nint g(void) { return 2; }\nint f(int x) {\n  return x + 1;\n}\n");
    write("c.c", "int f(int x) { return x + 2; }\nint g(void) { return 2; }\n");
    EXPECT_EQ(irloom({"diff", "a.c", "b.c"}).out, "There is no difference.\n");
    EXPECT_EQ(irloom({"diff", "a.c", "c.c"}).out, "changed  @f\n1 function differs.\n");
}

TEST_F(DiffCommandLine, OldTextIsTheSameAsItsOwnBitcode) {
    const QByteArray old = R"(target datalayout = "e-m:e-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-linux-gnu"
define i32 @f() "no-frame-pointer-elim"="true" {
  ret i32 1
})";
    write("old.ll", old);
    write("other.ll", QByteArray(old).replace("i32 1", "i32 2"));
    ASSERT_EQ(irloom({"export", "old.ll", "-o", "old.bc"}).status, 0);
    EXPECT_EQ(irloom({"diff", "old.ll", "old.bc"}).out, "There is no difference.\n");
    EXPECT_EQ(irloom({"diff", "old.bc", "other.ll"}).out, "changed  @f\n1 function differs.\n");
}

TEST_F(DiffCommandLine, ASideThatCannotBeReadIsNamed) {
    write("good.ll", diffSample);
    write("bad.ll", "\ndefine");
    const Finished broken = irloom({"diff", "good.ll", "bad.ll"});
    EXPECT_EQ(broken.status, 1);
    EXPECT_THAT(broken.err, HasSubstr("bad.ll:2:"));
    EXPECT_EQ(broken.out, "");
    EXPECT_EQ(irloom({"diff", "absent.ll", "good.ll"}).status, 2);
}

} // namespace

} // namespace irloom
