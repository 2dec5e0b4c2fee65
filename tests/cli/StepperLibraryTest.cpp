#include "tests/cli/CliFixture.h"

namespace irloom {
namespace {

using testing::HasSubstr;
using testing::StartsWith;

/// The stepper's library against the real one, which the JIT uses.
class StepperLibrary : public CliFixture {
protected:
    static QString sample(const QString& name) { return IRLOOM_FIXTURES "/library/" + name; }

    void compile(const QString& source, const QStringList& flags = {}) const {
        const QStringList language = source.endsWith(".c") ? QStringList{"-xc"} : QStringList{"-xc++", "-std=gnu++20"};
        const Finished result =
            execute(CLANG, language + flags + QStringList{"-w", "-S", "-emit-llvm", source, "-op.ll"});
        ASSERT_EQ(result.status, 0) << result.err;
    }

    void compileText(const QByteArray& source, const QStringList& flags = {}) const {
        write("p.cpp", source);
        compile("p.cpp", flags);
    }

    std::string outputOf(const QString& engine) const {
        const Finished result = irloom({"run", "p.ll", "--engine", engine}, "12 word  rest of it\n");
        EXPECT_EQ(result.status, 0) << engine.toStdString() << ": " << result.err;
        EXPECT_NE(result.out, "");
        return result.out;
    }

    void expectEnginesToAgree() const { EXPECT_EQ(outputOf("step"), outputOf("jit")); }

    QJsonObject stepped() const { return irloom({"run", "p.ll", "--engine", "step", "--json"}).json(); }
};

TEST_F(StepperLibrary, StreamsFormatAndParseAsTheRealOnesDo) {
    compile(sample("streams.cc"), {"-std=gnu++17", "-O2"});
    expectEnginesToAgree();
}

TEST_F(StepperLibrary, ContainersHaveTheRealShapeAndOrder) {
    compile(sample("containers.cc"));
    expectEnginesToAgree();
}

TEST_F(StepperLibrary, ExceptionsLiveAsLongAsTheRealOnes) {
    compile(sample("exceptions.cc"));
    expectEnginesToAgree();
}

TEST_F(StepperLibrary, HandlersAndCastsMatchAlikeOnOtherMachines) {
    compile(sample("types.cc"));
    const std::string expected = outputOf("jit");
    EXPECT_EQ(outputOf("step"), expected);
    for (const QString target : {"arm64-apple-macos", "x86_64-w64-mingw32"}) {
        compile(sample("types.cc"), {"--target=" + target});
        EXPECT_EQ(outputOf("step"), expected) << target.toStdString();
    }
}

TEST_F(StepperLibrary, SortingIsStableOnEveryMachine) {
    for (const QString target : {"x86_64-linux-gnu", "i686-windows-msvc", "powerpc64-linux-gnu", "wasm32"}) {
        compile(sample("sorting.c"), {"--target=" + target, "-Dmain=sort"});
        EXPECT_THAT(irloom({"run", "p.ll", "--engine", "step", "--function", "sort"}).out, StartsWith("adgcfbeh 107 1"))
            << target.toStdString();
    }
}

TEST_F(StepperLibrary, AnUncaughtExceptionEndsTheRunWithoutUnwinding) {
    compileText(R"(#include <cstdio>
#include <exception>
namespace bank { struct Short : std::exception { const char* what() const noexcept { return "no money"; } }; }
struct Local { ~Local() { puts("unwound"); } };
int main() { Local local; throw bank::Short(); })");
    const Finished result = irloom({"run", "p.ll", "--engine", "step"});
    EXPECT_EQ(result.out, "");
    EXPECT_THAT(result.err,
                StartsWith("terminate called after throwing an instance of 'bank::Short'\n  what():  no money\n"));
    EXPECT_EQ(stepped()["outcome"], "crashed");
}

TEST_F(StepperLibrary, OtherFormsOfNewAndDeleteLeadToTheProgramsOwn) {
    compileText(R"(#include <cstdio>
#include <cstdlib>
#include <new>
void* operator new(size_t size) { printf("+%zu", size); return malloc(size); }
void operator delete(void* block) noexcept { printf("-"); free(block); }
int main() { delete new int; delete[] new char[3]; delete[] new (std::nothrow) char[5]; })");
    EXPECT_EQ(outputOf("step"), "+4-+3-+5-");
}

TEST_F(StepperLibrary, NothingIsLinkedIntoAModuleOfAnotherLayout) {
    for (const QString target : {"i686-linux-gnu", "powerpc64-linux-gnu"}) {
        compileText("int main() { try { throw 5; } catch (int number) { return number; } }", {"--target=" + target});
        EXPECT_THAT(stepped()["message"].toString().toStdString(), HasSubstr("@__cxa_allocate_exception"));
    }
}

TEST_F(StepperLibrary, StreamsStartWithoutAnInitObjectAsInNewerLibraries) {
    write("p.ll", R"(module asm ".globl _ZSt21ios_base_library_initv"
@_ZSt4cout = external global [272 x i8]
declare ptr @_ZNSolsEi(ptr, i32)
define i32 @main() {
  call ptr @_ZNSolsEi(ptr @_ZSt4cout, i32 42)
  ret i32 0
})");
    EXPECT_EQ(outputOf("step"), "42");
}

} // namespace
} // namespace irloom
