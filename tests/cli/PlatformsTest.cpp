#include "tests/cli/CliFixture.h"

namespace irloom {
namespace {

using testing::HasSubstr;
using testing::Not;

const QByteArray declarations = R"(
typedef __builtin_va_list va_list;
typedef __SIZE_TYPE__ size_t;
int printf(const char*, ...);
int vprintf(const char*, va_list);
int sscanf(const char*, const char*, ...);
void* malloc(size_t);
long strtol(const char*, char**, int);
int rand(void);
)";

/// Modules for other machines, as clang makes them.
class Platforms : public CliFixture {
protected:
    void compile(const QString& target, const QByteArray& source, const QString& level = "-O0") const {
        write("p.c", declarations + source);
        const Finished result = execute(C_COMPILER, {"--target=" + target, level, "-w", "-S", "-emit-llvm", "p.c"});
        ASSERT_EQ(result.status, 0) << result.err;
    }

    /// The output, or else the outcome and its reason.
    std::string run(const QString& engine) const {
        const QJsonObject result = irloom({"run", "p.ll", "--engine", engine, "--json"}).json();
        const QString outcome = result["outcome"].toString();
        return (outcome == "returned" ? result["stdout"].toString() : outcome + ": " + result["message"].toString())
            .toStdString();
    }

    void expectOfBothEngines(const std::string& output) const {
        EXPECT_EQ(run("jit"), output);
        EXPECT_EQ(run("step"), output);
    }
};

const QByteArray variadic = R"(
static double sum(int count, ...) {
    va_list list, copy;
    __builtin_va_start(list, count);
    __builtin_va_copy(copy, list);
    double total = __builtin_va_arg(copy, int);
    while (count--)
        total += __builtin_va_arg(list, int) * __builtin_va_arg(list, double);
    return total;
}
static void say(const char* format, ...) {
    va_list list;
    __builtin_va_start(list, format);
    vprintf(format, list);
}
struct node { struct node* next; long value; };
int main(void) {
    struct node* node = malloc(sizeof *node);
    node->next = node;
    sscanf("-12", "%ld", &node->next->value);
    say("%s %ld %lld %g %zu\n", "is", node->value, 1LL << 40, sum(2, 3, 0.5, 4, 0.25), (size_t)7);
    return 0;
}
)";
const std::string variadicOutput = "is -12 1099511627776 5.5 7\n";

TEST_F(Platforms, WhatStudentsMachinesEmitRunsInBothEngines) {
    for (const char* target : {"arm64-apple-macosx14", "x86_64-apple-macosx13", "x86_64-pc-windows-msvc",
                               "x86_64-w64-mingw32", "aarch64-pc-windows-msvc", "aarch64-linux-gnu"}) {
        for (const char* level : {"-O0", "-O2"}) {
            SCOPED_TRACE(std::string(target) + level);
            compile(target, variadic, level);
            expectOfBothEngines(variadicOutput);
        }
    }
}

TEST_F(Platforms, TheStepperKeepsToALayoutThatTheJitRefuses) {
    for (const char* target : {"i386-linux-gnu", "wasm32", "armv7-linux-gnueabihf", "riscv32", "powerpc64-linux-gnu"}) {
        SCOPED_TRACE(target);
        compile(target, variadic);
        EXPECT_EQ(run("step"), variadicOutput);
        EXPECT_THAT(run("jit"), testing::StartsWith("refused: This module is for "));
    }
}

TEST_F(Platforms, BytesLieInTheModulesOrder) {
    const QByteArray source = R"(
typedef short pair __attribute__((vector_size(4)));
int table[] = {0x01020304};
int main(void) {
    union { int word; char bytes[4]; } both = {0};
    both.bytes[0] = 1;
    pair halves = {1, 2};
    printf("%x %d %x", both.word, *(char*)table, (int)halves);
}
)";
    compile("powerpc64-linux-gnu", source);
    EXPECT_EQ(run("step"), "1000000 1 10002");
    EXPECT_THAT(run("jit"), HasSubstr("big-endian there"));
    compile("powerpc64le-linux-gnu", source);
    expectOfBothEngines("1 4 20001");
}

TEST_F(Platforms, NarrowPointersStillKnowTheirObjects) {
    compile("i386-linux-gnu", "int main(void) { int a[4]; int b[4]; volatile int i = 4; return a[i] = 1; }");
    EXPECT_THAT(run("step"), HasSubstr("at offset 16"));
    compile("i386-linux-gnu",
            "int f(int n) { char room[n % 50 + 1]; room[0] = 1; return room[0]; }\n"
            "int main(void) { int sum = 0; for (int i = 0; i < 50000; ++i) sum += f(i); printf(\"%d\", sum); }");
    expectOfBothEngines("50000");
}

