#include "tests/cli/CliFixture.h"

namespace irloom {
namespace {

using testing::HasSubstr;
using SourceInput = CliFixture;

TEST_F(SourceInput, CppRuns) {
    write("-odd name.cpp", "#include <cstdio>\n#include <vector>\nint main() { std::vector<int> v{3, 4}; "
                           "std::printf(\"%d\", v[1]); return 7; }");
    const Finished finished = irloom({"run", path("-odd name.cpp")});
    EXPECT_EQ(finished.out, "4");
    EXPECT_EQ(finished.status, 7);
}

TEST_F(SourceInput, ACrashNamesTheLineOfTheSource) {
    write("crash.c", "int *nowhere;\nint main(void) {\n  return *nowhere;\n}\n");
    EXPECT_EQ(irloom({"run", "--json", "crash.c"}).json()["line"].toInt(), 3);
}

TEST_F(SourceInput, ClangsErrorsAreShownWithTheirPlace) {
    write("bad.c", "int main(void) {\n  return x;\n}\n");
    const Finished finished = irloom({"check", "bad.c"});
    EXPECT_EQ(finished.status, 1);
    EXPECT_THAT(finished.err,
                testing::AllOf(testing::StartsWith("bad.c:2:10: error:"), HasSubstr("undeclared identifier 'x'")));
}

TEST_F(SourceInput, WithoutClangItSaysWhatToInstall) {
    write("a.c", "int main(void) {}");
    EXPECT_THAT(execute("/usr/bin/env", {"IRLOOM_CLANG=no-such-clang", IRLOOM_PROGRAM, "check", "a.c"}).err,
                HasSubstr("apt install clang-22"));
}

TEST_F(SourceInput, AModuleForAnotherPlatformRuns) {
    write("mac.ll", "target triple = \"arm64-apple-macosx14.0.0\"\ndefine i32 @main() {\n ret i32 3\n}");
    const Finished finished = irloom({"run", "mac.ll"});
    EXPECT_EQ(finished.status, 3);
    EXPECT_EQ(finished.err, "");
}

TEST_F(SourceInput, ARunTellsWhatWasUpgraded) {
    write("old.ll", "@g = global i32 3\ndefine i32 @main() {\n %x = load i32* @g\n ret i32 %x\n}");
    const Finished finished = irloom({"run", "old.ll"});
    EXPECT_EQ(finished.status, 3);
    EXPECT_THAT(finished.err, HasSubstr("old.ll:3:"));
    EXPECT_THAT(finished.err, HasSubstr("warning"));
}

TEST_F(SourceInput, AnOlderClangGetsOnlyTheFlagsThatItKnows) {
    write("old-clang", "#!/bin/sh\ncase \"$*\" in\n-dumpversion) echo 14.0.6 ;;\n*key-instructions*) exit 1 ;;\n"
                       "*) printf 'define i32 @main() {\\n  %%p = alloca i32\\n  store i32 7, i32* %%p\\n"
                       "  %%v = load i32, i32* %%p\\n  ret i32 %%v\\n}\\n' ;;\nesac\n");
    QFile::setPermissions(path("old-clang"), QFile::ReadOwner | QFile::ExeOwner);
    write("a.c", "int main(void) { return 7; }");
    EXPECT_EQ(execute("/usr/bin/env", {"IRLOOM_CLANG=" + path("old-clang"), IRLOOM_PROGRAM, "run", "a.c"}).status, 7);
}

} // namespace
} // namespace irloom