TEST_F(Platforms, TheLibraryIsThatOfTheModulesSystem) {
    const QByteArray source = R"(int main(void) { int r = rand(); printf("%d %ld", r, strtol("9999999999", 0, 10)); })";
    compile("x86_64-pc-windows-msvc", source);
    expectOfBothEngines("41 2147483647");
    compile("arm64-apple-macosx14", source);
    expectOfBothEngines("16807 9999999999");
    compile("arm64-apple-macosx14", R"(
extern void* __stdoutp;
int fputs(const char*, void*) __asm("_fputs$UNIX2003");
int __maskrune(int, unsigned long);
int main(void) {
    char text[32];
    __builtin___snprintf_chk(text, 32, 0, __builtin_object_size(text, 1), "%.1Lf %d%d", 2.5L, !!__maskrune('7', 0x400), !!__maskrune('7', 0x100));
    fputs(text, __stdoutp);
})");
    expectOfBothEngines("2.5 10");
    compile("arm64-apple-macosx14",
            "int stat(const char*, void*); int main(void) { char s[144]; return stat(\".\", s); }");
    EXPECT_THAT(run("jit"), HasSubstr("@stat is not known to be the same"));
}

TEST_F(Platforms, TheInlineFunctionsOfWindowsHeadersRun) {
    compile("x86_64-pc-windows-msvc", R"(
void* __acrt_iob_func(unsigned);
int __stdio_common_vfprintf(unsigned long long, void*, const char*, void*, va_list);
int __stdio_common_vsprintf(unsigned long long, char*, size_t, const char*, void*, va_list);
void _wassert(const unsigned short*, const unsigned short*, unsigned);
static void both(const char* format, ...) {
    va_list list;
    char text[16];
    __builtin_va_start(list, format);
    __stdio_common_vsprintf(1, text, -1, format, 0, list);
    __stdio_common_vfprintf(0, __acrt_iob_func(1), format, 0, list);
    printf("%s", text);
}
int main(int count, char** words) {
    both("%ld %I64d;", -1L, 5LL);
    if (count > 1)
        _wassert(L"count == 1", L"p.c", 1);
    return 0;
})");
    expectOfBothEngines("-1 5;-1 5;");
    EXPECT_THAT(irloom({"run", "p.ll", "--engine", "step", "--", "more"}).err,
                HasSubstr("assertion count == 1 failed"));
}

const QByteArray secondField = R"(@pair = global { i32, i64 } { i32 1, i64 42 }
define i64 @f() {
  %field = getelementptr { i32, i64 }, ptr @pair, i32 0, i32 1
  %value = load i64, ptr %field
  ret i64 %value
}
)";

TEST_F(Platforms, PassesAssumeThisMachinesLayoutAndSaySo) {
    write("p.ll", secondField);
    EXPECT_THAT(irloom({"passes", "p.ll", "--pipeline", "O2", "-o", "o.ll"}).err, HasSubstr("states no data layout"));
    EXPECT_THAT(read("o.ll"), HasSubstr("target datalayout"));
    EXPECT_EQ(irloom({"run", "o.ll", "--function", "f"}).out, "i64 42\n");
    EXPECT_EQ(irloom({"export", "p.ll", "-o", "-"}).out, secondField.toStdString());
    irloom({"export", "p.ll", "-o", "o.bc"});
    EXPECT_THAT(irloom({"export", "o.bc", "-o", "-"}).out, Not(HasSubstr("datalayout")));
}

TEST_F(Platforms, AnotherTargetGetsTheSourceOrARefusal) {
    write("size.c", "struct s { char* p; int n; }; int size(void) { return sizeof(struct s); } int n(struct s* s) { "
                    "return s->n; }");
    EXPECT_EQ(irloom({"export", "size.c", "--target", "i386-linux-gnu", "-o", "o.s"}).status, 0);
    EXPECT_THAT(read("o.s"), HasSubstr("movl\t$8, %eax"));
    irloom({"export", "size.c", "-o", "size.ll"});
    const Finished moved = irloom({"export", "size.ll", "--target", "i386-linux-gnu", "-o", "no.s"});
    EXPECT_THAT(moved.err, HasSubstr("%struct.s takes 16 bytes in the module and 8 there"));
    EXPECT_EQ(read("no.s"), "(absent)");
    EXPECT_EQ(irloom({"export", "size.ll", "--target", "aarch64-linux-gnu", "-o", "o.s"}).status, 0);
}

} // namespace

} // namespace irloom
